import { type ReactElement, useId } from "react";
import { focusField } from "../cards/useCard";
import { Badge } from "../components/Badge";
import { Markdown } from "../components/Markdown";
import { nameOf } from "../components/words";
import { useShown, useStore } from "../state/store";
import { pick, type Target } from "./answers";

interface Props {
  target: Target;
  picked: string[];
  direction: string;
}

export function Choices({ target, picked, direction }: Props): ReactElement | null {
  const store = useStore();
  const group = useId();
  const { id, multiple, recommendation } = target.question;
  const isReadOnly = useShown((state) => state.isReadOnly);
  // The field stands for "Other".
  const choices = target.question.choices.filter(
    (choice) => !choice.is_other || choice.description || choice.id === recommendation?.choice,
  );
  if (choices.length === 0) return null;
  return (
    <fieldset
      className="choices"
      dir={direction}
      aria-label={`Choices for ${nameOf(id)}`}
      // The keyboard stays in the field, so that words typed there become the note.
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.map((choice) => (
        <label key={choice.id + choice.text} className="choice">
          {/* A click, not a change, so that picking an autofilled choice again confirms it. */}
          <input
            type={multiple ? "checkbox" : "radio"}
            name={group}
            value={choice.letter}
            checked={picked.includes(choice.text)}
            readOnly
            disabled={isReadOnly}
            onClick={() => {
              pick(store, target, choice);
              queueMicrotask(() => focusField(store, true));
            }}
          />
          <span className="letter">{choice.letter}</span>
          <div className="described">
            <Markdown text={choice.text} isInline />
            <Markdown text={choice.description} />
          </div>
          {recommendation?.choice === choice.id && <Badge tone="accent">Recommended</Badge>}
        </label>
      ))}
    </fieldset>
  );
}
