// What the person's agent has said about a question. It is kept until the window closes.
import { create } from "zustand";
import { commands, type Outcome, settle } from "../backend";
import { editId, type Target } from "./edits";
import { withAgent } from "./jobs";

export interface Explanation {
  /** The person's own question. */
  ask: string | null;
  reply: Promise<Outcome<string>>;
  /** Absent while the agent is at work. */
  outcome?: Outcome<string>;
}

const useExplanations = create<Partial<Record<string, Explanation>>>(() => ({}));

function idOf({ file, question }: Target): string {
  return editId(file, question.key);
}

export function useExplanation(target: Target): Explanation | undefined {
  return useExplanations((all) => all[idOf(target)]);
}

export async function closeExplanation(target: Target): Promise<void> {
  const shown = useExplanations.getState()[idOf(target)];
  useExplanations.setState({ [idOf(target)]: undefined });
  if (shown && !shown.outcome)
    await settle(commands.cancelExplanation(target.project, target.question.key));
  await shown?.reply;
}

export function explain(target: Target, ask: string | null = null): void {
  const [id, { project, file, question }] = [idOf(target), target];
  void withAgent(async () => {
    const reply = closeExplanation(target).then(() =>
      settle(commands.explain(project, file, question.key, ask)),
    );
    useExplanations.setState({ [id]: { ask, reply } });
    const outcome = await reply;
    if (useExplanations.getState()[id]?.reply === reply)
      useExplanations.setState({ [id]: { ask, reply, outcome } });
  });
}
