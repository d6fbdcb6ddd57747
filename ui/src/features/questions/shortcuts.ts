import { accept, clear, confirm, decline, editOf, offerOf, type } from "../../state/edits";
import { showDialog } from "../../state/store";
import { sideShortcut } from "../decisions/contradictions";
import type { Shortcut, Surface } from "../keyboard/trail";
import { choose } from "./Choices";
import { activeTarget, focusNote, move } from "./cursor";
import { NON_ANSWER_KEYS } from "./NonAnswers";

function pickShortcut(key: string, isShifted: boolean): Shortcut | undefined {
  const target = activeTarget();
  const choice = target?.question.choices.find(({ letter }) => letter.toLowerCase() === key);
  if (!target || !choice) return undefined;
  const run = (): void => {
    // A choice that was clicked earlier must not keep the keyboard.
    document
      .querySelector<HTMLElement>("[data-active=true] article")
      ?.focus({ preventScroll: true });
    choose(target, choice, isShifted);
  };
  return choice.is_other ? { role: "opens", run, open: focusNote } : { role: "answers", run };
}

function command(key: string): Shortcut | undefined {
  if (key === "j" || key === "k") return { role: "moves", run: () => move(key === "j" ? 1 : -1) };
  const target = activeTarget();
  if (!target) return sideShortcut(key);
  const hasPick = editOf(target).reply.choices.length > 0;
  const why = NON_ANSWER_KEYS.find((each) => each.key.toLowerCase() === key)?.why;
  if (why) return { role: "answers", run: () => decline(target, why) };
  if (key === "r") return { role: "answers", run: () => accept(target) };
  if (key === "y" && offerOf(target.question))
    return { role: "answers", run: () => confirm(target) };
  if (key === "n" || (key === " " && hasPick)) return { role: "opens", open: focusNote };
  if (key === "w")
    return { role: "opens", open: () => showDialog({ name: "ask" }), isDialog: true };
  return hasPick && /[,.:)]/.test(key) ? { role: "nothing" } : undefined;
}

export function clearActive(): void {
  const target = activeTarget();
  if (target) clear(target);
}

export const QUESTIONS: Surface = {
  shortcut: (key, isShifted) =>
    isShifted && /\p{L}/u.test(key)
      ? pickShortcut(key, true)
      : (command(key) ?? pickShortcut(key, false)),
  canWrite: () => activeTarget() !== undefined,
  write: (prose) => {
    const target = activeTarget();
    if (target)
      type(target, `${editOf(target).reply.text.trimEnd()} ${prose.trimStart()}`.trimStart());
  },
  focusField: focusNote,
};
