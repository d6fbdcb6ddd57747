import { type RefObject, useEffect } from "react";

import { wordsOf } from "./words";

/** The name in components.css. */
const FOUND = "clarify-found";

function rangesOf(words: string[], list: HTMLElement): Range[] {
  const ranges: Range[] = [];
  for (const part of list.querySelectorAll(".written")) {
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
    // All the lists of a page share the one highlight.
    const found = CSS.highlights.get(FOUND) ?? new Highlight();
    CSS.highlights.set(FOUND, found);
    let marked: Range[] = [];
    const mark = (ranges: Range[]): void => {
      for (const range of marked) found.delete(range);
      for (const range of ranges) found.add(range);
      marked = ranges;
    };
    const observer = new MutationObserver(() => mark(rangesOf(words, list)));
    observer.observe(list, { subtree: true, childList: true, characterData: true });
    mark(rangesOf(words, list));
    return () => {
      observer.disconnect();
      mark([]);
    };
  }, [listRef, search]);
}
