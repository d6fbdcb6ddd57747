import { type ReactElement, useId } from "react";
import type { Contradiction, ProjectView } from "../backend";
import { entryOf, give } from "../cards/entries";
import { Field } from "../cards/Field";
import { Unsaved } from "../cards/Unsaved";
import { useCard } from "../cards/useCard";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { IdLink } from "../components/IdLink";
import { Markdown } from "../components/Markdown";
import { nameOf } from "../components/words";
import type { Tab } from "../cursor/cursor";
import { move } from "../cursor/move";
import { contradictionsOn, keyOf } from "../cursor/stops";
import { dismiss } from "../state/actions";
import { useShown, useStore } from "../state/store";
import { contradictionCard, SIDE_LETTERS } from "./cards";

interface Props {
  project: string;
  contradiction: Contradiction;
}

function ContradictionCard({ project, contradiction }: Props): ReactElement {
  const store = useStore();
  const [titleId, card] = [useId(), contradictionCard(store, project, contradiction)];
  const { between, sides, reason } = contradiction;
  const hasField = useShown((state) => state.active === card.key && !state.isReadOnly);
  const picked = useShown((state) => entryOf(state, card)?.reading.reply.choices[0]);
  const uphold = (letter = ""): void => {
    give(store, card, card.read(letter));
    move(store, { to: "nowhere" });
  };
  const dismissal = {
    answers: "Not a contradiction",
    settled_decisions: "Both hold",
    sources: "",
    decisions: "",
  }[between];
  const dismissing = dismissal && (
    <Button
      tone="quiet"
      onClick={() => dismiss(store, { kind: "contradiction", question: sides[0].key })}
    >
      {dismissal}
    </Button>
  );
  return (
    <article
      className="card contradiction"
      aria-labelledby={titleId}
      data-alert={`${nameOf(sides[0].id)} and ${nameOf(sides[1].id)} contradict each other`}
      {...useCard(card.key)}
    >
      <div className="card-head">
        <h2 id={titleId}>Which of these holds?</h2>
        <Badge tone="bad">Contradiction</Badge>
      </div>
      {between === "settled_decisions" ? (
        <p>You settled both as written, so they still contradict each other.</p>
      ) : (
        <Markdown text={reason} />
      )}
      <div className="sides">
        {sides.map((side, at) => (
          <div key={side.key} className="side" data-picked={picked === SIDE_LETTERS[at]}>
            <h3>
              <IdLink id={side.id} /> <Markdown text={side.title} isInline />
            </h3>
            <Markdown text={side.says} />
            <Editing>
              <Button
                shortcut={hasField ? SIDE_LETTERS[at] : undefined}
                onClick={() => uphold(SIDE_LETTERS[at])}
              >
                {nameOf(side.id)} holds
              </Button>
            </Editing>
          </div>
        ))}
      </div>
      {hasField ? (
        <Field
          card={card}
          label="The one that holds"
          placeholder="A or B. The other is then yours to answer again"
        >
          {dismissing}
        </Field>
      ) : (
        <Editing>{dismissing && <div>{dismissing}</div>}</Editing>
      )}
      <Unsaved card={card} />
    </article>
  );
}

export function Contradictions({ view, tab }: { view: ProjectView; tab: Tab }): ReactElement[] {
  return contradictionsOn(view, tab).map((each) => (
    <ContradictionCard key={keyOf(each)} project={view.id} contradiction={each} />
  ));
}
