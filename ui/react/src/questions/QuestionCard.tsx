import { type ReactElement, useEffect, useId, useRef } from "react";
import type { Question } from "../backend";
import { Badge } from "../components/Badge";
import { Editing } from "../components/Editing";
import { IdLink } from "../components/IdLink";
import { Markdown } from "../components/Markdown";
import { directionOf, inWords, plain } from "../components/words";
import { type Edit, shownReply, type Target } from "../state/edits";
import { useStore } from "../state/store";
import { AnswerStatus } from "./AnswerStatus";
import { activation } from "./activation";
import { CardActions } from "./CardActions";
import { CardHints } from "./CardHints";
import { Choices } from "./Choices";
import { markSeen } from "./cursor";
import { Explanation } from "./Explanation";
import { NonAnswers } from "./NonAnswers";
import { NoteField } from "./NoteField";
import { useReveal } from "./useReveal";
import { VerdictNote } from "./VerdictNote";

const SEEN_AFTER_MS = 2000;

interface Props {
  target: Target;
  parent: Question | undefined;
  edit: Edit | undefined;
  isActive: boolean;
}

function Recommendation({
  question: { recommendation, choices },
}: {
  question: Question;
}): ReactElement | null {
  if (!recommendation?.text) return null;
  const letter =
    choices.find((choice) => choice.id === recommendation.choice)?.letter ?? recommendation.choice;
  return (
    <div className="recommendation" dir={directionOf(recommendation.text)}>
      <strong>{letter ? `Why ${letter}` : "Recommended"}</strong>
      <Markdown text={recommendation.text} />
    </div>
  );
}

function Follows({ parent }: { parent: Question }): ReactElement {
  const answer = plain(inWords(shownReply({ ...parent, draft: null }, undefined)));
  return (
    <p className="follows">
      <span>
        Follows <IdLink id={parent.id} />
        {parent.answer ? ":" : ", which has no answer yet"}
      </span>
      {parent.answer && (
        <q className="clipped" dir={directionOf(answer)} title={answer}>
          {answer}
        </q>
      )}
    </p>
  );
}

export function QuestionCard({ target, parent, edit, isActive }: Props): ReactElement {
  const store = useStore();
  const { question } = target;
  const [card, titleId] = [useRef<HTMLElement>(null), useId()];
  const reply = shownReply(question, edit);
  const direction = directionOf(`${question.title} ${question.text}`);
  useReveal(card, question.key);
  useEffect(() => {
    const timer =
      isActive && question.novelty
        ? setTimeout(() => document.hasFocus() && markSeen(store, [question]), SEEN_AFTER_MS)
        : undefined;
    return () => clearTimeout(timer);
  }, [isActive, question, store]);

  return (
    <article
      ref={card}
      className="card question"
      tabIndex={-1}
      aria-labelledby={titleId}
      data-source={edit?.source ?? question.answer?.source}
      {...activation(store, question.key)}
    >
      {parent && <Follows parent={parent} />}
      <div className="card-head" dir={direction}>
        <h3 id={titleId}>
          <span className="id">{question.id}</span> <Markdown text={question.title} isInline />
        </h3>
        <span role="status" className="card-status">
          <AnswerStatus question={question} edit={edit} />
        </span>
        {question.novelty && (
          <Badge tone="accent">{question.novelty === "new" ? "New" : "Changed"}</Badge>
        )}
        {question.optional && <Badge>Optional</Badge>}
        {question.must_answer && !question.optional && (
          <Badge tone={question.open ? "warn" : "neutral"}>Must answer</Badge>
        )}
      </div>
      {question.text !== question.title && <Markdown text={question.text} />}
      <Choices direction={direction} target={target} picked={reply.choices} />
      <Markdown text={question.remarks} />
      <Recommendation question={question} />
      <NoteField target={target} reply={reply} isActive={isActive} />
      <Editing>
        <NonAnswers target={target} reply={reply} isActive={isActive} />
        <Explanation target={target} />
        <CardHints target={target} isActive={isActive} />
      </Editing>
      <VerdictNote question={question} />
      <Editing>
        <CardActions target={target} edit={edit} isActive={isActive} />
      </Editing>
    </article>
  );
}
