import { archive, inTurn, tell } from "clarify-react/app";
import type { ProjectSummary } from "../../backend";
import { store, useApp } from "../../state/store";

export function archiveInInbox(
  project: ProjectSummary,
  files: string[] | null,
  isArchived: boolean,
): void {
  const keep = (undo: () => unknown): void =>
    useApp.setState(({ undos }) => ({ undos: [...undos, undo] }));
  void archive(store, project, files, isArchived, keep);
}

export async function undoArchiving(): Promise<void> {
  // A row can be gone before its command has returned.
  await inTurn(store, async () => undefined);
  const { undos } = useApp.getState();
  useApp.setState({ undos: undos.slice(0, -1) });
  if (undos.length > 0) undos.at(-1)?.();
  else tell(store, { message: "There is nothing to undo." });
}
