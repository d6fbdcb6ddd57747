import { memo, type ReactElement, useRef } from "react";
import type { Question } from "../backend";
import { languageOf } from "../components/words";
import { editId, editsOf, type Target } from "../state/edits";
import { useShown, useTable } from "../state/store";
import { FoldedQuestion } from "./FoldedQuestion";
import { Context } from "./Notices";
import { QuestionCard } from "./QuestionCard";
import { SectionTitle } from "./SectionTitle";
import { useIsNear } from "./useIsNear";

interface Props extends Target {
  depth: number;
  parent: Question | undefined;
  sectionIndex: number;
  isEager: boolean;
  /** It stands for its whole section. */
  isCollapsed: boolean;
  /** Empty unless this row is the first of its section. */
  sectionTitle: string;
  sectionContext: string;
  sectionIntro: string;
}

export const QuestionRow = memo(function QuestionRow(props: Props): ReactElement {
  const { project, file, question, depth, sectionTitle } = props;
  const row = useRef<HTMLLIElement>(null);
  const isActive = useShown((state) => state.active === question.key);
  const edit = useTable(editsOf, (edits) => edits[editId(file, question.key)]);
  const isNear = useIsNear(row, props.isEager) || isActive;

  const isGiven = edit
    ? edit.status !== "failed" &&
      !edit.isHeld &&
      edit.reply.choices.length + edit.reply.text.length > 0
    : !question.open && !question.draft;
  const isSettled =
    (isGiven || question.waiting_on !== null) && !question.needs_attention && !question.novelty;
  const isFolded = useShown(
    (state) => isSettled && !isActive && !state.isUnfolded && !state.search,
  );
  if (props.isCollapsed)
    return (
      <li ref={row}>
        {/* In the same place as below, so that the button keeps the focus. */}
        {null}
        <SectionTitle title={sectionTitle} isCollapsed />
      </li>
    );
  if (!isNear) {
    return <li ref={row} className="stand-in" data-folded={isFolded} />;
  }
  const target = { project, file, question };
  return (
    <li
      ref={row}
      data-active={isActive}
      data-question={question.id}
      data-key={question.key}
      data-section={props.sectionIndex}
      lang={languageOf(question.title + question.text)}
    >
      <Context text={props.sectionContext} />
      {sectionTitle && <SectionTitle title={sectionTitle} isCollapsed={false} />}
      <Context text={props.sectionIntro} />
      <Context text={question.context} />
      <div className="nested" data-depth={Math.min(depth, 2)}>
        {isFolded ? (
          <FoldedQuestion question={question} edit={edit} />
        ) : (
          <QuestionCard target={target} parent={props.parent} edit={edit} isActive={isActive} />
        )}
      </div>
    </li>
  );
});
