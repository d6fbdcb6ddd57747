// A decision and a contradiction as cards: how their fields are read, and what that saves.

import type { Contradiction, Decision, Settlement, Side } from "../backend";
import type { Card, Reading } from "../cards/card";
import { NOTHING } from "../cards/entries";
import { asLetter } from "../cards/letters";
import { nameOf } from "../components/words";
import { move } from "../cursor/move";
import { isToSettle, keyOf } from "../cursor/stops";
import { act } from "../state/actions";
import { cardId, type Powers, put, type Store, tell } from "../state/store";
import { undo } from "../state/undo";

export const SIDE_LETTERS = ["A", "B"];
export const AS_WRITTEN: Settlement = { decision: null, implication: null };

export function isLocked({ editResolved }: Powers, { status }: Decision): boolean {
  return !editResolved && (status === "resolved" || status === "conflict-resolved");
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
  if (saved) put(store, "forms", cardId(file, decision.subject), null);
}

/** With a reason, the agent is to revise it. With none, it waits for the person. */
export async function reopen(
  store: Store,
  file: string,
  decision: Decision,
  reason: string,
): Promise<void> {
  await act(store, `${decision.id} was not changed.`, (project) =>
    store.commands.reopenDecision(project, file, decision.key, reason),
  );
}

/** R alone accepts a decision that needs review. Any words are an objection to it. */
export function decisionCard(
  store: Store,
  project: string,
  file: string,
  decision: Decision,
): Card {
  const { id, key, subject, reopened } = decision;
  const accepting: Reading = {
    reply: { choices: ["R"], text: "" },
    says: "Accepted as written",
    save: () => store.commands.settleDecision(project, file, key, AS_WRITTEN),
  };
  const objecting = (text: string): Reading => ({
    reply: { choices: [], text },
    says: text ? "Your objection, for the agent to revise it" : "No objection",
    save: () => store.commands.reopenDecision(project, file, key, text),
  });
  const canAccept = decision.status === "needs-review";
  return {
    id: cardId(file, subject),
    key: subject,
    name: id,
    answer: { choices: [], text: reopened ?? "" },
    text: reopened ?? "",
    recommended: isToSettle(decision) ? accepting : undefined,
    read: (text) => (canAccept && asLetter(text) === "R" ? accepting : objecting(text.trim())),
    spell: ({ choices, text }) => choices[0] ?? text,
  };
}

/** Keeps this side, and leads the person to the answer that has to change with it. */
async function uphold(store: Store, project: string, holds: Side, yields: Side) {
  const upheld = await store.commands.uphold(project, holds.key, yields.key);
  if (upheld.status === "error") return upheld;
  const [reopened] = upheld.data.result.reopened;
  const { view, active } = store.getState();
  const file = view?.files.questions[0]?.path;
  if (reopened && !active) move(store, { to: "card", file, key: reopened.key });
  const sequel = reopened
    ? `Answer ${nameOf(reopened.id)} again, so that it agrees.`
    : `${yields.id} is to be revised.`;
  const action = { label: "Undo", run: () => undo(store) };
  tell(store, { message: `${nameOf(holds.id)} holds. ${sequel}`, action });
  return upheld;
}

export function contradictionCard(store: Store, project: string, between: Contradiction): Card {
  const { sides } = between;
  const read = (text: string): Reading => {
    const at = SIDE_LETTERS.indexOf(asLetter(text));
    const [holds, yields] = [sides[at], sides[1 - at]];
    if (!holds || !yields) return { reply: { choices: [], text }, says: "Only A or B fits here" };
    const reply = { choices: [SIDE_LETTERS[at] ?? ""], text: "" };
    const save = (): ReturnType<typeof uphold> => uphold(store, project, holds, yields);
    return { reply, says: `${nameOf(holds.id)} holds`, save, leadsOn: true };
  };
  const key = keyOf(between);
  const spell = ({ choices, text }: Reading["reply"]): string => choices[0] ?? text;
  return { id: cardId("", key), key, name: "Your pick", answer: NOTHING, text: "", read, spell };
}
