import type { ComponentProps, ReactElement } from "react";

/** A fenced block that names its language. */
export interface FigureProps {
  language: string;
  text: string;
}

/** Its lines are not wrapped, since that would ruin a sketch. */
export function CodeBlock({ children, ...props }: ComponentProps<"pre">): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only this lets the keyboard scroll it
    <pre tabIndex={0} {...props}>
      <code>{children}</code>
    </pre>
  );
}
