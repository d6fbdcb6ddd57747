import type { ComponentProps, ReactElement } from "react";

/** Grows with its text: a hidden copy of the text sets the height. */
export function TextArea(props: ComponentProps<"textarea"> & { value: string }): ReactElement {
  return (
    <span className="text-area" data-copy={props.value}>
      <textarea rows={1} dir="auto" autoCapitalize="off" {...props} />
    </span>
  );
}
