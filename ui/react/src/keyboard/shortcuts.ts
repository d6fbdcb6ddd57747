// The keys of a screen. None that writes is a command; a card's field has Enter and →.

import { saveTyped } from "../cards/entries";
import { focusField } from "../cards/useCard";
import { goOn, move } from "../cursor/move";
import { activeTarget } from "../questions/answers";
import { focusSearch } from "../questions/Filters";
import { explain } from "../state/explanations";
import { find, type Store, showDialog } from "../state/store";
import { redo, undo } from "../state/undo";
import { chordOf, isComposing, isIn, isPrintable, STEPS, TEXT_FIELD } from "./keys";

type Action = (() => unknown) | undefined | false;

const PRESSABLE = "button, summary, input";
const SCROLL_STEP = 80;
const TALLER_THAN_A_LINE = 48;

/** Sees each key before the element that has the focus does. */
function interceptKey(store: Store, event: KeyboardEvent): void {
  const { key, target } = event;
  if (!isIn(target, TEXT_FIELD)) {
    const presses = key === " " && isIn(target, PRESSABLE);
    // The key then lands in the field, as if the focus had been there.
    if (isPrintable(event) && !presses && !store.getState().dialog) focusField(store);
  } else if (isComposing(event)) {
    // The Enter or Escape that ends Korean, Japanese or Chinese input reaches no handler and no form.
    event.stopPropagation();
    if (key === "Enter" && !event.isComposing) event.preventDefault();
  }
}

/** A card that is taller than the window is read to its end before the next one is taken up. */
function stepOrScroll(store: Store, by: 1 | -1): void {
  const [scroller, active] = [find(store, ".scroller"), find(store, "article[data-active=true]")];
  const [frame, card] = [scroller, active].map((each) => each?.getBoundingClientRect());
  const isTall = frame && card && card.height > frame.height;
  const hasMore = isTall && (by > 0 ? card.bottom > frame.bottom : card.top < frame.top);
  const hasCards = ["questions", "decisions"].includes(store.getState().tab);
  if (hasCards && !hasMore) move(store, { to: "neighbour", by });
  else scroller?.scrollBy(0, by * SCROLL_STEP);
}

/** In a text of several lines, an arrow moves the caret until that is at the end. */
function movesCaret(field: EventTarget | null, by: 1 | -1): boolean {
  if (!(field instanceof HTMLTextAreaElement) || field.offsetHeight < TALLER_THAN_A_LINE)
    return false;
  return by > 0 ? field.selectionEnd < field.value.length : field.selectionStart > 0;
}

/** One level at a time: the sidebar, a search, the project. */
function wayBack(store: Store): Action {
  const { isSidebarOpen, search } = store.getState();
  if (!isSidebarOpen && !search) return store.app.leave;
  return () => {
    store.setState({ search: "" });
    move(store, { to: "again" });
  };
}

function command(store: Store, chord: string, isShifted: boolean, isInOtherField: boolean): Action {
  const { view, tab, hasAgent, isReadOnly } = store.getState();
  const target = isReadOnly ? undefined : activeTarget(store);
  const canUndo = view !== null && !isInOtherField;
  const actions: Record<string, Action> = {
    "/": () => showDialog(store, { name: "keys" }),
    f: view !== null && tab === "questions" && (() => focusSearch(store)),
    e: target && hasAgent && (() => explain(store, target)),
    d: target && (() => showDialog(store, { name: "ask" })),
    z: canUndo && (() => (isShifted ? redo(store) : undo(store))),
    y: canUndo && (() => redo(store)),
  };
  return actions[chord];
}

function actionFor(store: Store, event: KeyboardEvent): Action {
  const { view, tab, dialog } = store.getState();
  const { key, target, shiftKey } = event;
  const [chord, by] = [chordOf(event), STEPS[key]];
  const isInOtherField = isIn(target, TEXT_FIELD) && !isIn(target, "textarea[data-field]");
  if (event.defaultPrevented || event.altKey || dialog) return undefined;
  if (chord) return command(store, chord, shiftKey, isInOtherField);
  if (!view || isInOtherField || shiftKey) return undefined;
  if (by) return !movesCaret(target, by) && (() => stepOrScroll(store, by));
  if (event.repeat) return undefined;
  if (key === "Escape") return wayBack(store);
  const hasCards = tab === "questions" || tab === "decisions";
  return key === "Enter" && hasCards && !isIn(target, "button, summary") && (() => goOn(store));
}

function handleKey(store: Store, event: KeyboardEvent): void {
  const action = actionFor(store, event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** The listeners are the page's, since the focus falls to its body whenever a focused button goes. */
export function listenForKeys(store: Store, signal: AbortSignal): void {
  const followPerson = ({ target }: Event): void => {
    const isInside = target instanceof Node && store.root?.contains(target);
    store.hasKeys = Boolean(store.app.isAlone || isInside);
  };
  const early = { capture: true, signal };
  addEventListener("focusin", followPerson, early);
  addEventListener("pointerdown", followPerson, early);
  addEventListener("keydown", (event) => store.hasKeys && interceptKey(store, event), early);
  document.addEventListener("keydown", (event) => store.hasKeys && handleKey(store, event), {
    signal,
  });
  // A field that is taken off the page is left too, and gets no word of it.
  signal.addEventListener("abort", () => saveTyped(store));
}
