import { sideShortcut } from "../decisions/contradictions";
import type { Shortcut, Surface } from "../keyboard/trail";
import { accept, clear, confirm, decline, editOf, offerOf, type } from "../state/edits";
import { find, type Store, showDialog } from "../state/store";
import { choose } from "./Choices";
import { activeTarget, focusNote, move } from "./cursor";
import { NON_ANSWER_KEYS } from "./NonAnswers";

function pickShortcut(store: Store, key: string, isShifted: boolean): Shortcut | undefined {
  const target = activeTarget(store);
  const choice = target?.question.choices.find(({ letter }) => letter.toLowerCase() === key);
  if (!target || !choice) return undefined;
  const run = (): void => {
    // A choice that was clicked earlier must not keep the keyboard.
    find<HTMLElement>(store, "[data-active=true] article")?.focus({ preventScroll: true });
    choose(store, target, choice, isShifted);
  };
  return choice.is_other
    ? { role: "opens", run, open: () => focusNote(store) }
    : { role: "answers", run };
}

function command(store: Store, key: string): Shortcut | undefined {
  if (key === "j" || key === "k")
    return { role: "moves", run: () => move(store, key === "j" ? 1 : -1) };
  const target = activeTarget(store);
  if (!target) return sideShortcut(store, key);
  const hasPick = editOf(store, target).reply.choices.length > 0;
  const why = NON_ANSWER_KEYS.find((each) => each.key.toLowerCase() === key)?.why;
  if (why) return { role: "answers", run: () => decline(store, target, why) };
  if (key === "r") return { role: "answers", run: () => accept(store, target) };
  if (key === "y" && offerOf(target.question))
    return { role: "answers", run: () => confirm(store, target) };
  if (key === "n" || (key === " " && hasPick))
    return { role: "opens", open: () => focusNote(store) };
  if (key === "w")
    return { role: "opens", open: () => showDialog(store, { name: "ask" }), isDialog: true };
  return hasPick && /[,.:)]/.test(key) ? { role: "nothing" } : undefined;
}

export function clearActive(store: Store): void {
  const target = activeTarget(store);
  if (target) clear(store, target);
}

export function questionKeys(store: Store): Surface {
  return {
    store,
    shortcut: (key, isShifted) =>
      isShifted && /\p{L}/u.test(key)
        ? pickShortcut(store, key, true)
        : (command(store, key) ?? pickShortcut(store, key, false)),
    canWrite: () => activeTarget(store) !== undefined,
    write: (prose) => {
      const target = activeTarget(store);
      if (target)
        type(
          store,
          target,
          `${editOf(store, target).reply.text.trimEnd()} ${prose.trimStart()}`.trimStart(),
        );
    },
    focusField: () => focusNote(store),
  };
}
