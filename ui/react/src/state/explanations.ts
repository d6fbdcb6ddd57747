// What the person's agent has said about a question. It is kept until the window closes.
import { type Outcome, settle } from "../backend";
import { editId, type Target } from "./edits";
import { withAgent } from "./jobs";
import { type Store, table, useTable } from "./store";

export interface Explanation {
  /** The person's own question. */
  ask: string | null;
  reply: Promise<Outcome<string>>;
  /** Absent while the agent is at work. */
  outcome?: Outcome<string>;
}

const explanationsOf = table<Explanation>();

function idOf({ file, question }: Target): string {
  return editId(file, question.key);
}

export function useExplanation(target: Target): Explanation | undefined {
  return useTable(explanationsOf, (all) => all[idOf(target)]);
}

export async function closeExplanation(store: Store, target: Target): Promise<void> {
  const shown = explanationsOf(store).getState()[idOf(target)];
  explanationsOf(store).setState({ [idOf(target)]: undefined });
  if (shown && !shown.outcome)
    await settle(store.commands.cancelExplanation(target.project, target.question.key));
  await shown?.reply;
}

export function explain(store: Store, target: Target, ask: string | null = null): void {
  const [id, { project, file, question }] = [idOf(target), target];
  void withAgent(store, async () => {
    const reply = closeExplanation(store, target).then(() =>
      settle(store.commands.explain(project, file, question.key, ask)),
    );
    explanationsOf(store).setState({ [id]: { ask, reply } });
    const outcome = await reply;
    if (explanationsOf(store).getState()[id]?.reply === reply)
      explanationsOf(store).setState({ [id]: { ask, reply, outcome } });
  });
}
