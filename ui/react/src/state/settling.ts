// The words being typed for decisions. They outlast a change of tab here, and a crash in the journal.
import { type Decision, type Settlement, settle } from "../backend";
import { act, inTurnOnce } from "./actions";
import { type Store, table, useStore, useTable } from "./store";
import { whenMeant } from "./withheld";

/** By file and subject. Null is a form that was closed, whatever the journal last said. */
const typedOf = table<Settlement | null>();

function idOf(file: string, { subject }: Decision): string {
  return `${file}\n${subject}`;
}

/** The form's content, or null while it is closed. */
export function useSettling(file: string, decision: Decision): Settlement | null {
  const typed = useTable(typedOf, (all) => all[idOf(file, decision)]);
  return typed === undefined ? decision.draft : typed;
}

/** A field that has not been typed in is null, and follows the file. */
export function openForm(store: Store, file: string, decision: Decision): void {
  const id = idOf(file, decision);
  const typed = id in typedOf(store).getState() ? typedOf(store).getState()[id] : decision.draft;
  typedOf(store).setState({ [id]: typed ?? { decision: null, implication: null } });
}

/** Null closes the form, and discards its words. */
export function typeInForm(
  store: Store,
  file: string,
  decision: Decision,
  words: Settlement | null,
): void {
  const [id, project] = [idOf(file, decision), store.getState().view?.id ?? ""];
  typedOf(store).setState({ [id]: words });
  inTurnOnce(id, () =>
    settle(
      store.commands.keepSettlementDraft(
        project,
        file,
        decision.subject,
        typedOf(store).getState()[id] ?? null,
      ),
    ),
  );
}

export async function settleWith(
  store: Store,
  file: string,
  decision: Decision,
  words: Settlement,
): Promise<void> {
  const saved = await act(store, `${decision.id} was not saved.`, (project) =>
    store.commands.settleDecision(project, file, decision.key, words),
  );
  if (saved) typedOf(store).setState({ [idOf(file, decision)]: null });
}

/** Why the person disagrees, by subject, until they send it back. */
const objectionsOf = table<string>();

function objectionId(store: Store, { subject }: Decision): string {
  return `${store.getState().view?.id}\n${subject}`;
}

export function objectionTo(store: Store, decision: Decision): string | undefined {
  return objectionsOf(store).getState()[objectionId(store, decision)];
}

export function useObjection(decision: Decision): string | undefined {
  const store = useStore();
  return useTable(objectionsOf, (all) => all[objectionId(store, decision)]);
}

/** Undefined closes the field. */
export function object(store: Store, decision: Decision, reason: string | undefined): void {
  objectionsOf(store).setState({ [objectionId(store, decision)]: reason });
}

/** With a reason, the agent is to revise it. With none, it waits for the person. */
export async function reopen(
  store: Store,
  file: string,
  decision: Decision,
  reason: string,
): Promise<void> {
  const reopened = await act(store, `${decision.id} was not reopened.`, (project) =>
    store.commands.reopenDecision(project, file, decision.key, reason),
  );
  if (reopened) object(store, decision, undefined);
}

/** What a key has chosen on a card, until the file shows it. */
const chosenOf = table<string>();

export function useSaving(card: string): string | undefined {
  return useTable(chosenOf, (all) => all[card]);
}

export function isSaving(store: Store, card: string): boolean {
  return chosenOf(store).getState()[card] !== undefined;
}

/** Of two choices on one card, only the later is saved. */
export function markSaving(
  store: Store,
  card: string,
  choice: string,
  save: () => Promise<void>,
): void {
  const mark = (value: string | undefined): void => chosenOf(store).setState({ [card]: value });
  const before = chosenOf(store).getState()[card];
  mark(choice);
  const make = (): void => {
    if (chosenOf(store).getState()[card] === choice) void save().then(() => mark(undefined));
  };
  if (before !== choice) whenMeant({ make, takeBack: () => mark(before) });
}
