import { type ReactElement, useId, useRef } from "react";
import type { Contradiction, ProjectView } from "../backend";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Editing } from "../components/Editing";
import { IdLink } from "../components/IdLink";
import { Markdown } from "../components/Markdown";
import { activation } from "../questions/activation";
import { useReveal } from "../questions/useReveal";
import { dismiss } from "../state/actions";
import { useSaving } from "../state/settling";
import { type Tab, useShown, useStore } from "../state/store";
import { contradictionsOn, keyOf, SIDE_KEYS, uphold } from "./contradictions";

function ContradictionCard({ contradiction }: { contradiction: Contradiction }): ReactElement {
  const store = useStore();
  const [card, titleId, key] = [useRef<HTMLElement>(null), useId(), keyOf(contradiction)];
  const { between, sides, reason } = contradiction;
  const isActive = useShown((state) => state.active === key);
  const picked = useSaving(key);
  useReveal(card, key);
  const dismissal = {
    answers: "Not a contradiction",
    settled_decisions: "Both hold",
    sources: "",
    decisions: "",
  }[between];
  return (
    <article
      ref={card}
      className="card entry contradiction"
      tabIndex={-1}
      aria-labelledby={titleId}
      data-active={isActive}
      data-entry={key}
      data-alert={`${sides[0].id} and ${sides[1].id} contradict each other`}
      data-open
      {...activation(store, key)}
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
          <div key={side.key} className="side" data-picked={picked === side.key}>
            <h3>
              <IdLink id={side.id} /> <Markdown text={side.title} isInline />
            </h3>
            <Markdown text={side.says} />
            <Editing>
              <Button
                shortcut={isActive ? SIDE_KEYS[at] : undefined}
                onClick={() => void uphold(store, contradiction, side)}
              >
                {side.id} holds
              </Button>
            </Editing>
          </div>
        ))}
      </div>
      <Editing>
        <div className="actions card-actions">
          <span className="muted small">The other is reopened, for you to answer again.</span>
          {dismissal && (
            <Button
              tone="quiet"
              onClick={() => dismiss(store, { kind: "contradiction", question: sides[0].key })}
            >
              {dismissal}
            </Button>
          )}
        </div>
      </Editing>
    </article>
  );
}

export function Contradictions({ view, tab }: { view: ProjectView; tab: Tab }): ReactElement[] {
  return contradictionsOn(view, tab).map((each) => (
    <ContradictionCard key={keyOf(each)} contradiction={each} />
  ));
}
