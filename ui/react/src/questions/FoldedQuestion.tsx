import { MessageSquareText } from "lucide-react";
import type { ReactElement } from "react";
import type { Question } from "../backend";
import type { Entry } from "../cards/card";
import { Badge } from "../components/Badge";
import { directionOf, inWords, nameOf, plain } from "../components/words";
import { move } from "../cursor/move";
import { useStore } from "../state/store";
import { AnswerStatus } from "./AnswerStatus";
import { shownReply } from "./answers";

export function FoldedQuestion({
  question,
  entry,
}: {
  question: Question;
  entry: Entry | undefined;
}): ReactElement {
  const store = useStore();
  const reply = shownReply(question, entry?.reading);
  const isAnswered = question.waiting_on === null;
  const picked = question.choices.filter(
    (choice) => isAnswered && !choice.is_other && reply.choices.includes(choice.text),
  );
  const answer = isAnswered
    ? plain(inWords({ ...reply, choices: picked.map(({ text }) => text) }))
    : "";
  const hasNote =
    picked.length > 0 && reply.text !== "" && reply.text !== question.recommendation?.text;
  return (
    <button
      type="button"
      className="folded"
      aria-expanded={false}
      dir={directionOf(`${question.title} ${question.text}`)}
      data-source={question.answer?.source}
      onClick={() => move(store, { to: "card", key: question.key })}
    >
      <span className="id">{nameOf(question.id)}</span>
      <span className="folded-title clipped" dir={directionOf(question.title)}>
        {plain(question.title)}
      </span>
      {picked.length > 0 && (
        <span className="folded-letters">{picked.map(({ letter }) => letter).join(" ")}</span>
      )}
      <span className="folded-answer clipped" dir={directionOf(answer)}>
        {answer}
      </span>
      {hasNote && (
        <MessageSquareText size={14} className="muted" role="img" aria-label="Has a note" />
      )}
      {!question.sent && question.replaces.length > 0 && <Badge tone="warn">Changed</Badge>}
      {question.defers && <Badge tone="warn">Ask a colleague?</Badge>}
      <AnswerStatus question={question} entry={entry} />
    </button>
  );
}
