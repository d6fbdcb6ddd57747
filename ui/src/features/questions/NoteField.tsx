import type { KeyboardEvent, ReactElement } from "react";
import type { Reply } from "../../backend";
import { idsIn, Linked } from "../../components/IdLink";
import { TextArea } from "../../components/TextArea";
import { hold, release, type Target, type } from "../../state/edits";
import { useApp } from "../../state/store";
import { nextOpen } from "./cursor";

function leave(event: KeyboardEvent<HTMLElement>): void {
  const goesOn = event.key === "Enter" && !event.shiftKey;
  if (!goesOn && event.key !== "Escape") return;
  event.preventDefault();
  event.currentTarget.closest("article")?.focus({ preventScroll: true });
  if (goesOn) nextOpen();
}

export function NoteField({
  target,
  reply,
  isActive,
}: {
  target: Target;
  reply: Reply;
  isActive: boolean;
}): ReactElement {
  const { id, key, choices } = target.question;
  const hasPick = choices.some((choice) => !choice.is_other && reply.choices.includes(choice.text));
  const prompt = hasPick
    ? "Add a note"
    : choices.length > 0 && reply.choices.length === 0
      ? "Or answer in your own words"
      : "Your answer";
  const mentions = idsIn(reply.text).join(", ");
  return (
    <>
      <TextArea
        aria-label={`${prompt} for ${id}`}
        placeholder={prompt}
        data-wants-words={choices.length === 0}
        shortcut={isActive && !reply.text ? "N" : undefined}
        value={reply.text}
        onKeyDown={leave}
        onFocus={() => hold(target)}
        onBlur={() => release(target)}
        onChange={(event) => {
          useApp.setState({ active: key });
          type(target, event.target.value);
        }}
      />
      {mentions && (
        <p className="muted small">
          Mentions <Linked text={mentions} />
        </p>
      )}
    </>
  );
}
