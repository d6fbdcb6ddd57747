import { diffArrays } from "diff";

/** Beyond this many changed words, two texts are simply different. */
const MOST_CHANGES = 400;

export interface Part {
  text: string;
  differs: boolean;
}

/** Also in languages that put no spaces between their words. */
function wordsIn(text: string): string[] {
  return Array.from(
    new Intl.Segmenter(undefined, { granularity: "word" }).segment(text),
    (word) => word.segment,
  );
}

/** `text` in parts, with those marked that `other` lacks. None is, where the two have little in common. */
export function differences(text: string, other: string): Part[] {
  const changes = diffArrays(wordsIn(other), wordsIn(text), { maxEditLength: MOST_CHANGES }) ?? [];
  const own = changes
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value.join(""), differs: added }));
  const shared = own.reduce((sum, part) => sum + (part.differs ? 0 : part.text.trim().length), 0);
  if (shared === 0 || 3 * shared < Math.min(text.length, other.length))
    return [{ text, differs: false }];
  const parts: Part[] = [];
  own.forEach((part, at) => {
    const last = parts.at(-1);
    const differs =
      part.text.trim() === "" ? Boolean(last?.differs && own[at + 1]?.differs) : part.differs;
    if (last?.differs === differs) last.text += part.text;
    else parts.push({ text: part.text, differs });
  });
  return parts;
}
