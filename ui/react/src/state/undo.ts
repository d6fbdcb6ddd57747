import type { Outcome, Undone } from "../backend";
import { nameOf, plural } from "../components/words";
import { move } from "../cursor/move";
import { act } from "./actions";
import { rowsOf } from "./rows";
import { type Store, tell } from "./store";

/** A host's screen is one step of several, and must not reach back into the others. */
async function reverse(
  { commands, undoFloor }: Store,
  project: string,
  isRedo: boolean,
): Promise<Outcome<{ result: Undone | null }>> {
  if (undoFloor !== undefined) {
    const read = await commands.getProject(project);
    if (read.status === "error") return read;
    const { undo_order, redo_order } = read.data.controls;
    if ((isRedo ? redo_order : undo_order) <= undoFloor)
      return { status: "ok", data: { result: null } };
  }
  return commands.undoLast(project, isRedo);
}

async function step(store: Store, isRedo: boolean): Promise<void> {
  const [verb, done] = isRedo ? ["redo", "redone"] : ["undo", "undone"];
  const outcome = await act(store, `Nothing was ${done}.`, (id) => reverse(store, id, isRedo));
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
