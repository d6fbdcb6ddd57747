import type { ReactElement } from "react";
import type { Question } from "../../backend";
import { inWords, plain } from "../../components/words";
import { type Edit, shownReply } from "../../state/edits";
import { goTo } from "../../state/navigation";
import { AnswerStatus } from "./AnswerStatus";
import { VerdictBadge } from "./VerdictNote";

export function FoldedQuestion({
  question,
  edit,
}: {
  question: Question;
  edit: Edit | undefined;
}): ReactElement {
  const reply = shownReply(question, edit);
  const isOther = (text: string): boolean =>
    question.choices.some((choice) => choice.is_other && choice.text === text);
  const answer =
    question.waiting_on === null
      ? plain(inWords({ ...reply, choices: reply.choices.filter((text) => !isOther(text)) }))
      : "";
  return (
    <button
      type="button"
      className="folded"
      aria-expanded={false}
      data-source={question.answer?.source}
      onClick={() => goTo({ tab: "questions", key: question.key })}
    >
      <span className="id">{question.id}</span>
      <span className="folded-title clipped">{plain(question.title)}</span>
      <span className="folded-answer clipped">{answer}</span>
      {question.verdict && question.verdict.verdict !== "clear" && (
        <VerdictBadge verdict={question.verdict} />
      )}
      <AnswerStatus question={question} edit={edit} />
    </button>
  );
}
