import { type ReactElement, useId } from "react";
import type { Choice } from "../../backend";
import { Badge } from "../../components/Badge";
import { Markdown } from "../../components/Markdown";
import { pick, type Target } from "../../state/edits";
import { focusNote } from "./cursor";

/** "Other" says nothing by itself, so picking it goes on to the note. */
export function choose(target: Target, choice: Choice): void {
  pick(target, choice);
  if (choice.is_other) queueMicrotask(focusNote);
}

export function Choices({
  target,
  picked,
}: {
  target: Target;
  picked: string[];
}): ReactElement | null {
  const group = useId();
  const { id, choices, multiple, recommendation } = target.question;
  if (choices.length === 0) return null;
  return (
    <fieldset className="choices" aria-label={`Choices for ${id}`}>
      {choices.map((choice) => (
        <label key={choice.id + choice.text} className="choice">
          {/* A click, not a change, so that picking an autofilled choice again confirms it. */}
          <input
            type={multiple ? "checkbox" : "radio"}
            name={group}
            value={choice.letter}
            checked={picked.includes(choice.text)}
            readOnly
            onClick={() => choose(target, choice)}
          />
          <span className="letter">{choice.letter}</span>
          <Markdown text={choice.text} isInline />
          {recommendation?.choice === choice.id && <Badge tone="accent">Recommended</Badge>}
        </label>
      ))}
    </fieldset>
  );
}
