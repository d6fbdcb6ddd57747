import type { ReactElement } from "react";
import { nameOf, plain } from "../components/words";

/** Questions under a heading, each with what becomes of it. */
export function Lines({
  title,
  lines,
}: {
  title: string;
  lines: { key: string; id: string; title: string; outcome: string }[];
}): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <>
      <h3 className="eyebrow">{title}</h3>
      <ul className="preview">
        {lines.map((line) => (
          <li key={line.key}>
            <span className="id">{nameOf(line.id)}</span>
            <span>{plain(line.title)}</span>
            <span className="muted outcome">{line.outcome.split("\n").map(plain).join("\n")}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
