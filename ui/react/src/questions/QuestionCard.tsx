import { type ReactElement, useEffect, useId } from "react";
import { type Question, settle } from "../backend";
import type { Card, Entry } from "../cards/card";
import { Unsaved } from "../cards/Unsaved";
import { useCard } from "../cards/useCard";
import { Badge } from "../components/Badge";
import { Editing } from "../components/Editing";
import { IdLink } from "../components/IdLink";
import { Markdown } from "../components/Markdown";
import { directionOf, inWords, plain } from "../components/words";
import { askedOf } from "../state/rows";
import { useShown, useStore } from "../state/store";
import { AnswerStatus } from "./AnswerStatus";
import { answerOf, shownReply, type Target } from "./answers";
import { CardHints, Reworded } from "./CardHints";
import { Choices } from "./Choices";
import { Explanation } from "./Explanation";
import { QuestionField } from "./QuestionField";
import { VerdictNote } from "./VerdictNote";

const SEEN_AFTER_MS = 2000;

interface Props {
  target: Target;
  parent: Question | undefined;
  card: Card;
  entry: Entry | undefined;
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

/** A question with no title of its own has its first line for one. */
function beyondTitle({ title, text }: Question): string {
  return `${text}\n`.startsWith(`${title}\n`) ? text.slice(title.length).trim() : text;
}

function Follows({ parent }: { parent: Question }): ReactElement {
  const answer = plain(inWords(answerOf(parent)));
  return (
    <p className="follows">
      <span>
        After <IdLink id={parent.id} />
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

export function QuestionCard({ target, parent, card, entry, isActive }: Props): ReactElement {
  const store = useStore();
  const { project, file, question } = target;
  const titleId = useId();
  const reply = shownReply(question, entry?.reading);
  const hasField = useShown((state) => isActive && !state.isReadOnly);
  const isGone = useShown((state) => state.gone?.row.question.key === question.key);
  const hasWords = !hasField && reply.text && reply.text !== question.recommendation?.text;
  const direction = directionOf(`${question.title} ${question.text}`);
  const isNew = hasField && question.novelty !== null;
  useEffect(() => {
    // Not by `act`, which would save what is being typed.
    const see = (): unknown => settle(store.commands.markSeen(project, file, [askedOf(question)]));
    const timer = isNew ? setTimeout(() => document.hasFocus() && see(), SEEN_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isNew, project, file, question, store]);

  return (
    <article
      className="card question"
      aria-labelledby={titleId}
      data-source={entry ? undefined : question.answer?.source}
      {...useCard(question.key)}
    >
      {parent && <Follows parent={parent} />}
      <div className="card-head" dir={direction}>
        <h3 id={titleId}>
          <span className="id">{card.name}</span> <Markdown text={question.title} isInline />
        </h3>
        <span role="status" className="card-status">
          <AnswerStatus question={question} entry={entry} />
        </span>
        {question.novelty && (
          <Badge tone="accent">{question.novelty === "new" ? "New" : "Changed"}</Badge>
        )}
        {question.optional && <Badge>Optional</Badge>}
        {question.must_answer && question.open && !question.optional && (
          <Badge tone="warn">Must answer</Badge>
        )}
      </div>
      <Markdown text={beyondTitle(question)} />
      <Choices direction={direction} target={target} picked={reply.choices} />
      <Markdown text={question.remarks} />
      <Recommendation question={question} />
      <VerdictNote question={question} />
      {hasField && <QuestionField target={target} card={card} />}
      {hasWords && (
        <p className="quoted" dir="auto">
          {reply.text}
        </p>
      )}
      <Editing>
        {isGone ? <Reworded target={target} /> : <Unsaved card={card} />}
        <Explanation target={target} />
        <CardHints target={target} card={card} entry={entry} />
      </Editing>
    </article>
  );
}
