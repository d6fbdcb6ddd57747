// The words being typed for decisions. They outlast a change of tab here, and a crash in the journal.
import { create } from "zustand";
import { commands, type Decision, type Settlement, settle } from "../backend";
import { act, inTurnOnce } from "./actions";
import { useApp } from "./store";
import { whenMeant } from "./withheld";

/** By file and subject. Null is a form that was closed, whatever the journal last said. */
const useTyped = create<Partial<Record<string, Settlement | null>>>(() => ({}));

function idOf(file: string, { subject }: Decision): string {
  return `${file}\n${subject}`;
}

/** The form's content, or null while it is closed. */
export function useSettling(file: string, decision: Decision): Settlement | null {
  const typed = useTyped((all) => all[idOf(file, decision)]);
  return typed === undefined ? decision.draft : typed;
}

/** A field that has not been typed in is null, and follows the file. */
export function openForm(file: string, decision: Decision): void {
  const id = idOf(file, decision);
  const typed = id in useTyped.getState() ? useTyped.getState()[id] : decision.draft;
  useTyped.setState({ [id]: typed ?? { decision: null, implication: null } });
}

/** Null closes the form, and discards its words. */
export function typeInForm(file: string, decision: Decision, words: Settlement | null): void {
  const [id, project] = [idOf(file, decision), useApp.getState().view?.id ?? ""];
  useTyped.setState({ [id]: words });
  inTurnOnce(id, () =>
    settle(
      commands.keepSettlementDraft(
        project,
        file,
        decision.subject,
        useTyped.getState()[id] ?? null,
      ),
    ),
  );
}

export async function settleWith(
  file: string,
  decision: Decision,
  words: Settlement,
): Promise<void> {
  const saved = await act(`${decision.id} was not saved.`, (project) =>
    commands.settleDecision(project, file, decision.key, words),
  );
  if (saved) useTyped.setState({ [idOf(file, decision)]: null });
}

/** Why the person disagrees, by subject, until they send it back. */
const useObjections = create<Partial<Record<string, string>>>(() => ({}));

function objectionId({ subject }: Decision): string {
  return `${useApp.getState().view?.id}\n${subject}`;
}

export function objectionTo(decision: Decision): string | undefined {
  return useObjections.getState()[objectionId(decision)];
}

export function useObjection(decision: Decision): string | undefined {
  return useObjections((all) => all[objectionId(decision)]);
}

/** Undefined closes the field. */
export function object(decision: Decision, reason: string | undefined): void {
  useObjections.setState({ [objectionId(decision)]: reason });
}

/** With a reason, the agent is to revise it. With none, it waits for the person. */
export async function reopen(file: string, decision: Decision, reason: string): Promise<void> {
  const reopened = await act(`${decision.id} was not reopened.`, (project) =>
    commands.reopenDecision(project, file, decision.key, reason),
  );
  if (reopened) object(decision, undefined);
}

/** What a key has chosen on a card, until the file shows it. */
const useChosen = create<Partial<Record<string, string>>>(() => ({}));

export function useSaving(card: string): string | undefined {
  return useChosen((all) => all[card]);
}

export function isSaving(card: string): boolean {
  return useChosen.getState()[card] !== undefined;
}

/** Of two choices on one card, only the later is saved. */
export function markSaving(card: string, choice: string, save: () => Promise<void>): void {
  const mark = (value: string | undefined): void => useChosen.setState({ [card]: value });
  const before = useChosen.getState()[card];
  mark(choice);
  const make = (): void => {
    if (useChosen.getState()[card] === choice) void save().then(() => mark(undefined));
  };
  if (before !== choice) whenMeant({ make, takeBack: () => mark(before) });
}
