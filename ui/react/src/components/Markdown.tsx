import { lazy, memo, type ReactElement, Suspense } from "react";
import { Linked } from "./IdLink";
import type { MarkdownProps } from "./RichText";
import { directionOf } from "./words";

// Most text has no markup, so the parser is loaded only once some does.
const RichText = lazy(() => import("./RichText"));
const MARKUP = /[*_`[\\~|&@]|:\/\/|www\.|\n\n|^\s*([-+>#]|\d+[.)]\s)/m;

/** Text from a file. It never becomes HTML of its own, and loads nothing remote. */
export const Markdown = memo(function Markdown({
  text,
  isInline,
}: MarkdownProps): ReactElement | null {
  if (!text) return null;
  const simple = isInline ? (
    text
  ) : (
    <p>
      <Linked text={text} isProse />
    </p>
  );
  const Frame = isInline ? "span" : "div";
  return (
    <Frame className="written" dir={directionOf(text)}>
      {MARKUP.test(text) ? (
        <Suspense fallback={<Frame aria-busy>{simple}</Frame>}>
          <RichText text={text} isInline={isInline} />
        </Suspense>
      ) : (
        simple
      )}
    </Frame>
  );
});
