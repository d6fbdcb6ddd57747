import {
  afterRest,
  attempt,
  FIRST_PAINT_MS,
  follow,
  move,
  painted,
  reread,
  tell,
} from "clarify-react/app";
import { commands, events, type PathOpened } from "../backend";
import { receiveInbox, receiveInboxPatch, rereadInbox } from "./inbox";
import { arriveAt } from "./opening";
import { takeReply } from "./replies";
import { store, useApp } from "./store";

const POSITION_DELAY_MS = 500;

function receivePath({ opened, problem, reply }: PathOpened): void {
  if (reply !== null) void takeReply(reply);
  if (opened) arriveAt(opened);
  if (problem) tell(store, { message: "That could not be opened.", problem });
}

/** Events are not replayed, so whatever changed before they were listened to is asked for. */
async function catchUp(since: number): Promise<void> {
  if ((await rereadInbox()) === since) return;
  const { view } = store.getState();
  if (view) await reread(store, view.id);
}

export async function connect(): Promise<void> {
  // Reading thousands of projects would hold back the rows that are already here.
  if (window.clarifyLastInbox) await painted(FIRST_PAINT_MS);
  const starting = attempt(store, "Clarify could not start.", commands.getStart());
  const listening = Promise.all([
    events.inboxPatched.listen((event) => receiveInboxPatch(event.payload)),
    follow(store),
    events.pathOpened.listen((event) => receivePath(event.payload)),
  ]);
  store.subscribe(({ view, file, active }, before) => {
    if (view?.id === before.view?.id && file === before.file && active === before.active) return;
    const position = view && { project: view.id, file, question: active };
    afterRest(store, "position", POSITION_DELAY_MS, () => commands.setPosition(position));
  });

  const start = await starting;
  const { file, question: key } = start?.position ?? {};
  if (start?.project) move(store, { to: "project", view: start.project, file, key });
  useApp.setState({ recent: start?.recent ?? [], guessedName: start?.guessed_name ?? null });
  receiveInbox(
    start?.inbox ?? {
      revision: 0,
      roots: [],
      remotes: [],
      projects: [],
      polling: null,
      is_partial: false,
    },
  );
  receivePath({ opened: null, problem: start?.problem ?? null, reply: null });
  void painted(FIRST_PAINT_MS).then(async () =>
    useApp.setState({ later: await import("../later") }),
  );
  await listening;
  if (start) await catchUp(start.inbox.revision);
}
