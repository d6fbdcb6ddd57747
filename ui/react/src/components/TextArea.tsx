import type { ComponentProps, ReactElement } from "react";
import { Shortcut } from "./Shortcut";

interface Props extends ComponentProps<"textarea"> {
  value: string;
  /** The key that goes to it. */
  shortcut?: string;
}

/** Grows with its text: a hidden copy of the text sets the height. */
export function TextArea({ shortcut, ...props }: Props): ReactElement {
  return (
    <span className="text-area" data-copy={props.value}>
      <textarea rows={1} dir="auto" aria-keyshortcuts={shortcut} {...props} />
      {shortcut && <Shortcut name={shortcut} />}
    </span>
  );
}

/** So that typing goes on from the text that is there. */
export function focusAtEnd(field: HTMLTextAreaElement | null | undefined): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}
