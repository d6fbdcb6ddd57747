import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
} from "react";
import { Button } from "../components/Button";
import { TextArea } from "../components/TextArea";
import { goOn, move } from "../cursor/move";
import { isOutOfView } from "../questions/useScrollAnchor";
import { useShown, useStore } from "../state/store";
import type { Card } from "./card";
import { entryOf, give, isUnsaved, saveField, saveTyped, textOf, type } from "./entries";

interface Props {
  card: Card;
  label: string;
  placeholder: string;
  /** The words on the button that takes what is recommended. */
  accepts?: string;
  /** At most two more controls. */
  children?: ReactNode;
}

/** The active card's one field, with how its text is read. */
export function Field({ card, label, placeholder, accepts, children }: Props): ReactElement {
  const store = useStore();
  const [field, readingId] = [useRef<HTMLTextAreaElement>(null), useId()];
  const entry = useShown((state) => entryOf(state, card));
  const text = textOf(card, entry);
  const isSaved = entry ? !isUnsaved(entry) : card.draft === undefined;
  const recommended = text === "" ? card.recommended : undefined;
  const fromFile = !entry && isSaved ? text : undefined;
  useLayoutEffect(() => {
    if (fromFile && document.activeElement === field.current) field.current?.select();
  }, [field, fromFile]);

  const next = (): void => {
    if (entry && !entry.reading.save) return;
    saveField(store, card);
    if (entry?.reading.leadsOn) move(store, { to: "nowhere" });
    else goOn(store);
  };
  const accept = (): void => {
    if (recommended && !isOutOfView(field.current)) {
      give(store, card, recommended);
      goOn(store);
    } else move(store, { to: "again" });
  };
  const actionFor = ({ key, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined => {
    if (shiftKey || altKey) return undefined;
    if (key === "ArrowRight" && recommended) return accept;
    if (key === "Escape" && entry?.status === "typing" && entry.reading.save)
      return () => saveTyped(store);
    return key === "Enter" ? next : undefined;
  };
  return (
    <>
      <TextArea
        ref={field}
        aria-label={label}
        aria-describedby={readingId}
        placeholder={placeholder}
        data-field
        data-saved={isSaved}
        value={text}
        onBlur={() => saveTyped(store)}
        onChange={(event) => {
          type(store, card, event.target.value);
          if (isOutOfView(field.current)) event.target.scrollIntoView({ block: "center" });
        }}
        onKeyDown={(event) => {
          const action = actionFor(event);
          if (action) event.preventDefault();
          // A key that is held down must not answer one card after another.
          if (!event.repeat) action?.();
        }}
      />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: this only keeps the keyboard in the field */}
      <div className="card-foot" onMouseDown={(event) => event.preventDefault()}>
        <p id={readingId} className="reading" aria-live="polite">
          {!isSaved && (entry?.reading ?? card.read(text)).says}
        </p>
        <div className="actions">
          {children}
          <Button shortcut={recommended ? "→" : "Enter"} onClick={recommended ? accept : next}>
            {recommended ? accepts : "Next"}
          </Button>
        </div>
      </div>
    </>
  );
}
