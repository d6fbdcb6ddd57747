// Putting away what no longer matters, and bringing it back.

import { plural } from "../components/words";
import { attempt } from "./actions";
import { inTurn } from "./queue";
import { type Store, tell } from "./store";

interface Named {
  id: string;
  name: string;
}

type Undo = () => Promise<unknown>;

/** Null is the whole project. `keep` is given what takes the change back. */
export async function archive(
  store: Store,
  project: Named,
  files: string[] | null,
  isArchived: boolean,
  keep?: (undo: Undo) => void,
): Promise<void> {
  const failure = isArchived ? "It was not put away." : "It was not brought back.";
  const { result } =
    (await inTurn(store, () =>
      attempt(store, failure, store.commands.archive(project.id, files, isArchived)),
    )) ?? {};
  if (!result) return;
  const what = files ? `${plural(result.files.length, "file")} of ${project.name}` : project.name;
  const done = `${isArchived ? "Put away" : "Brought back"} ${what}.`;
  const undo = (): Promise<void> => archive(store, project, result.files, !isArchived);
  keep?.(undo);
  tell(store, {
    message: [done, ...result.still_blocked.slice(0, 1)].join(" This still blocks: "),
    action: { label: "Undo", run: undo },
  });
}

export function archiveShown(store: Store, files: string[] | null, isArchived: boolean): void {
  const { view } = store.getState();
  if (view) void archive(store, view, files, isArchived);
}
