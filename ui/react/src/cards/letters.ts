// How a text names choices. It goes by the text alone: no pace, and no word of any language.

/** A dash needs a space before it, and a colon one after it, unless it is the wide one. */
const BEFORE_NOTE = /\s+[-–—](?:\s+|$)|:(?:\s+|$)|：\s*/;
const BETWEEN_LETTERS = /[\s,;+、]+/;

/** Input methods write letters wide. */
export function asLetter(text: string): string {
  return text.trim().normalize("NFKC").toUpperCase();
}

function positionsOf(head: string, letters: string[], allowsSeveral: boolean): number[] {
  if (letters.includes(head) || !allowsSeveral) return [letters.indexOf(head)];
  if (BETWEEN_LETTERS.test(head))
    return head
      .split(BETWEEN_LETTERS)
      .filter((letter, at) => letter || at === 0)
      .map((letter) => letters.indexOf(letter));
  // With nothing between them they are a list only in their order: "ac" is one, and "bad" a word.
  const run = [...head].map((letter) => letters.indexOf(letter));
  return run.every((position, at) => position > (run[at - 1] ?? -1)) ? run : [];
}

/** The choices that a text picks, and its note. With none, all of it is the person's own words. */
export function picksIn<Choice extends { letter: string }>(
  text: string,
  choices: Choice[],
  allowsSeveral: boolean,
): { picked: Choice[]; words: string } {
  const whole = text.trim();
  const { index = whole.length, 0: mark = "" } = BEFORE_NOTE.exec(whole) ?? {};
  const letters = choices.map(({ letter }) => asLetter(letter));
  const positions = positionsOf(asLetter(whole.slice(0, index)), letters, allowsSeveral);
  if (positions.length === 0 || positions.includes(-1)) return { picked: [], words: whole };
  const picked = choices.filter((_, at) => positions.includes(at));
  return { picked, words: whole.slice(index + mark.length) };
}
