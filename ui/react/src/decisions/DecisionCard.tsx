import { Fragment, type ReactElement, useId } from "react";
import type { Decision, FileView } from "../backend";
import { entryOf } from "../cards/entries";
import { Field } from "../cards/Field";
import { Unsaved } from "../cards/Unsaved";
import { useCard } from "../cards/useCard";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Markdown } from "../components/Markdown";
import { Menu } from "../components/Menu";
import { directionOf, nameOf } from "../components/words";
import { move } from "../cursor/move";
import { isToSettle } from "../cursor/stops";
import { rowsOf } from "../state/rows";
import { put, useShown, useStore } from "../state/store";
import { AS_WRITTEN, decisionCard, reopen } from "./cards";
import { DroppedSettlement } from "./DroppedSettlement";
import { SettleForm } from "./SettleForm";
import { SENT_BACK, STATUSES } from "./statuses";

interface Props {
  project: string;
  file: string;
  decision: Decision;
  questions: FileView | undefined;
}

export function DecisionCard({ project, file, decision, questions }: Props): ReactElement {
  const store = useStore();
  const [titleId, card] = [useId(), decisionCard(store, project, file, decision)];
  const isReadOnly = useShown((state) => state.isReadOnly);
  const typed = useShown((state) => state.forms[card.id]);
  const words = isReadOnly ? null : typed === undefined ? decision.draft : typed;
  const hasField = useShown((state) => state.active === card.key && !isReadOnly && !words);
  const isSaving = useShown((state) => entryOf(state, card)?.status === "saving");
  const edit = (): void => {
    put(store, "forms", card.id, AS_WRITTEN);
    move(store, { to: "card", tab: "decisions", key: card.key });
  };
  const { tone, label } = decision.reopened ? SENT_BACK : STATUSES[decision.status];
  const origins = rowsOf(questions?.document).filter((row) =>
    decision.questions.includes(row.question.key),
  );
  const items = [
    ...origins.map(({ question: { id, key } }) => ({
      label: `Go to ${nameOf(id)}`,
      run: () => move(store, { to: "card", file: questions?.path, key }),
    })),
    !isToSettle(decision) && {
      label: "Mark for review",
      run: () => reopen(store, file, decision, ""),
    },
  ];
  const fields = [
    ["Question", decision.original_question],
    ...decision.answers.map(({ question, text }) => [
      question ? `Answer to ${nameOf(question)}` : "Answer",
      text,
    ]),
    ["Decision", words ? "" : decision.decision],
    ["Implication", words ? "" : decision.implication],
    ["Also", decision.remarks],
    ["Objection", hasField ? "" : decision.reopened],
  ];
  return (
    <article
      className="card decision"
      aria-labelledby={titleId}
      data-decision={decision.id}
      {...useCard(card.key)}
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
      {words && <SettleForm project={project} file={file} decision={decision} words={words} />}
      {hasField && (
        <Field
          card={card}
          label={`Your objection to ${decision.id}`}
          placeholder="If you disagree, say why"
          accepts="Accept as written"
        >
          <Button tone="quiet" onClick={edit}>
            Edit the words
          </Button>
          {items.some(Boolean) && <Menu items={items} />}
        </Field>
      )}
      <Unsaved card={card} />
    </article>
  );
}
