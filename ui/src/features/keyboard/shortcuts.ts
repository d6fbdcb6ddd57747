import { accept, clear, confirm, editOf, offerOf } from "../../state/edits";
import { goTo } from "../../state/navigation";
import { showDialog, useApp } from "../../state/store";
import { redo, undo } from "../../state/undo";
import { choose } from "../questions/Choices";
import { activeTarget, firstInViewInstead, focusNote, move, nextOpen } from "../questions/cursor";
import { isComposing, meaningOf } from "./keys";

type Action = (() => unknown) | undefined;

const TEXT_FIELD = "textarea, select, input:not([type=radio], [type=checkbox])";

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

/** The Enter or Escape that ends Korean, Japanese or Chinese input reaches no handler and no form. */
export function holdBackComposedEnter(event: KeyboardEvent): void {
  if (!isComposing(event) || !isIn(event, TEXT_FIELD)) return;
  event.stopPropagation();
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
}

function inQuestions(key: string, event: KeyboardEvent): Action {
  const target = activeTarget();
  const choice = target?.question.choices.find(({ letter }) => letter.toLowerCase() === key);
  const pick =
    target &&
    choice &&
    (() => {
      // A choice that was clicked earlier must not keep the keyboard.
      document
        .querySelector<HTMLElement>("[data-active=true] article")
        ?.focus({ preventScroll: true });
      choose(target, choice, event.shiftKey);
    });
  const commands: Record<string, Action> = {
    j: () => move(1),
    k: () => move(-1),
    n: focusNote,
    // A space after a letter is the start of a sentence.
    " ":
      target &&
      editOf(target).reply.choices.length > 0 &&
      !isIn(event, "button, summary, input:not([type=radio]:checked)")
        ? focusNote
        : undefined,
    r: target && (() => accept(target)),
    y: target && offerOf(target.question) ? () => confirm(target) : undefined,
    w: target && (() => showDialog("ask")),
    backspace: target && (() => clear(target)),
    delete: target && (() => clear(target)),
    enter: isIn(event, "button, summary") ? undefined : nextOpen,
    "/": () => document.getElementById("search")?.focus(),
  };
  // A key that is held down moves on, and never answers again and again.
  if (event.repeat && key !== "j" && key !== "k") return undefined;
  const action = event.shiftKey ? (pick ?? commands[key]) : (commands[key] ?? pick);
  // A key never acts on a question that cannot be seen; it takes up the one in view.
  const inView = action && key !== "/" ? firstInViewInstead() : undefined;
  return inView ? () => goTo({ tab: "questions", key: inView }) : action;
}

function inInbox(key: string): Action {
  if (key !== "j" && key !== "k") return undefined;
  const rows = [...document.querySelectorAll<HTMLElement>("button.project-row")];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  return () => rows[at < 0 ? 0 : at + (key === "j" ? 1 : -1)]?.focus();
}

function actionFor(event: KeyboardEvent): Action {
  const { view, tab, dialog } = useApp.getState();
  const key = meaningOf(event);
  const hasModifier = event.ctrlKey || event.metaKey;
  if (event.defaultPrevented || event.altKey) return undefined;
  if (hasModifier && key === "k") return () => showDialog(dialog === "palette" ? null : "palette");
  if (dialog || isIn(event, TEXT_FIELD)) return undefined;
  if (hasModifier) {
    const step = key === "y" || event.shiftKey ? redo : undo;
    return view && (key === "z" || key === "y") ? step : undefined;
  }
  if (key === "?") return () => showDialog("keys");
  if (!view) return inInbox(key);
  return tab === "questions" ? inQuestions(key, event) : undefined;
}

export function handleKey(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
