import { flushSync } from "react-dom";
import type { Decision } from "../../backend";
import { focusAtEnd } from "../../components/TextArea";
import { goTo } from "../../state/navigation";
import { finish } from "../../state/sending";
import {
  isSaving,
  markSaving,
  object,
  objectionTo,
  openForm,
  settleWith,
} from "../../state/settling";
import { useApp } from "../../state/store";
import { whenMeant } from "../../state/withheld";
import type { Shortcut, Surface } from "../keyboard/trail";
import { sideShortcut } from "./contradictions";

/** The cards in view, contradictions and decisions alike. */
function entries(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[data-entry]")];
}

function goToEntry(entry: HTMLElement | undefined): void {
  if (entry?.dataset.entry) goTo({ tab: "decisions", key: entry.dataset.entry });
}

function place(): number {
  return entries().findIndex(({ dataset }) => dataset.entry === useApp.getState().active);
}

/** What Enter does: the next card that waits for the person, and after the last one the send. */
export function nextToSettle(): void {
  const [all, at] = [entries(), place()];
  const next = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))].find(
    ({ dataset }) => dataset.open === "true" && !isSaving(dataset.entry ?? ""),
  );
  if (next) goToEntry(next);
  else finish("No decision is left for you to settle.");
}

function active(): { file: string; decision: Decision } | undefined {
  const { view, active } = useApp.getState();
  const file = view?.files.decisions;
  const decision = file?.document?.decisions.find(({ key }) => key === active);
  return file && decision ? { file: file.path, decision } : undefined;
}

function focus(name: string): void {
  focusAtEnd(document.querySelector<HTMLTextAreaElement>(`[data-active=true] [name=${name}]`));
}

export function editDecision(file: string, decision: Decision): void {
  flushSync(() => openForm(file, decision));
  focus("decision");
}

export function disagree(decision: Decision): void {
  flushSync(() => object(decision, objectionTo(decision) ?? ""));
  focus("objection");
}

function shortcut(key: string, isShifted: boolean): Shortcut | undefined {
  if (isShifted) return sideShortcut(key);
  if (key === "j" || key === "k") {
    const run = (): void =>
      goToEntry(entries()[place() < 0 ? 0 : place() + (key === "j" ? 1 : -1)]);
    return { role: "moves", run };
  }
  const { file, decision } = active() ?? {};
  if (!file || !decision) return sideShortcut(key);
  if (key === "n")
    return { role: "opens", open: () => editDecision(file, decision), isDialog: true };
  if (key === "x") return { role: "opens", open: () => disagree(decision) };
  if (key !== "r" || decision.status !== "needs-review") return undefined;
  const settle = (): Promise<void> =>
    settleWith(file, decision, { decision: null, implication: null });
  return { role: "answers", run: () => markSaving(decision.key, "settled", settle) };
}

/** Prose on a decision is an objection to it, which goes nowhere until it is sent back. */
export const DECISIONS: Surface = {
  shortcut,
  canWrite: () => active() !== undefined,
  write: (prose) => {
    const decision = active()?.decision;
    if (!decision) return;
    const before = objectionTo(decision);
    object(decision, `${before ?? ""} ${prose}`.trimStart());
    whenMeant({ make: () => undefined, takeBack: () => object(decision, before) });
  },
  focusField: () => focus("objection"),
};
