import { attempt } from "clarify-react/state/actions";
import { follow, reread } from "clarify-react/state/follow";
import { showProject } from "clarify-react/state/navigation";
import { share } from "clarify-react/state/share";
import { tell } from "clarify-react/state/store";
import { commands, events, type Inbox, type PathOpened } from "../backend";
import { arriveAt, openProject } from "./opening";
import { takeReply } from "./replies";
import { store, useInbox } from "./store";

const POSITION_DELAY_MS = 500;

/** A message only: whoever is typing goes on typing. */
function announceRequest(before: Inbox, next: Inbox): void {
  const { view, dialog, toast } = store.getState();
  if (!view || dialog || toast?.problem) return;
  const known = new Set(before.projects.map(({ id }) => id));
  const request = next.projects.find(({ id, asker }) => asker && !known.has(id));
  if (request)
    tell(store, {
      message: `${request.asker?.agent} has a question about ${request.name}.`,
      action: { label: "Show it", run: () => openProject(request.id) },
    });
}

function receiveInbox(next: Inbox): void {
  const { inbox } = useInbox.getState();
  if (inbox && next.revision < inbox.revision) return;
  if (inbox) announceRequest(inbox, next);
  useInbox.setState({ inbox: share(inbox, next) });
}

function receivePath({ opened, problem, reply }: PathOpened): void {
  if (reply !== null) void takeReply(reply);
  if (opened) arriveAt(opened);
  if (problem) tell(store, { message: "That could not be opened.", problem });
}

/** Events are not replayed, so whatever changed before they were listened to is asked for. */
async function catchUp(since: number): Promise<void> {
  const inbox = await attempt(store, "The projects could not be read.", commands.getInbox());
  if (!inbox || inbox.revision === since) return;
  receiveInbox(inbox);
  const { view } = store.getState();
  if (view) await reread(store, view.id);
}

export async function connect(): Promise<void> {
  const starting = attempt(store, "Clarify could not start.", commands.getStart());
  const listening = Promise.all([
    events.inboxChanged.listen((event) => receiveInbox(event.payload)),
    follow(store),
    events.pathOpened.listen((event) => receivePath(event.payload)),
  ]);
  let timer: number | undefined;
  store.subscribe(({ view, file, active }, before) => {
    if (view?.id === before.view?.id && file === before.file && active === before.active) return;
    clearTimeout(timer);
    const position = view && { project: view.id, file, question: active };
    timer = setTimeout(() => void commands.setPosition(position), POSITION_DELAY_MS);
  });

  const start = await starting;
  if (start?.project && start.position) showProject(store, start.project, start.position);
  useInbox.setState({ recent: start?.recent ?? [] });
  receiveInbox(
    start?.inbox ?? { revision: 0, roots: [], projects: [], polling: null, is_partial: false },
  );
  receivePath({ opened: null, problem: start?.problem ?? null, reply: null });
  await listening;
  if (start) await catchUp(start.inbox.revision);
}
