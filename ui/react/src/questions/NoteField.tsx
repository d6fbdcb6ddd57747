import type { KeyboardEvent, ReactNode } from "react";
import type { AnswerContent } from "../backend";
import { Linked } from "../components/IdLink";
import { mentionsIn } from "../components/mentions";
import { TextArea } from "../components/TextArea";
import { hold, release, type Target, type } from "../state/edits";
import { type Store, useShown, useStore } from "../state/store";
import { goOn } from "./cursor";

/** Among words, Enter starts a new line: the next ones must not land on another question. */
function leave(store: Store, event: KeyboardEvent<HTMLTextAreaElement>): void {
  const isEmpty = event.currentTarget.value.trim() === "";
  const goesOn = event.key === "Enter" && (isEmpty || event.ctrlKey || event.metaKey);
  if (!goesOn && event.key !== "Escape") return;
  event.preventDefault();
  event.currentTarget.closest("article")?.focus({ preventScroll: true });
  if (goesOn && !event.repeat) goOn(store);
}

/** Puts a space between the agent's reason and the first of the person's own words. */
function setOff(before: string, text: string, reason: string | undefined): string {
  const added =
    before && before === reason && text.startsWith(before) ? text.slice(before.length) : "";
  return /^\S/.test(added) ? `${before} ${added}` : text;
}

export function NoteField({
  target,
  reply,
  isActive,
}: {
  target: Target;
  reply: AnswerContent;
  isActive: boolean;
}): ReactNode {
  const store = useStore();
  const { id, key, choices, recommendation } = target.question;
  const hasPick = choices.some((choice) => !choice.is_other && reply.choices.includes(choice.text));
  const prompt = hasPick
    ? "Add a note"
    : choices.length > 0 && reply.choices.length === 0
      ? "Or answer in your own words"
      : "Your answer";
  if (useShown((state) => state.isReadOnly))
    return (
      reply.text && (
        <p className="quoted" dir="auto">
          {reply.text}
        </p>
      )
    );
  const mentions = mentionsIn(reply.text).join(", ");
  return (
    <>
      <TextArea
        aria-label={`${prompt} for ${id}`}
        placeholder={prompt}
        data-wants-words={choices.length === 0}
        shortcut={isActive && !reply.text ? "N" : undefined}
        value={reply.text}
        onKeyDown={(event) => leave(store, event)}
        onFocus={() => hold(store, target)}
        onBlur={() => release(store, target)}
        onChange={(event) => {
          store.setState({ active: key });
          const { value } = event.target;
          const isComposing =
            event.nativeEvent instanceof InputEvent && event.nativeEvent.isComposing;
          type(
            store,
            target,
            isComposing ? value : setOff(reply.text, value, recommendation?.text),
          );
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
