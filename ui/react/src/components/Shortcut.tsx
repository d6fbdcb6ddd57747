import type { ReactElement } from "react";

/** A key, for the eye. Screen readers get it from the control's `aria-keyshortcuts`. */
export function Shortcut({ name }: { name: string }): ReactElement {
  return (
    <span className="shortcut" aria-hidden>
      {" "}
      <kbd>{name}</kbd>
    </span>
  );
}
