// Moving the cursor, and what goes with that.

import { dropShown, isSaving, saveTyped } from "../cards/entries";
import { until } from "../state/queue";
import { rowsOf } from "../state/rows";
import { currentFile, type State, type Store, tell } from "../state/store";
import { type Move, reduce } from "./reducer";
import { stopsOf } from "./stops";

export const UNFILTERED = { filter: "all", search: "", status: "all" } as const;

/** Leaving a card saves what was typed on it. News is over by then, and a problem is not. */
export function move(store: Store, where: Move): void {
  saveTyped(store);
  const state = store.getState();
  store.setState({ ...reduce(state, where), toast: state.toast?.problem ? state.toast : null });
  dropShown(store, null);
}

/** Once all is saved, since only then is it known what comes next. */
async function finish(store: Store): Promise<void> {
  const { reveal, toast } = store.getState();
  await until(store, (state) => !isSaving(state) || state.reveal !== reveal);
  const state = store.getState();
  const hasMoved = state.reveal !== reveal || state.active || state.dialog;
  const hasFailed = state.toast?.problem && state.toast !== toast;
  if (hasMoved || hasFailed) return;
  const countOpen = (of: State): number => stopsOf(of).filter(({ isOpen }) => isOpen).length;
  if (countOpen({ ...state, ...UNFILTERED }) > countOpen(state))
    tell(store, {
      message: "No other open one matches.",
      action: { label: "Show all", run: () => move(store, { to: "filter", ...UNFILTERED }) },
    });
  else if (!store.app.finish?.()) tell(store, { message: "Nothing else waits for you here." });
}

/** What Enter does: the next open card, and after the last one whatever comes then. */
export function goOn(store: Store): void {
  move(store, { to: "next" });
  if (!store.getState().active) void finish(store);
}

/** Where an id such as `Q12` or `D4` leads: to the file on screen first, then to the others. */
export function placeOf(state: State, id: string): Move | undefined {
  const decision = state.view?.files.decisions?.document?.decisions.find((each) => each.id === id);
  if (decision) return { to: "card", tab: "decisions", key: decision.subject };
  const first = state.view?.files.questions[0];
  for (const file of state.tab === "decisions" ? [first] : [currentFile(state), first]) {
    const row = rowsOf(file?.document).find((each) => each.question.id === id);
    if (row) return { to: "card", file: file?.path, key: row.question.key };
  }
  return undefined;
}

export function goToId(store: Store, id: string, file?: string | null): void {
  const state = store.getState();
  const place = placeOf(file ? { ...state, file, tab: "questions" } : state, id);
  if (place) move(store, place);
}
