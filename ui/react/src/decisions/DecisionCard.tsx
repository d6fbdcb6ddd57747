import { Fragment, type ReactElement, useId, useRef } from "react";
import type { Decision, FileView } from "../backend";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { Markdown } from "../components/Markdown";
import { directionOf } from "../components/words";
import { activation } from "../questions/activation";
import { useReveal } from "../questions/useReveal";
import { goTo } from "../state/navigation";
import { rowsOf } from "../state/rows";
import { reopen, useObjection, useSaving, useSettling } from "../state/settling";
import { useShown, useStore } from "../state/store";
import { DroppedSettlement } from "./DroppedSettlement";
import { ObjectionForm } from "./ObjectionForm";
import { SettleForm } from "./SettleForm";
import { disagree, editDecision } from "./shortcuts";
import { SENT_BACK, STATUSES } from "./statuses";

interface Props {
  file: string;
  decision: Decision;
  questions: FileView | undefined;
}

export function DecisionCard({ file, decision, questions }: Props): ReactElement {
  const store = useStore();
  const [card, titleId] = [useRef<HTMLElement>(null), useId()];
  const typed = useSettling(file, decision);
  const words = useShown((state) => state.isReadOnly) ? null : typed;
  const objection = useObjection(decision);
  const isSaving = useSaving(decision.key) !== undefined;
  const isActive = useShown((state) => state.active === decision.key);
  const key = (shortcut: string): string | undefined => (isActive ? shortcut : undefined);
  useReveal(card, decision.key);
  const { tone, label } = decision.reopened ? SENT_BACK : STATUSES[decision.status];
  const isOpen = decision.status === "needs-review" && !decision.reopened;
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
    ["To revise", decision.reopened],
  ];
  return (
    <article
      ref={card}
      className="card entry decision"
      tabIndex={-1}
      aria-labelledby={titleId}
      data-decision={decision.id}
      data-status={decision.status}
      data-entry={decision.key}
      data-active={isActive}
      data-open={isOpen}
      {...activation(store, decision.key)}
    >
      <div className="card-head" dir={directionOf(decision.title)}>
        <h3 id={titleId}>
          <span className="id">{decision.id}</span> <Markdown text={decision.title} isInline />
        </h3>
        {decision.answer_changed && <Badge tone="warn">The answer has changed since</Badge>}
        {isSaving && <Badge>Saving…</Badge>}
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
      <Editing>
        {objection !== undefined && (
          <ObjectionForm file={file} decision={decision} reason={objection} />
        )}
        {words && <SettleForm file={file} decision={decision} words={words} />}
        {!words && objection === undefined && (
          <div className="actions card-actions">
            <Button
              tone={isOpen ? "plain" : "quiet"}
              shortcut={key("N")}
              onClick={() => editDecision(store, file, decision)}
            >
              {isOpen ? "Review and settle" : "Change the decision"}
            </Button>
            <Button tone="quiet" shortcut={key("X")} onClick={() => disagree(store, decision)}>
              I disagree
            </Button>
            {decision.status !== "needs-review" && (
              <Button tone="quiet" onClick={() => void reopen(store, file, decision, "")}>
                Reopen
              </Button>
            )}
            {origins.map(({ question: { id, key } }) => (
              <Button
                key={key}
                tone="quiet"
                onClick={() => goTo(store, { tab: "questions", file: questions?.path, key })}
              >
                Go to {id}
              </Button>
            ))}
          </div>
        )}
      </Editing>
    </article>
  );
}
