import type { ComponentProps, ReactElement } from "react";

/** A region with nothing in it to focus, which the keyboard can scroll all the same. */
export function Scrollable(
  props: ComponentProps<"section"> & { "aria-label": string },
): ReactElement {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: only this lets the keyboard scroll it
  return <section tabIndex={0} {...props} />;
}
