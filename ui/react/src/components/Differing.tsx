import { type ReactNode, useMemo } from "react";
import { differences } from "./differences";

/** A text, with the words marked that `other` lacks. */
export function Differing({ text, other }: { text: string; other: string }): ReactNode {
  const parts = useMemo(() => differences(text, other), [text, other]);
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have only their position
  return parts.map(({ text, differs }, at) => (differs ? <mark key={at}>{text}</mark> : text));
}
