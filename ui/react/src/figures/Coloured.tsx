import type { RootContent } from "hast";
import { common, createLowlight } from "lowlight";
import { createElement, type ReactElement, type ReactNode, useMemo } from "react";
import { CodeBlock, type FigureProps } from "../components/CodeBlock";

const lowlight = createLowlight(common);
/** Some grammars take long over more. */
const MOST_CHARACTERS = 20_000;

function element(node: RootContent): ReactNode {
  if (node.type !== "element") return node.type === "text" ? node.value : null;
  const kind = String(node.properties.className).replace("hljs-", "").split(",")[0];
  return createElement("span", { "data-token": kind }, ...node.children.map(element));
}

export default function Coloured({ language, text }: FigureProps): ReactElement {
  const coloured = useMemo(() => {
    if (!lowlight.registered(language) || text.length > MOST_CHARACTERS) return text;
    return createElement("span", {}, ...lowlight.highlight(language, text).children.map(element));
  }, [language, text]);
  return <CodeBlock>{coloured}</CodeBlock>;
}
