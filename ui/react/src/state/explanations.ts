// What the person's assistant has said about a question. It is kept until the window closes.

import { NON_ANSWERS, type Question, settle } from "../backend";
import type { Target } from "../questions/answers";
import { withAgent } from "./jobs";
import { cardId, type Explanation, put, type Store, useShown } from "./store";

function idOf({ file, question }: Target): string {
  return cardId(file, question.key);
}

export function useExplanation(target: Target): Explanation | undefined {
  return useShown((state) => state.explanations[idOf(target)]);
}

export async function closeExplanation(store: Store, target: Target): Promise<void> {
  const shown = store.getState().explanations[idOf(target)];
  put(store, "explanations", idOf(target), undefined);
  if (shown && !shown.outcome)
    await settle(store.commands.cancelExplanation(target.project, target.question.key));
  await shown?.reply;
}

/** A question that the person has written in the answer's place. */
function askedBack({ non_answer, answer }: Question): string | null {
  const isOwn = non_answer === "not_understood" && answer?.text !== NON_ANSWERS[non_answer];
  return isOwn ? (answer?.text ?? null) : null;
}

export function explain(store: Store, target: Target, ask = askedBack(target.question)): void {
  const [id, { project, file, question }] = [idOf(target), target];
  void withAgent(store, async () => {
    const reply = closeExplanation(store, target).then(() =>
      settle(store.commands.explain(project, file, question.key, ask)),
    );
    put(store, "explanations", id, { ask, reply });
    const outcome = await reply;
    if (store.getState().explanations[id]?.reply === reply)
      put(store, "explanations", id, { ask, reply, outcome });
  });
}
