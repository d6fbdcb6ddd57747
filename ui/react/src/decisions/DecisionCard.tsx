import { type ReactElement, type ReactNode, useEffect, useId } from "react";
import { type Decision, type FileView, type Recorded, settle } from "../backend";
import { entryOf } from "../cards/entries";
import { Field } from "../cards/Field";
import { Unsaved } from "../cards/Unsaved";
import { useCard } from "../cards/useCard";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Differing } from "../components/Differing";
import { Markdown } from "../components/Markdown";
import { Menu } from "../components/Menu";
import { directionOf, nameOf } from "../components/words";
import { move } from "../cursor/move";
import { isToSettle } from "../cursor/stops";
import { rowsOf } from "../state/rows";
import { put, useShown, useStore } from "../state/store";
import { AS_WRITTEN, decisionCard, isLocked, reopen } from "./cards";
import { DroppedSettlement } from "./DroppedSettlement";
import { copyDecisions } from "./Exporting";
import { Fact, Provenance } from "./Provenance";
import { Folded } from "./Row";
import { SettleForm } from "./SettleForm";
import { SENT_BACK, STATUSES } from "./statuses";

interface Props {
  project: string;
  file: string;
  decision: Decision;
  entry: Recorded | undefined;
  questions: FileView | undefined;
}

function Badges({ decision, isFolded }: { decision: Decision; isFolded?: boolean }): ReactElement {
  const { status, status_text, reopened, was, answer_changed, to_read } = decision;
  const { tone, label } = reopened ? SENT_BACK : STATUSES[status];
  return (
    <>
      {answer_changed && (
        <Badge tone="warn">{isFolded ? "Outdated" : "The answer has changed since"}</Badge>
      )}
      {was ? (
        <Badge tone="accent">Changed</Badge>
      ) : (
        isFolded && to_read && <Badge tone="accent">To read</Badge>
      )}
      {!(isFolded && tone === "good") && (
        <Badge tone={tone}>{status === "unknown" ? `${label}: ${status_text}` : label}</Badge>
      )}
    </>
  );
}

/** One line, unless it is the active one or something in it waits for the person. */
export function DecisionCard(props: Props): ReactElement {
  const store = useStore();
  const { project, file, decision } = props;
  const card = decisionCard(store, project, file, decision);
  const isActive = useShown((state) => state.active === card.key);
  const isInUse = useShown((state) => Boolean(state.forms[card.id] ?? entryOf(state, card)));
  const { key, id, to_read } = decision;
  const isRead = useShown((state) => isActive && to_read && !state.isReadOnly);
  useEffect(() => {
    if (isRead)
      void settle(
        store.commands.markSeen(project, file, [{ key, id, title: "", text: "", choices: [] }]),
      );
  }, [isRead, store, project, file, key, id]);
  if (isActive || isInUse || isToSettle(decision) || decision.dropped || decision.draft)
    return <Opened {...props} />;
  return (
    <Folded
      of={decision}
      isUnread={to_read}
      open={() => move(store, { to: "card", tab: "decisions", key: card.key })}
    >
      <Badges decision={decision} isFolded />
    </Folded>
  );
}

function Opened({ project, file, decision, entry, questions }: Props): ReactElement {
  const store = useStore();
  const [titleId, card] = [useId(), decisionCard(store, project, file, decision)];
  const isReadOnly = useShown((state) => state.isReadOnly || isLocked(state, decision));
  const typed = useShown((state) => state.forms[card.id]);
  const words = isReadOnly ? null : typed === undefined ? decision.draft : typed;
  const hasField = useShown((state) => state.active === card.key && !isReadOnly && !words);
  const isSaving = useShown((state) => entryOf(state, card)?.status === "saving");
  const edit = (): void => {
    put(store, "forms", card.id, AS_WRITTEN);
    move(store, { to: "card", tab: "decisions", key: card.key });
  };
  const origins = rowsOf(questions?.document).filter((row) =>
    decision.questions.includes(row.question.key),
  );
  const items = [
    ...origins.map(({ question: { id, key } }) => ({
      label: `Go to ${nameOf(id)}`,
      run: () => move(store, { to: "card", file: questions?.path, key }),
    })),
    { label: "Copy", run: () => copyDecisions(store, [decision.key]) },
    !isToSettle(decision) && {
      label: "Mark for review",
      run: () => reopen(store, file, decision, ""),
    },
  ];
  const field = (name: string, text: string | null, was = text): ReactNode =>
    text && (
      <Fact name={name}>
        {was === text || !was ? (
          <Markdown text={text} />
        ) : (
          <>
            <p className="quoted">
              <Differing text={text} other={was} />
            </p>
            <p className="quoted muted small">
              It was: <Differing text={was} other={text} />
            </p>
          </>
        )}
      </Fact>
    );
  return (
    <article className="card decision" aria-labelledby={titleId} {...useCard(card.key)}>
      <div className="card-head" dir={directionOf(decision.title)}>
        <h3 id={titleId}>
          <span className="id">{decision.id}</span> <Markdown text={decision.title} isInline />
        </h3>
        {isSaving && <Badge>Saving…</Badge>}
        <Badges decision={decision} />
      </div>
      <dl className="fields">
        {field("Question", decision.original_question)}
        {!words && field("Decision", decision.decision, decision.was?.decision)}
        {!words && field("Implication", decision.implication, decision.was?.implication)}
        {field("Also", decision.remarks)}
        {!hasField && field("Objection", decision.reopened)}
        {entry && <Provenance entry={entry} />}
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
          <Menu items={items} />
        </Field>
      )}
      <Unsaved card={card} />
    </article>
  );
}
