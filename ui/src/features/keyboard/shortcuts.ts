import { ownWindow } from "../../backend";
import { explain } from "../../state/explanations";
import { goTo } from "../../state/navigation";
import { showDialog, useApp } from "../../state/store";
import { redo, undo } from "../../state/undo";
import { DECISIONS, nextToSettle } from "../decisions/shortcuts";
import { activeTarget, firstInViewInstead, goOn } from "../questions/cursor";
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
  if (key === "/") return () => document.getElementById("search")?.focus();
  const enter = isIn(event, "button, summary") ? undefined : goOn;
  const action = { enter, backspace: clearActive, delete: clearActive }[key];
  const inView = action && firstInViewInstead();
  return inView ? () => goTo({ tab: "questions", key: inView }) : action;
}

function inInbox(key: string): Action {
  if (key !== "j" && key !== "k") return undefined;
  const rows = [...document.querySelectorAll<HTMLElement>("button.project-row")];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  return () => rows[at < 0 ? 0 : at + (key === "j" ? 1 : -1)]?.focus();
}

function chord(key: string, event: KeyboardEvent): Action {
  const { view, tab, dialog } = useApp.getState();
  if (key === "k") return () => showDialog(dialog?.name === "palette" ? null : { name: "palette" });
  if (key === "q") return async () => (await ownWindow()).close();
  if (dialog || !view) return undefined;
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
  if (dialog || isIn(event, TEXT_FIELD)) return undefined;
  if (key === "?") return () => showDialog({ name: "keys" });
  if (!view) return inInbox(key);
  if (event.repeat) return undefined;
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
