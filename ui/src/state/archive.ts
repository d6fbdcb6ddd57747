// Putting away what no longer matters, and bringing it back.

import { commands } from "../backend";
import { plural } from "../components/words";
import { attempt, inTurn } from "./actions";
import { tell, useApp } from "./store";

/** The last first. Each takes back one change. */
const undoings: (() => Promise<unknown>)[] = [];

export function undoArchiving(): void {
  const undo = undoings.pop();
  if (undo) void undo();
  else tell({ message: "There is nothing to undo." });
}

async function change(
  project: string,
  files: string[] | null,
  isArchived: boolean,
): Promise<string[]> {
  const failure = isArchived ? "It was not put away." : "It was not brought back.";
  const { result } =
    (await inTurn(() => attempt(failure, commands.archive(project, files, isArchived)))) ?? {};
  if (!result) return [];
  const name = useApp.getState().inbox?.projects.find(({ id }) => id === project)?.name;
  const what = files ? `${plural(result.files.length, "file")} of ${name}` : name;
  const done = `${isArchived ? "Put away" : "Brought back"} ${what}.`;
  tell({ message: [done, ...result.still_blocked.slice(0, 1)].join(" This still holds: ") });
  return result.files;
}

/** Null is the whole project. */
export async function archive(
  project: string,
  files: string[] | null,
  isArchived: boolean,
): Promise<void> {
  const changed = await change(project, files, isArchived);
  if (changed.length === 0) return;
  undoings.push(() => change(project, changed, !isArchived));
  useApp.setState(({ toast }) => ({
    toast: toast && { ...toast, action: { label: "Undo", run: undoArchiving } },
  }));
}

export function archiveShown(files: string[] | null, isArchived: boolean): void {
  const { view } = useApp.getState();
  if (view) void archive(view.id, files, isArchived);
}
