// Keeps the project on screen current.

import type { ProjectPatch, ProjectView } from "../backend";
import { dropShown } from "../cards/entries";
import { reduce } from "../cursor/reducer";
import { attempt } from "./actions";
import { noteProgress } from "./jobs";
import { asShown } from "./refinements";
import { patched, share } from "./share";
import type { Store } from "./store";

function receiveProject(store: Store, next: ProjectView): void {
  const { view } = store.getState();
  if (view?.id !== next.id || next.revision <= view.revision) return;
  store.setState((state) => reduce(state, { to: "view", view: share(view, asShown(store, next)) }));
  dropShown(store, store.getState().active);
}

/** Tells whether it could. */
export async function reread(store: Store, project: string): Promise<boolean> {
  const view = await attempt(
    store,
    "The project could not be read.",
    store.commands.getProject(project),
  );
  if (view) receiveProject(store, view);
  return view !== undefined;
}

async function receivePatch(store: Store, patch: ProjectPatch): Promise<void> {
  const { view } = store.getState();
  if (view?.id !== patch.view.id || patch.view.revision <= view.revision) return;
  if (patch.base === view.revision) receiveProject(store, patched(view, patch));
  else await reread(store, view.id);
}

/** Resolves once it listens, to the function that ends that. */
export async function follow(store: Store): Promise<() => void> {
  // An event can overtake the snapshot that it is newer than.
  const latest = new Map<string, () => unknown>();
  const receive = ({ id }: ProjectView, take: () => unknown): void => {
    latest.set(id, take);
    take();
  };
  const { projectChanged, projectPatched, roundProgressed } = store.events;
  const ends = await Promise.all([
    store.subscribe(
      ({ view }, before) => void (view && view.id !== before.view?.id && latest.get(view.id)?.()),
    ),
    projectChanged.listen(({ payload }) => receive(payload, () => receiveProject(store, payload))),
    projectPatched.listen(({ payload }) =>
      receive(payload.view, () => receivePatch(store, payload)),
    ),
    roundProgressed.listen(({ payload }) => noteProgress(store, payload)),
  ]);
  return () => {
    for (const end of ends) end();
  };
}
