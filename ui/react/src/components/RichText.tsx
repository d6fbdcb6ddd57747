import type { Parent, RootContent } from "mdast";
import type { ReactElement, ReactNode } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import { useStore } from "../state/store";
import { Address } from "./Address";
import { CodeBlock } from "./CodeBlock";
import { IdLink } from "./IdLink";
import { splitAtMentions } from "./mentions";
import { Picture } from "./Picture";

const ID_URL = "#id-";

function linkIds(parent: Parent): void {
  parent.children = parent.children.flatMap((node): RootContent[] => {
    if ("children" in node && node.type !== "link") linkIds(node);
    if (node.type !== "text") return [node];
    return splitAtMentions(node.value).map((value, at) =>
      at % 2 ? { type: "link", url: ID_URL + value, children: [] } : { type: "text", value },
    );
  });
}

function Heading({ children }: { children?: ReactNode }): ReactElement {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

function Fenced({ node }: ExtraProps): ReactElement | null {
  const { Figure } = useStore().app;
  const code = node?.children[0];
  if (code?.type !== "element") return null;
  const text = code.children[0]?.type === "text" ? code.children[0].value.trimEnd() : "";
  const language = /language-(.+)/.exec(String(code.properties.className))?.[1]?.toLowerCase();
  return Figure && language ? (
    <Figure language={language} text={text} />
  ) : (
    <CodeBlock>{text}</CodeBlock>
  );
}

const COMPONENTS: Components = {
  pre: Fenced,
  a: ({ href = "", children }) =>
    href.startsWith(ID_URL) ? (
      <IdLink id={href.slice(ID_URL.length)} />
    ) : (
      <Address href={href}>{children}</Address>
    ),
  img: ({ src = "", alt = "" }) => <Picture source={src} alt={alt} />,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: only this lets the keyboard scroll it
    <div className="wide-table" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};
const INLINE = ["strong", "em", "code", "del"];

export interface MarkdownProps {
  text: string;
  /** For a title or a label: no paragraphs, and no links. */
  isInline?: boolean;
}

export default function RichText({ text, isInline }: MarkdownProps): ReactElement {
  if (isInline) {
    // "1. January" or "> 100" as a label is no list and no quotation.
    const unblocked = text.replace(/^(\d*)([-+>#.)])/, "$1\\$2");
    return (
      <ReactMarkdown allowedElements={INLINE} unwrapDisallowed>
        {unblocked}
      </ReactMarkdown>
    );
  }
  return (
    <ReactMarkdown
      remarkPlugins={[[remarkGfm, { singleTilde: false }], () => linkIds]}
      components={COMPONENTS}
    >
      {text}
    </ReactMarkdown>
  );
}
