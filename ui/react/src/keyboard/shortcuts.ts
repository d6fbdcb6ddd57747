import { decisionKeys, nextToSettle } from "../decisions/shortcuts";
import { activeTarget, firstInViewInstead, goOn } from "../questions/cursor";
import { focusSearch } from "../questions/Filters";
import { clearActive, questionKeys } from "../questions/shortcuts";
import { explain } from "../state/explanations";
import { goTo } from "../state/navigation";
import { find, type Store, showDialog } from "../state/store";
import { redo, undo } from "../state/undo";
import { hasModifier, isComposing, isIn, meaningOf, STEPS, TEXT_FIELD } from "./keys";
import { followPerson, hasKeys } from "./owner";
import {
  endTrail,
  extendTrail,
  followsAnswer,
  hasTrail,
  isWritingTrail,
  type Surface,
} from "./trail";

type Action = (() => unknown) | undefined;

const PRESSABLE = "button, summary, input:not([type=radio]:checked)";
const SCROLL_STEP = 80;
const MODIFIERS = ["Shift", "CapsLock", "AltGraph", "Control", "Alt", "Meta"];

function surface(store: Store): Surface | undefined {
  const { view, tab, dialog } = store.getState();
  if (!view || dialog) return undefined;
  return tab === "questions"
    ? questionKeys(store)
    : tab === "decisions"
      ? decisionKeys(store)
      : undefined;
}

/** Whether the key is a shortcut or a letter, which only the keys after it can tell. */
function isStroke(event: KeyboardEvent, meaning: string, on: Surface): boolean {
  if ([...meaning].length > 1 || hasModifier(event)) return false;
  if (isIn(event, TEXT_FIELD)) return hasTrail() && on.canWrite() && !isComposing(event);
  if (isWritingTrail()) return true;
  if (meaning === "/") return followsAnswer(event.timeStamp);
  return meaning === " " ? hasTrail() || !isIn(event, PRESSABLE) : meaning !== "?";
}

function stroke(store: Store, event: KeyboardEvent, meaning: string, on: Surface): boolean {
  // A key that is held down moves on, and never answers again and again.
  if (event.repeat && on.shortcut(meaning, false)?.role !== "moves") return true;
  // A key never acts on a question that cannot be seen; it takes up the one in view.
  const inView = hasTrail() ? undefined : firstInViewInstead(store);
  if (inView) goTo(store, { tab: store.getState().tab, key: inView });
  const text = [...event.key].length === 1 ? event.key : meaning;
  const key = { text, meaning, isShifted: event.shiftKey, time: event.timeStamp };
  return extendTrail(key, on, inView !== undefined);
}

/** Sees each key before the element that has the focus does. */
function interceptKey(store: Store, event: KeyboardEvent): void {
  if (MODIFIERS.includes(event.key)) return;
  const meaning = meaningOf(event);
  const on = store.getState().isReadOnly ? undefined : surface(store);
  if (on && isStroke(event, meaning, on)) {
    if (stroke(store, event, meaning, on)) event.preventDefault();
    event.stopPropagation();
    return;
  }
  // The Escape that ends some keys does not also leave the project.
  if (meaning === "escape" && hasTrail() && !isIn(event, TEXT_FIELD)) event.preventDefault();
  const open = endTrail();
  if (open && meaning !== "enter" && meaning !== "escape" && !isIn(event, TEXT_FIELD)) {
    open();
    event.stopPropagation();
  }
  // The Enter or Escape that ends Korean, Japanese or Chinese input reaches no handler and no form.
  if (!isComposing(event) || !isIn(event, TEXT_FIELD)) return;
  event.stopPropagation();
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
}

function inQuestions(store: Store, key: string, event: KeyboardEvent): Action {
  if (key === "/") return () => focusSearch(store);
  const enter = isIn(event, "button, summary") ? undefined : () => goOn(store);
  const action = ["backspace", "delete"].includes(key) ? () => clearActive(store) : { enter }[key];
  const inView = action && firstInViewInstead(store);
  return inView ? () => goTo(store, { tab: "questions", key: inView }) : action;
}

/** A card that is taller than the window is read to its end before the next one is taken up. */
function stepOrScroll(store: Store, step: 1 | -1): void {
  const scroller = find(store, ".scroller");
  const [frame, card] = [scroller, find(store, "[data-active=true]")].map((each) =>
    each?.getBoundingClientRect(),
  );
  const goesOn =
    frame &&
    card &&
    (step > 0 ? card.bottom > frame.bottom : card.height > frame.height && card.top < frame.top);
  const move = goesOn ? undefined : surface(store)?.shortcut(step > 0 ? "j" : "k", false)?.run;
  if (move) move();
  else scroller?.scrollBy(0, step * SCROLL_STEP);
}

/** One level at a time: the sidebar, a search, the project. */
function wayBack(store: Store): Action {
  const { isSidebarOpen, search } = store.getState();
  if (!isSidebarOpen && !search) return store.app.leave;
  return () =>
    store.setState(({ reveal }) => ({ isSidebarOpen: false, search: "", reveal: reveal + 1 }));
}

function leaveField({ target }: KeyboardEvent): void {
  if (!(target instanceof HTMLElement)) return;
  target.blur();
  target.closest("article")?.focus({ preventScroll: true });
}

function chord(store: Store, key: string, event: KeyboardEvent): Action {
  const { tab, hasAgent } = store.getState();
  const target = tab === "questions" && hasAgent ? activeTarget(store) : undefined;
  if (key === "e") return target && (() => explain(store, target));
  if (isIn(event, TEXT_FIELD) || (key !== "z" && key !== "y")) return undefined;
  return () => (key === "y" || event.shiftKey ? redo(store) : undo(store));
}

function actionFor(store: Store, event: KeyboardEvent): Action {
  const { view, tab, dialog } = store.getState();
  const key = meaningOf(event);
  if (event.defaultPrevented || event.altKey || dialog) return undefined;
  if (hasModifier(event) && key !== "enter") return view ? chord(store, key, event) : undefined;
  if (isIn(event, TEXT_FIELD)) return key === "escape" ? () => leaveField(event) : undefined;
  if (key === "?") return () => showDialog(store, { name: "keys" });
  if (!view) return undefined;
  const step = STEPS[key];
  if (step) return () => stepOrScroll(store, step);
  if (event.repeat) return undefined;
  if (key === "escape") return wayBack(store);
  if (tab === "questions") return inQuestions(store, key, event);
  const goesOn = tab === "decisions" && key === "enter" && !isIn(event, "button, summary");
  return goesOn ? () => nextToSettle(store) : undefined;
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
  const noteOwner = (event: Event): void => followPerson(store, event);
  const early = { capture: true, signal };
  addEventListener("focusin", noteOwner, early);
  addEventListener("pointerdown", noteOwner, early);
  addEventListener("pointerdown", endTrail, early);
  addEventListener("keydown", (event) => hasKeys(store) && interceptKey(store, event), early);
  document.addEventListener("keydown", (event) => hasKeys(store) && handleKey(store, event), {
    signal,
  });
  signal.addEventListener("abort", endTrail);
}
