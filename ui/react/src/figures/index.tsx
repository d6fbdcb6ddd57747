// The entry `clarify-react/figures`. A host that does not import it needs neither library.

import { lazy, type ReactElement, Suspense } from "react";
import { CodeBlock, type FigureProps } from "../components/CodeBlock";

const Diagram = lazy(() => import("./Diagram"));
const Coloured = lazy(() => import("./Coloured"));

/** Draws a Mermaid diagram, and colours code and diffs. Each library is loaded at its first use. */
export function Figure(props: FigureProps): ReactElement {
  const Shown = props.language === "mermaid" ? Diagram : Coloured;
  return (
    <Suspense fallback={<CodeBlock aria-busy>{props.text}</CodeBlock>}>
      <Shown {...props} />
    </Suspense>
  );
}
