// The words being typed for decisions. They outlast a change of tab here, and a crash in the journal.
import { create } from "zustand";
import { commands, type Decision, type Settlement, settle } from "../backend";
import { act, inTurnOnce } from "./actions";
import { useApp } from "./store";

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
  useTyped.setState({ [idOf(file, decision)]: { decision: null, implication: null } });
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
