import { nameOf, plural } from "../components/words";
import { move } from "../cursor/move";
import { act } from "./actions";
import { rowsOf } from "./rows";
import { type Store, tell } from "./store";

async function step(store: Store, isRedo: boolean): Promise<void> {
  const [verb, done] = isRedo ? ["redo", "redone"] : ["undo", "undone"];
  const outcome = await act(store, `Nothing was ${done}.`, (id) =>
    store.commands.undoLast(id, isRedo),
  );
  if (!outcome) return;
  if (!outcome.result) return tell(store, { message: `There is nothing to ${verb}.` });
  const { file, changed, summary } = outcome.result;
  if (summary) return tell(store, { message: `${isRedo ? "Redone" : "Undone"}: ${summary}` });
  const [first] = changed;
  if (!first) return tell(store, { message: "That has changed since, so it was left alone." });
  const shown = store.getState().view?.files.questions.find(({ path }) => path === file);
  if (rowsOf(shown?.document).some((row) => row.question.key === first.key))
    move(store, { to: "card", file, key: first.key });
  const what = changed.length > 1 ? plural(changed.length, "question") : nameOf(first.id);
  tell(store, { message: `The change to ${what} was ${done}.` });
}

export function undo(store: Store): void {
  void step(store, false);
}

export function redo(store: Store): void {
  void step(store, true);
}
