import { lazy, memo, type ReactElement, Suspense } from "react";
import { Linked } from "./IdLink";

// Most text has no markup, so the parser is loaded only once some does.
const RichText = lazy(() => import("./RichText"));
const MARKUP = /[*_`[\\~|&]|\n\n|^\s*([-+>#]|\d+[.)]\s)/m;

export interface MarkdownProps {
  text: string;
  /** For a title or a label: no paragraphs, and no links. */
  isInline?: boolean;
}

/** Text from a file. It never becomes HTML of its own, and loads nothing. */
export const Markdown = memo(function Markdown({
  text,
  isInline,
}: MarkdownProps): ReactElement | null {
  if (!text) return null;
  const simple = isInline ? (
    text
  ) : (
    <p>
      <Linked text={text} />
    </p>
  );
  const content = MARKUP.test(text) ? (
    <Suspense fallback={simple}>
      <RichText text={text} isInline={isInline} />
    </Suspense>
  ) : (
    simple
  );
  return isInline ? (
    <span className="prose">{content}</span>
  ) : (
    <div className="prose" dir="auto">
      {content}
    </div>
  );
});
