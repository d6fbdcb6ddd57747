import { type ReactElement, useState } from "react";
import type { Recorded } from "../backend";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Markdown } from "../components/Markdown";
import { dayOf, nameOf } from "../components/words";
import { useStore } from "../state/store";
import { copyDecisions } from "./Exporting";
import { Fact, Provenance } from "./Provenance";
import { Folded } from "./Row";

/** In a project with no decisions, each answer that was sent is one. */
export function SentAnswer({
  entry,
  startsOpen,
}: {
  entry: Recorded;
  startsOpen: boolean;
}): ReactElement {
  const store = useStore();
  const [isOpen, setOpen] = useState(startsOpen);
  if (!isOpen)
    return (
      <Folded of={entry} open={() => setOpen(true)}>
        {entry.replaces.length > 0 && <Badge>Corrected</Badge>}
        <span className="status muted">
          <span>{dayOf(entry.time)}</span>
        </span>
      </Folded>
    );
  return (
    <article className="card" aria-label={nameOf(entry.id)}>
      <div className="card-head">
        <h3>
          <span className="id">{nameOf(entry.id)}</span> <Markdown text={entry.title} isInline />
        </h3>
        <Button tone="quiet" onClick={() => copyDecisions(store, [entry.key])}>
          Copy
        </Button>
      </div>
      <dl className="fields">
        {entry.question && (
          <Fact name="Question">
            <Markdown text={entry.question} />
          </Fact>
        )}
        <Fact name="Decision">
          <Markdown text={entry.decision} />
        </Fact>
        {entry.open_because && <Fact name="Status">{entry.open_because}</Fact>}
        <Provenance entry={entry} />
      </dl>
    </article>
  );
}
