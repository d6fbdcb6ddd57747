import {
  commands,
  events,
  type Inbox,
  type PathOpened,
  type ProjectPatch,
  type ProjectView,
} from "../backend";
import { attempt } from "./actions";
import { dropShownEdits } from "./edits";
import { noteProgress } from "./jobs";
import { arriveAt, showProject } from "./navigation";
import { patched, share } from "./share";
import { tell, useApp } from "./store";

const POSITION_DELAY_MS = 500;

/** A patch can overtake the snapshot that it is newer than. */
let latest: ProjectPatch | undefined;

function receiveInbox(next: Inbox): void {
  const { inbox } = useApp.getState();
  if (!inbox || next.revision >= inbox.revision) useApp.setState({ inbox: share(inbox, next) });
}

function receiveProject(next: ProjectView): void {
  const { view } = useApp.getState();
  if (view?.id !== next.id || next.revision <= view.revision) return;
  useApp.setState({ view: share(view, next) });
  dropShownEdits();
}

async function reread(project: string): Promise<void> {
  const view = await attempt("The project could not be read.", commands.getProject(project));
  if (view) receiveProject(view);
}

async function receivePatch(patch: ProjectPatch): Promise<void> {
  const { view } = useApp.getState();
  latest = patch;
  if (view?.id !== patch.view.id || patch.view.revision <= view.revision) return;
  if (patch.base === view.revision) receiveProject(patched(view, patch));
  else await reread(view.id);
}

function receivePath({ opened, problem }: PathOpened): void {
  if (opened) arriveAt(opened);
  if (problem) tell({ message: "That could not be opened.", problem });
}

/** Events are not replayed, so whatever changed before they were listened to is asked for. */
async function catchUp(since: number): Promise<void> {
  const inbox = await attempt("The projects could not be read.", commands.getInbox());
  if (!inbox || inbox.revision === since) return;
  receiveInbox(inbox);
  const { view } = useApp.getState();
  if (view) await reread(view.id);
}

export async function connect(): Promise<void> {
  const starting = attempt("Clarify could not start.", commands.getStart());
  const listening = Promise.all([
    events.inboxChanged.listen((event) => receiveInbox(event.payload)),
    events.projectPatched.listen((event) => void receivePatch(event.payload)),
    events.pathOpened.listen((event) => receivePath(event.payload)),
    events.roundProgressed.listen((event) => noteProgress(event.payload)),
  ]);
  let timer: number | undefined;
  useApp.subscribe(({ view, file, active }, before) => {
    if (view?.id !== before.view?.id && latest) void receivePatch(latest);
    if (view?.id === before.view?.id && file === before.file && active === before.active) return;
    clearTimeout(timer);
    const position = view && { project: view.id, file, question: active };
    timer = setTimeout(() => void commands.setPosition(position), POSITION_DELAY_MS);
  });

  const start = await starting;
  if (start?.project && start.position) showProject(start.project, start.position);
  useApp.setState({ recent: start?.recent ?? [] });
  receiveInbox(start?.inbox ?? { revision: 0, roots: [], projects: [], polling: null });
  receivePath({ opened: null, problem: start?.problem ?? null });
  await listening;
  if (start) await catchUp(start.inbox.revision);
}
