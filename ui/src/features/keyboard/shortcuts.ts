import { ownWindow } from "../../backend";
import { undoArchiving } from "../../state/archive";
import { explain } from "../../state/explanations";
import { goTo, showInbox } from "../../state/navigation";
import { showDialog, useApp } from "../../state/store";
import { redo, undo } from "../../state/undo";
import { DECISIONS, nextToSettle } from "../decisions/shortcuts";
import { archiveFocusedRow, focusQuery, moveAmongRows, openFirstRow } from "../inbox/rowKeys";
import { activeTarget, firstInViewInstead, goOn } from "../questions/cursor";
import { focusSearch } from "../questions/Filters";
import { clearActive, QUESTIONS } from "../questions/shortcuts";
import { isComposing, meaningOf } from "./keys";
import {
  endTrail,
  extendTrail,
  followsAnswer,
  hasTrail,
  isWritingTrail,
  type Surface,
} from "./trail";

type Action = (() => unknown) | undefined;

const TEXT_FIELD = "textarea, select, input:not([type=radio], [type=checkbox])";
const PRESSABLE = "button, summary, input:not([type=radio]:checked)";
const STEPS: Partial<Record<string, 1 | -1>> = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
const SCROLL_STEP = 80;
const MODIFIERS = ["Shift", "CapsLock", "AltGraph", "Control", "Alt", "Meta"];

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

function hasModifier(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

function surface(): Surface | undefined {
  const { view, tab, dialog } = useApp.getState();
  if (!view || dialog) return undefined;
  return tab === "questions" ? QUESTIONS : tab === "decisions" ? DECISIONS : undefined;
}

/** Whether the key is a shortcut or a letter, which only the keys after it can tell. */
function isStroke(event: KeyboardEvent, meaning: string, on: Surface): boolean {
  if ([...meaning].length > 1 || hasModifier(event)) return false;
  if (isIn(event, TEXT_FIELD)) return hasTrail() && on.canWrite() && !isComposing(event);
  if (isWritingTrail()) return true;
  if (meaning === "/") return followsAnswer(event.timeStamp);
  return meaning === " " ? hasTrail() || !isIn(event, PRESSABLE) : meaning !== "?";
}

function stroke(event: KeyboardEvent, meaning: string, on: Surface): boolean {
  // A key that is held down moves on, and never answers again and again.
  if (event.repeat && on.shortcut(meaning, false)?.role !== "moves") return true;
  // A key never acts on a question that cannot be seen; it takes up the one in view.
  const inView = hasTrail() ? undefined : firstInViewInstead();
  if (inView) goTo({ tab: useApp.getState().tab, key: inView });
  const text = [...event.key].length === 1 ? event.key : meaning;
  const key = { text, meaning, isShifted: event.shiftKey, time: event.timeStamp };
  return extendTrail(key, on, inView !== undefined);
}

/** Sees each key before the element that has the focus does. */
export function interceptKey(event: KeyboardEvent): void {
  if (MODIFIERS.includes(event.key)) return;
  const [meaning, on] = [meaningOf(event), surface()];
  if (on && isStroke(event, meaning, on)) {
    if (stroke(event, meaning, on)) event.preventDefault();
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

function inQuestions(key: string, event: KeyboardEvent): Action {
  if (key === "/") return focusSearch;
  const enter = isIn(event, "button, summary") ? undefined : goOn;
  const action = { enter, backspace: clearActive, delete: clearActive }[key];
  const inView = action && firstInViewInstead();
  return inView ? () => goTo({ tab: "questions", key: inView }) : action;
}

function inInbox(key: string, event: KeyboardEvent): Action {
  const step = STEPS[key];
  if (step) return () => moveAmongRows(step);
  if (event.repeat) return undefined;
  const enter = isIn(event, "button") ? undefined : openFirstRow;
  return {
    enter,
    e: archiveFocusedRow,
    "/": focusQuery,
    escape: () => useApp.setState({ query: "" }),
  }[key];
}

/** A card that is taller than the window is read to its end before the next one is taken up. */
function stepOrScroll(step: 1 | -1): void {
  const scroller = document.querySelector(".scroller");
  const [frame, card] = [scroller, document.querySelector("[data-active=true]")].map((each) =>
    each?.getBoundingClientRect(),
  );
  const goesOn =
    frame &&
    card &&
    (step > 0 ? card.bottom > frame.bottom : card.height > frame.height && card.top < frame.top);
  const move = goesOn ? undefined : surface()?.shortcut(step > 0 ? "j" : "k", false)?.run;
  if (move) move();
  else scroller?.scrollBy(0, step * SCROLL_STEP);
}

/** One level at a time: the sidebar, a search, the project. */
function goBack(): void {
  const { isSidebarOpen, search } = useApp.getState();
  if (isSidebarOpen || search)
    useApp.setState(({ reveal }) => ({ isSidebarOpen: false, search: "", reveal: reveal + 1 }));
  else showInbox();
}

function leaveField({ target }: KeyboardEvent): void {
  if (!(target instanceof HTMLElement)) return;
  target.blur();
  target.closest("article")?.focus({ preventScroll: true });
}

function chord(key: string, event: KeyboardEvent): Action {
  const { view, tab, dialog } = useApp.getState();
  if (key === "k") return () => showDialog(dialog?.name === "palette" ? null : { name: "palette" });
  if (key === "q") return async () => (await ownWindow()).close();
  if (dialog) return undefined;
  if (!view) return key === "z" && !isIn(event, TEXT_FIELD) ? undoArchiving : undefined;
  const target = tab === "questions" ? activeTarget() : undefined;
  if (key === "e") return target && (() => explain(target));
  if (isIn(event, TEXT_FIELD) || (key !== "z" && key !== "y")) return undefined;
  return key === "y" || event.shiftKey ? redo : undo;
}

function actionFor(event: KeyboardEvent): Action {
  const { view, tab, dialog } = useApp.getState();
  const key = meaningOf(event);
  if (event.defaultPrevented || event.altKey) return undefined;
  if (hasModifier(event) && key !== "enter") return chord(key, event);
  if (dialog) return undefined;
  if (isIn(event, TEXT_FIELD)) return key === "escape" ? () => leaveField(event) : undefined;
  if (key === "?") return () => showDialog({ name: "keys" });
  if (!view) return inInbox(key, event);
  const step = STEPS[key];
  if (step) return () => stepOrScroll(step);
  if (event.repeat) return undefined;
  if (key === "escape") return goBack;
  if (tab === "questions") return inQuestions(key, event);
  const goesOn = tab === "decisions" && key === "enter" && !isIn(event, "button, summary");
  return goesOn ? nextToSettle : undefined;
}

export function handleKey(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
