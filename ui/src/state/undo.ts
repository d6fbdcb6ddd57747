import { commands } from "../backend";
import { plural } from "../components/words";
import { act } from "./actions";
import { goTo } from "./navigation";
import { rowsOf } from "./rows";
import { tell, useApp } from "./store";

async function step(isRedo: boolean): Promise<void> {
  const [verb, done] = isRedo ? ["redo", "redone"] : ["undo", "undone"];
  const outcome = await act(`Nothing was ${done}.`, (id) => commands.undoLast(id, isRedo));
  if (!outcome) return;
  if (!outcome.result) return tell({ message: `There is nothing to ${verb}.` });
  const { file, changed, summary } = outcome.result;
  if (summary) return tell({ message: `${isRedo ? "Redone" : "Undone"}: ${summary}` });
  const [first] = changed;
  if (!first) return tell({ message: "That has changed since, so it was left alone." });
  const shown = useApp.getState().view?.files.questions.find(({ path }) => path === file);
  if (rowsOf(shown?.document).some((row) => row.question.key === first.key))
    goTo({ tab: "questions", file, key: first.key });
  const what = changed.length > 1 ? plural(changed.length, "question") : first.id;
  tell({ message: `The change to ${what} was ${done}.` });
}

export const undo = (): void => void step(false);
export const redo = (): void => void step(true);
