import { commands, type FileView } from "../backend";
import { plural } from "../components/words";
import { act } from "./actions";
import { useEdits } from "./edits";
import { goTo } from "./navigation";
import { rowsOf } from "./rows";
import { type AppState, currentFile, tell, useApp } from "./store";

type Direction = "undo" | "redo";

function lastChanged(state: AppState): FileView | undefined {
  return state.view?.files.questions.find((file) => file.path === state.lastChanged);
}

/** The file that was changed last, since Enter may have led on to another. Else the one on screen. */
export function fileFor(direction: Direction, state: AppState): FileView | undefined {
  return [lastChanged(state), currentFile(state)].find((file) => file?.[`can_${direction}`]);
}

export async function travel(direction: Direction): Promise<void> {
  const done = direction === "undo" ? "undone" : "redone";
  const state = useApp.getState();
  // A save that is still on its way is not in the view yet.
  const isSaving = Object.values(useEdits.getState()).some(
    (edit) => edit?.status === "saving" || edit?.status === "saved",
  );
  const file = direction === "undo" && isSaving ? lastChanged(state) : fileFor(direction, state);
  if (!file) return tell({ message: `There is nothing to ${direction}.` });
  const changed = (
    await act(`Nothing was ${done}.`, (project) => commands[direction](project, file.path))
  )?.result;
  if (!changed) return;
  const [first] = changed;
  if (!first) return tell({ message: "That answer has changed since, so it was left alone." });
  useApp.setState({ lastChanged: file.path });
  if (rowsOf(file.document).some((row) => row.question.key === first.key))
    goTo({ tab: "questions", file: file.path, key: first.key });
  tell({
    message: `The change to ${changed.length > 1 ? plural(changed.length, "question") : first.id} was ${done}.`,
  });
}
