import { type ReactElement, type ReactNode, useState } from "react";
import type { Problem } from "../backend";
import { causeOf } from "./words";

/** Content that is a click away, and costs nothing until then. */
export function Details({
  summary,
  children,
}: {
  summary: string;
  children: ReactNode;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="details" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

export function ProblemText({ problem }: { problem: Problem }): ReactElement {
  return (
    <>
      <p>{causeOf(problem)}</p>
      <Details summary="Details">
        <p className="technical">{problem.message}</p>
      </Details>
    </>
  );
}

export function TextList({ items }: { items: string[] }): ReactElement {
  return (
    <ul className="bullets">
      {[...new Set(items)].map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
