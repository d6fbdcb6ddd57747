import { archive } from "clarify-react/state/archive";
import { tell } from "clarify-react/state/store";
import type { ProjectSummary } from "../../backend";
import { store } from "../../state/store";

/** The latest last. */
const undos: (() => unknown)[] = [];

export function archiveInInbox(
  project: ProjectSummary,
  files: string[] | null,
  isArchived: boolean,
): void {
  void archive(store, project, files, isArchived, (undo) => undos.push(undo));
}

export function undoArchiving(): void {
  const undo = undos.pop();
  if (undo) undo();
  else tell(store, { message: "There is nothing to undo." });
}
