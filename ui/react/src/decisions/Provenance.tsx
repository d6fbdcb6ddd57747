import type { ReactElement, ReactNode } from "react";
import type { Recorded, Superseded } from "../backend";
import { Markdown } from "../components/Markdown";
import { dayOf, nameOf, plain } from "../components/words";

export function dated(credit: string | null, time: string | null): string {
  return [credit, dayOf(time)].filter(Boolean).join(", ");
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt>{name}</dt>
      <dd data-field={name}>{children}</dd>
    </>
  );
}

function Replaced({ name, all }: { name: string; all: Superseded[] }): ReactNode {
  return all.toReversed().map(({ words, by, time }) => (
    <Fact key={time + words} name={name}>
      <Markdown text={words} />
      <p className="muted small">{dated(by, time)}</p>
    </Fact>
  ));
}

/** Who, when and why, as rows of a list of fields. */
export function Provenance({ entry }: { entry: Recorded }): ReactElement {
  return (
    <>
      <Fact name="Who">{dated(entry.credit, entry.time)}</Fact>
      <Replaced name="Replaces" all={entry.replaces} />
      {entry.grounds.map(({ id, answer, credit, time, reasons, turned_down, replaces }) => [
        answer && (
          <Fact key={id + answer} name={id ? `Answer to ${nameOf(id)}` : "Answer"}>
            <Markdown text={answer} />
            <p className="muted small">{dated(credit, time)}</p>
          </Fact>
        ),
        reasons.map(({ whose, text }) => (
          <Fact key={whose} name="Why">
            <Markdown text={text} />
            <p className="muted small">In the words of {whose}</p>
          </Fact>
        )),
        turned_down.length > 0 && (
          <Fact key="others" name="Turned down">
            <span className="muted">{turned_down.map(plain).join(" · ")}</span>
          </Fact>
        ),
        <Replaced key="earlier" name="Earlier answer" all={replaces} />,
      ])}
    </>
  );
}
