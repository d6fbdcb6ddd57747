// Tells shortcuts from the first letters of a sentence. In doubt they are letters: a stray one in a
// note is plain to see, and a choice that nobody made is not.

/** What a key does as a shortcut. One that `opens` leads to a field. */
export type Role = "moves" | "answers" | "opens" | "nothing";

export interface Stroke {
  text: string;
  /** Milliseconds since the stroke before. */
  gap: number;
  role: Role | undefined;
}

export const PAUSE_MS = 300;
/** Letting go of Shift takes a while. */
const PAUSE_AFTER_CAPITAL_MS = 600;

const CAPITAL = /^\p{Lu}/u;
const VOWEL = /[aeiouy]/i;
const ONE_LETTER_WORD = /^[ai\P{ASCII}] $/iu;
/** Notes begin so, and no word is one of these with a letter in front. */
const OPENER =
  /^(because|but|only|unless|if|except|since|when|with|provided|assuming|although|for)\b/i;

function textOf(strokes: Stroke[]): string {
  return strokes.map(({ text }) => text).join("");
}

/** A slow typist's gaps are all long, so a pause must also stand out from the others. */
function isPause(strokes: Stroke[], at: number): boolean {
  const [before, stroke] = [strokes[at - 1], strokes[at]];
  if (!before || !stroke) return true;
  const others = strokes.filter((_, other) => other > 0 && other !== at).map(({ gap }) => gap);
  const least = CAPITAL.test(before.text) ? PAUSE_AFTER_CAPITAL_MS : PAUSE_MS;
  return stroke.gap >= least && (others.length === 0 || stroke.gap > 2 * Math.min(...others));
}

/** Whether someone could mean the first `count` strokes as shortcuts, and then go on to write. */
function areDeliberate(strokes: Stroke[], count: number): boolean {
  return strokes.slice(0, count).every(({ role, text }, at) => {
    if (!role) return isPause(strokes, at) && isPause(strokes, at + 1);
    if (role === "opens" && at < count - 1) return false;
    const overrules = role === "answers" && strokes[at - 1]?.role === "answers";
    return !overrules || isPause(strokes, at) || CAPITAL.test(text);
  });
}

/** Whether anything shows that something new begins at this stroke. */
function beginsAnew(strokes: Stroke[], at: number): boolean {
  const start = strokes.findLastIndex((_, other) => other < at && isPause(strokes, other));
  const [before, after] = [textOf(strokes.slice(start, at)), textOf(strokes.slice(at))];
  if (OPENER.test(after)) return true;
  if (ONE_LETTER_WORD.test(before))
    return !CAPITAL.test(before) && (isPause(strokes, at) || CAPITAL.test(after));
  if (isPause(strokes, at) || before.endsWith(" ")) return true;
  if (CAPITAL.test(after)) return !CAPITAL.test(before.slice(-1)) || /^.\p{Ll}{2}/u.test(after);
  if (VOWEL.test(before) || !/^\p{L}*[aeiouy\d]/u.test(after)) return false;
  // What is left are beginnings that no word has: "bb…", "bn…", "nt…".
  if (before.toLowerCase().endsWith(after.charAt(0))) return strokes[at - 1]?.role === "answers";
  return (
    strokes[at - 1]?.role === "opens" &&
    !/^(k?[a-z][aeiouy]|[b-f][lr]|[cw]h|wr)/i.test(before + after)
  );
}

/** Whether these strokes, with no sign of a break between them, are writing. */
function isWriting(strokes: Stroke[]): boolean {
  const [first, second] = strokes;
  if (!first || !second) return false;
  if (strokes.some(({ role }, at) => !role || (role === "opens" && at < strokes.length - 1)))
    return true;
  if (/^\p{Lu}\p{Ll}/u.test(first.text + second.text) && second.role === "answers") return true;
  // "bad" and "any" are words. "abc" picks three, and "jrjr" goes down the list.
  const quick = strokes.map(({ text, role, gap }, at) =>
    role === "moves" ? "-" : at > 0 && gap >= PAUSE_MS ? `-${text}` : text,
  );
  const isWord = (run: string): boolean =>
    run.length > 2 && VOWEL.test(run) && (run !== [...run].sort().join("") || /(.)\1/.test(run));
  return quick
    .join("")
    .split(/[-,.:)]/)
    .some(isWord);
}

/** How many of the strokes are shortcuts. The rest are prose. */
export function shortcutsIn(strokes: Stroke[]): number {
  const isStart = (at: number): boolean =>
    at === 0 || (areDeliberate(strokes, at) && beginsAnew(strokes, at));
  const start = strokes.findLastIndex((_, at) => isStart(at));
  const isInField = strokes[start - 1]?.role === "opens";
  return isInField || isWriting(strokes.slice(start)) ? start : strokes.length;
}
