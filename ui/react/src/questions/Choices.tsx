import { type ReactElement, useId } from "react";
import type { Choice } from "../backend";
import { Badge } from "../components/Badge";
import { Markdown } from "../components/Markdown";
import { editOf, pick, type Target } from "../state/edits";
import { goTo } from "../state/navigation";
import { type State, type Store, useShown, useStore } from "../state/store";
import { focusNote } from "./cursor";

/** Most questions that allow several choices mean one, so a second replaces the first until asked. */
function isPickingSeveral({ several }: State, { question }: Target, picked: string[]): boolean {
  return question.multiple && (several === question.key || picked.length > 1);
}

export function choose(store: Store, target: Target, choice: Choice, isShifted: boolean): void {
  const isAdding =
    isShifted || isPickingSeveral(store.getState(), target, editOf(store, target).reply.choices);
  if (isAdding) store.setState({ several: target.question.key });
  pick(store, target, choice, isAdding);
}

export function Choices({
  target,
  picked,
  direction,
}: {
  target: Target;
  picked: string[];
  direction: string;
}): ReactElement | null {
  const store = useStore();
  const group = useId();
  const { id, key, choices, multiple, recommendation } = target.question;
  const isSeveral = useShown((state) => isPickingSeveral(state, target, picked));
  const isReadOnly = useShown((state) => state.isReadOnly);
  const pickSeveral = (): void => {
    store.setState({ several: key });
    // This button goes, and must not take the keyboard with it.
    goTo(store, { tab: "questions", key });
  };
  if (choices.length === 0) return null;
  return (
    <fieldset className="choices" dir={direction} aria-label={`Choices for ${id}`}>
      {choices.map((choice) => (
        <label key={choice.id + choice.text} className="choice">
          {/* A click, not a change, so that picking an autofilled choice again confirms it. */}
          <input
            type={isSeveral ? "checkbox" : "radio"}
            name={group}
            value={choice.letter}
            checked={picked.includes(choice.text)}
            readOnly
            disabled={isReadOnly}
            onClick={(event) => {
              choose(store, target, choice, event.shiftKey);
              // "Other" says nothing by itself, so picking it goes on to the note.
              if (choice.is_other) queueMicrotask(() => focusNote(store));
            }}
          />
          <span className="letter">{choice.letter}</span>
          {choice.description ? (
            <div className="described">
              <Markdown text={choice.text} isInline />
              <Markdown text={choice.description} />
            </div>
          ) : (
            <Markdown text={choice.text} isInline />
          )}
          {recommendation?.choice === choice.id && <Badge tone="accent">Recommended</Badge>}
        </label>
      ))}
      {multiple && !isReadOnly && !isSeveral && (
        <button
          type="button"
          className="link pick-several"
          title="Or hold Shift"
          onClick={pickSeveral}
        >
          Pick several
        </button>
      )}
    </fieldset>
  );
}
