import { type ReactElement, type RefObject, useEffect, useRef, useState } from "react";
import type { Section } from "../backend";
import type { Row } from "../state/rows";
import { useShown } from "../state/store";
import { QuestionRow } from "./QuestionRow";
import { useIsNear } from "./useIsNear";

const FIRST_PAINT_ROWS = 3;
const BLOCK = 40;
/** The heights of the stand-ins in questions.css. */
const [OPEN_HEIGHT, FOLDED_HEIGHT] = [210, 46];

interface Props {
  ref: RefObject<HTMLUListElement | null>;
  project: string;
  file: string;
  rows: Row[];
}

function Gap({ rows, onNear }: { rows: Row[]; onNear: () => void }): ReactElement {
  const gap = useRef<HTMLLIElement>(null);
  const isNear = useIsNear(gap, false);
  useEffect(() => {
    if (isNear) onNear();
  }, [isNear, onNear]);
  const height = rows.reduce(
    (sum, row) => sum + (row.question.open ? OPEN_HEIGHT : FOLDED_HEIGHT),
    0,
  );
  return <li ref={gap} style={{ height }} />;
}

/**
 * One flat list, so that a question which moves keeps its element and its focus. A block of rows
 * that has never been near the view is only a gap.
 */
export function RowList({ ref, project, file, rows: all }: Props): ReactElement {
  const collapsed = useShown((state) => (state.search ? undefined : state.collapsed));
  const isCollapsed = (section: Section): boolean => collapsed?.includes(section.title) ?? false;
  const rows = collapsed?.length
    ? all.filter((row, at) => !isCollapsed(row.section) || all[at - 1]?.section !== row.section)
    : all;
  const [visited, setVisited] = useState([0]);
  const active = useShown((state) =>
    Math.floor(rows.findIndex((row) => row.question.key === state.active) / BLOCK),
  );
  if (!visited.includes(active)) setVisited([...visited, active]);

  const rowAt = (
    { question, depth, parent, section, sectionIndex }: Row,
    at: number,
  ): ReactElement => {
    const opens = rows[at - 1]?.sectionIndex !== sectionIndex;
    return (
      <QuestionRow
        key={question.key}
        project={project}
        file={file}
        question={question}
        depth={depth}
        parent={parent}
        isCollapsed={isCollapsed(section)}
        isEager={at < FIRST_PAINT_ROWS}
        sectionIndex={sectionIndex}
        sectionTitle={opens ? section.title : ""}
        sectionContext={opens ? section.context : ""}
        sectionIntro={opens ? section.intro : ""}
      />
    );
  };
  const blockAt = (block: number): ReactElement[] => {
    const own = rows.slice(block * BLOCK, (block + 1) * BLOCK);
    if (visited.includes(block) || block === active)
      return own.map((row, at) => rowAt(row, block * BLOCK + at));
    return [
      <Gap key={block} rows={own} onNear={() => setVisited((blocks) => [...blocks, block])} />,
    ];
  };
  return (
    <ul className="rows" ref={ref} aria-label="Questions">
      {[...Array(Math.ceil(rows.length / BLOCK)).keys()].flatMap(blockAt)}
    </ul>
  );
}
