import { flushSync } from "react-dom";
import type { Decision } from "../backend";
import { focusAtEnd } from "../components/TextArea";
import type { Shortcut, Surface } from "../keyboard/trail";
import { finish, goTo } from "../state/navigation";
import { isSaving, markSaving, object, objectionTo, openForm, settleWith } from "../state/settling";
import { find, findAll, type Store } from "../state/store";
import { whenMeant } from "../state/withheld";
import { sideShortcut } from "./contradictions";

/** The cards in view, contradictions and decisions alike. */
function entries(store: Store): HTMLElement[] {
  return findAll(store, "[data-entry]");
}

function goToEntry(store: Store, entry: HTMLElement | undefined): void {
  if (entry?.dataset.entry) goTo(store, { tab: "decisions", key: entry.dataset.entry });
}

function place(store: Store): number {
  return entries(store).findIndex(({ dataset }) => dataset.entry === store.getState().active);
}

/** What Enter does: the next card that waits for the person, and after the last one the send. */
export function nextToSettle(store: Store): void {
  const [all, at] = [entries(store), place(store)];
  const next = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find(
    ({ dataset }) => dataset.open === "true" && !isSaving(store, dataset.entry ?? ""),
  );
  if (next) goToEntry(store, next);
  else finish(store, "No decision is left for you to settle.");
}

function active(store: Store): { file: string; decision: Decision } | undefined {
  const { view, active } = store.getState();
  const file = view?.files.decisions;
  const decision = file?.document?.decisions.find(({ key }) => key === active);
  return file && decision ? { file: file.path, decision } : undefined;
}

function focus(store: Store, name: string): void {
  focusAtEnd(find<HTMLTextAreaElement>(store, `[data-active=true] [name=${name}]`));
}

export function editDecision(store: Store, file: string, decision: Decision): void {
  flushSync(() => openForm(store, file, decision));
  focus(store, "decision");
}

export function disagree(store: Store, decision: Decision): void {
  flushSync(() => object(store, decision, objectionTo(store, decision) ?? ""));
  focus(store, "objection");
}

function shortcut(store: Store, key: string, isShifted: boolean): Shortcut | undefined {
  if (isShifted) return sideShortcut(store, key);
  if (key === "j" || key === "k") {
    const run = (): void =>
      goToEntry(
        store,
        entries(store)[place(store) < 0 ? 0 : place(store) + (key === "j" ? 1 : -1)],
      );
    return { role: "moves", run };
  }
  const { file, decision } = active(store) ?? {};
  if (!file || !decision) return sideShortcut(store, key);
  if (key === "n")
    return { role: "opens", open: () => editDecision(store, file, decision), isDialog: true };
  if (key === "x") return { role: "opens", open: () => disagree(store, decision) };
  if (key !== "r" || decision.status !== "needs-review") return undefined;
  const settle = (): Promise<void> =>
    settleWith(store, file, decision, { decision: null, implication: null });
  return { role: "answers", run: () => markSaving(store, decision.key, "settled", settle) };
}

/** Prose on a decision is an objection to it, which goes nowhere until it is sent back. */
export function decisionKeys(store: Store): Surface {
  return {
    store,
    shortcut: (key, isShifted) => shortcut(store, key, isShifted),
    canWrite: () => active(store) !== undefined,
    write: (prose) => {
      const decision = active(store)?.decision;
      if (!decision) return;
      const before = objectionTo(store, decision);
      object(store, decision, `${before ?? ""} ${prose}`.trimStart());
      whenMeant({ make: () => undefined, takeBack: () => object(store, decision, before) });
    },
    focusField: () => focus(store, "objection"),
  };
}
