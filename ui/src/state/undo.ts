import { commands, type FileView } from "../backend";
import { plural } from "../components/words";
import { act } from "./actions";
import { goTo } from "./navigation";
import { rowsOf } from "./rows";
import { type AppState, currentFile, tell, useApp } from "./store";

type Direction = "undo" | "redo";

/** The project's file that was changed last since the start. Else the one on screen, if it can go that way. */
export function fileFor(direction: Direction, state: AppState): FileView | undefined {
  const files = state.view?.files.questions ?? [];
  const last = state.trail[direction].findLast((path) => files.some((file) => file.path === path));
  const shown = currentFile(state);
  return (
    files.find((file) => file.path === last) ?? (shown?.[`can_${direction}`] ? shown : undefined)
  );
}

function moveAlongTrail(direction: Direction, path: string): void {
  const { trail } = useApp.getState();
  const [back, at] = [
    direction === "undo" ? "redo" : "undo",
    trail[direction].lastIndexOf(path),
  ] as const;
  const left = trail[direction].filter((_, position) => position !== at);
  useApp.setState({ trail: { ...trail, [direction]: left, [back]: [...trail[back], path] } });
}

export async function travel(direction: Direction): Promise<void> {
  const done = direction === "undo" ? "undone" : "redone";
  const file = fileFor(direction, useApp.getState());
  if (!file) return tell({ message: `There is nothing to ${direction}.` });
  moveAlongTrail(direction, file.path);
  const changed = (
    await act(`Nothing was ${done}.`, (project) => commands[direction](project, file.path))
  )?.result;
  if (!changed) return;
  const [first] = changed;
  if (!first) return tell({ message: "That answer has changed since, so it was left alone." });
  if (rowsOf(file.document).some((row) => row.question.key === first.key))
    goTo({ tab: "questions", file: file.path, key: first.key });
  tell({
    message: `The change to ${changed.length > 1 ? plural(changed.length, "question") : first.id} was ${done}.`,
  });
}
