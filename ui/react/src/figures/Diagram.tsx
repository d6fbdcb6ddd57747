import mermaid, { type RenderResult } from "mermaid";
import { type ReactElement, useContext, useEffect, useState } from "react";
import { CodeBlock, type FigureProps } from "../components/CodeBlock";
import { IsDark } from "../components/theme";

/** It is shown as a picture, in which a browser runs no script and fetches nothing. */
export default function Diagram({ text }: FigureProps): ReactElement {
  const isDark = useContext(IsDark);
  const [drawn, setDrawn] = useState<RenderResult | string>();
  useEffect(() => {
    const shown = new AbortController();
    void mermaid
      .render("diagram", text, { config: { theme: isDark ? "dark" : "default" } })
      .catch((error: unknown) => (error instanceof Error ? error.message : String(error)))
      .then((result) => shown.signal.aborted || setDrawn(result));
    return () => shown.abort();
  }, [text, isDark]);
  if (typeof drawn === "object")
    return (
      <img
        className="diagram"
        src={`data:image/svg+xml,${encodeURIComponent(drawn.svg.replace(/\p{Surrogate}/gu, ""))}`}
        width={drawn.width}
        alt={`A diagram: ${text}`}
      />
    );
  return (
    <>
      <CodeBlock aria-busy={drawn === undefined}>{text}</CodeBlock>
      {drawn && <p className="muted small">This diagram cannot be drawn. {drawn.split("\n")[0]}</p>}
    </>
  );
}
