import { type RefObject, useEffect } from "react";

import { wordsOf } from "./words";

/** The name in components.css. */
const FOUND = "found";

function rangesOf(words: string[], list: HTMLElement): Range[] {
  const ranges: Range[] = [];
  for (const part of list.querySelectorAll(".prose")) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      const text = node.textContent ?? "";
      const lower = text.toLowerCase();
      // A few letters change their length with their case, and the offsets would be off.
      for (const word of lower.length === text.length ? words : []) {
        for (let at = lower.indexOf(word); at >= 0; at = lower.indexOf(word, at + word.length)) {
          const range = new Range();
          range.setStart(node, at);
          range.setEnd(node, at + word.length);
          ranges.push(range);
        }
      }
    }
  }
  return ranges;
}

/** Marks the words of the search in the list, without touching its elements. */
export function useHighlights(listRef: RefObject<HTMLElement | null>, search: string): void {
  useEffect(() => {
    const [list, words] = [listRef.current, wordsOf(search)];
    if (!list || words.length === 0 || !("highlights" in CSS)) return;
    const mark = (): void =>
      void CSS.highlights.set(FOUND, new Highlight(...rangesOf(words, list)));
    const observer = new MutationObserver(mark);
    observer.observe(list, { subtree: true, childList: true, characterData: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete(FOUND);
    };
  }, [listRef, search]);
}
