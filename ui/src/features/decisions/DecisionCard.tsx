import { Fragment, type ReactElement, useId, useRef } from "react";
import { flushSync } from "react-dom";
import type { Decision, FileView } from "../../backend";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Markdown } from "../../components/Markdown";
import { focusAtEnd } from "../../components/TextArea";
import { goTo } from "../../state/navigation";
import { rowsOf } from "../../state/rows";
import { openForm, useSettling } from "../../state/settling";
import { useReveal } from "../questions/useReveal";
import { DroppedSettlement } from "./DroppedSettlement";
import { SettleForm } from "./SettleForm";
import { STATUSES } from "./statuses";

interface Props {
  file: string;
  decision: Decision;
  questions: FileView | undefined;
}

export function DecisionCard({ file, decision, questions }: Props): ReactElement {
  const [card, titleId] = [useRef<HTMLElement>(null), useId()];
  const words = useSettling(file, decision);
  const edit = (): void => {
    flushSync(() => openForm(file, decision));
    focusAtEnd(card.current?.querySelector("textarea"));
  };
  useReveal(card, decision.key);
  const { tone, label } = STATUSES[decision.status];
  const origins = rowsOf(questions?.document).filter((row) =>
    decision.questions.includes(row.question.key),
  );
  const fields = [
    ["Question", decision.original_question],
    ...decision.answers.map(({ question, text }) => [
      question ? `Answer to ${question}` : "Answer",
      text,
    ]),
    ["Decision", words ? "" : decision.decision],
    ["Implication", words ? "" : decision.implication],
    ["Also", decision.remarks],
  ];
  return (
    <article
      ref={card}
      className="card decision"
      tabIndex={-1}
      aria-labelledby={titleId}
      data-decision={decision.id}
      data-status={decision.status}
    >
      <div className="card-head">
        <h3 id={titleId}>
          <span className="id">{decision.id}</span> <Markdown text={decision.title} isInline />
        </h3>
        {decision.answer_changed && <Badge tone="warn">The answer has changed since</Badge>}
        <Badge tone={tone}>
          {decision.status === "unknown" ? `${label}: ${decision.status_text}` : label}
        </Badge>
      </div>
      <dl className="fields">
        {fields.map(
          ([name, text]) =>
            text && (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd data-field={name}>
                  <Markdown text={text} />
                </dd>
              </Fragment>
            ),
        )}
      </dl>
      <DroppedSettlement file={file} decision={decision} />
      {words ? (
        <SettleForm file={file} decision={decision} words={words} />
      ) : (
        <div className="actions card-actions">
          <Button tone={decision.status === "needs-review" ? "plain" : "quiet"} onClick={edit}>
            {decision.status === "needs-review" ? "Review and settle" : "Change the decision"}
          </Button>
          {origins.map(({ question: { id, key } }) => (
            <Button
              key={key}
              tone="quiet"
              onClick={() => goTo({ tab: "questions", file: questions?.path, key })}
            >
              Go to {id}
            </Button>
          ))}
        </div>
      )}
    </article>
  );
}
