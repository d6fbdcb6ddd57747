import { memo, type ReactElement, useRef } from "react";
import type { Question } from "../backend";
import { entryOf, isSame, isUnsaved, NOTHING } from "../cards/entries";
import { languageOf } from "../components/words";
import { type State, useShown, useStore } from "../state/store";
import { guessOf, questionCard, type Target } from "./answers";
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
  const isNear = useIsNear(row, props.isEager) || isActive;
  const target = { project, file, question };
  const card = questionCard(useStore(), target);
  const entry = useShown((state) => entryOf(state, card));

  const isGiven = entry
    ? !isUnsaved(entry) && !isSame(entry.reading.reply, NOTHING)
    : !question.open && (!question.draft || guessOf(question) !== null);
  const isSettled =
    (isGiven || question.waiting_on !== null) && !question.needs_attention && !question.novelty;
  const offersNote = ({ notes }: State): boolean =>
    !card.answer.text.includes(notes[card.id] ?? "");
  const isFolded = useShown(
    (state) => isSettled && !isActive && !state.isUnfolded && !state.search && !offersNote(state),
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
  return (
    <li
      ref={row}
      data-active={isActive}
      data-question={question.id}
      data-section={props.sectionIndex}
      lang={languageOf(question.title + question.text)}
    >
      <Context text={props.sectionContext} />
      {sectionTitle && <SectionTitle title={sectionTitle} isCollapsed={false} />}
      <Context text={props.sectionIntro} />
      <Context text={question.context} />
      <div className="nested" data-depth={Math.min(depth, 2)}>
        {isFolded ? (
          <FoldedQuestion question={question} entry={entry} />
        ) : (
          <QuestionCard
            target={target}
            parent={props.parent}
            card={card}
            entry={entry}
            isActive={isActive}
          />
        )}
      </div>
    </li>
  );
});
