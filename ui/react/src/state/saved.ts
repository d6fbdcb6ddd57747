// What a host's Continue waits for.

import type { ProjectView } from "../backend";
import { isSaving, isUnsaved, saveTyped } from "../cards/entries";
import { nameOf } from "../components/words";
import { move } from "../cursor/move";
import { guessOf } from "../questions/answers";
import { reread } from "./follow";
import { rowsOf } from "./rows";
import { cardId, currentFile, type State, type Store, tell } from "./store";

/** The first card that shows words which are not stored. */
function unsavedCard(state: State): { key: string; name: string } | undefined {
  const entry = Object.values(state.entries).find(isUnsaved);
  if (entry) return entry.card;
  if (state.tab === "questions") {
    const { question } =
      rowsOf(currentFile(state)?.document).find(
        (row) => row.question.draft && !guessOf(row.question),
      ) ?? {};
    return question && { key: question.key, name: nameOf(question.id) };
  }
  const { path = "", document } = state.view?.files.decisions ?? {};
  const decision = document?.decisions.find(({ subject, draft }) => {
    const typed = state.forms[cardId(path, subject)];
    const words = typed === undefined ? draft : typed;
    return words && (words.decision !== null || words.implication !== null);
  });
  return decision && { key: decision.subject, name: decision.id };
}

/**
 * Saves what is being typed, and gives the project once that is stored. Null where something is
 * not, and the person is then taken to it. Null too where they have left meanwhile.
 */
export async function saved(store: Store): Promise<ProjectView | null> {
  const { view, isReadOnly } = store.getState();
  if (!view) return null;
  do {
    saveTyped(store);
    await store.queue;
    if (!(await reread(store, view.id))) return null;
  } while (isSaving(store.getState()));
  const state = store.getState();
  if (store.isLeft || state.isReadOnly !== isReadOnly) return null;
  const card = state.isReadOnly ? undefined : unsavedCard(state);
  if (!card) return state.view;
  move(store, { to: "card", tab: state.tab, key: card.key });
  if (!state.toast?.problem)
    tell(store, { message: `${card.name} has words that are not saved yet.` });
  return null;
}
