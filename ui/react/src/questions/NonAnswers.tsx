import { Lightbulb } from "lucide-react";
import type { ReactElement } from "react";
import { type AnswerContent, NON_ANSWERS, type NonAnswer } from "../backend";
import { Button } from "../components/Button";
import { modifierName } from "../keyboard/keys";
import { clear, decline, type Target } from "../state/edits";
import { explain } from "../state/explanations";
import { useShown, useStore } from "../state/store";

/** Letters that few words begin with, and no choice has. */
export const NON_ANSWER_KEYS: { why: NonAnswer; key: string }[] = [
  { why: "not_understood", key: "Q" },
  { why: "none_fit", key: "Z" },
  { why: "not_applicable", key: "X" },
];

interface Props {
  target: Target;
  reply: AnswerContent;
  isActive: boolean;
}

/** The ways out for someone who cannot answer the question as it is asked. */
export function NonAnswers({ target, reply, isActive }: Props): ReactElement {
  const store = useStore();
  const { choices, non_answer } = target.question;
  const hasAgent = useShown((state) => state.hasAgent);
  const offered = NON_ANSWER_KEYS.filter(({ why }) => why !== "none_fit" || choices.length > 0);
  const isOwnQuestion = non_answer === "not_understood" && reply.text !== NON_ANSWERS[non_answer];
  return (
    <div className="actions non-answers">
      {offered.map(({ why, key }) => {
        const isSaid = reply.choices.length === 0 && reply.text === NON_ANSWERS[why];
        return (
          <Button
            key={why}
            tone="quiet"
            aria-pressed={isSaid}
            shortcut={isActive ? key : undefined}
            onClick={() => (isSaid ? clear(store, target) : decline(store, target, why))}
          >
            {NON_ANSWERS[why].slice(0, -1)}
          </Button>
        );
      })}
      {hasAgent && (
        <Button
          data-explains
          tone="quiet"
          icon={Lightbulb}
          title={`${modifierName()} E`}
          onClick={() => explain(store, target, isOwnQuestion ? reply.text : null)}
        >
          Explain
        </Button>
      )}
    </div>
  );
}
