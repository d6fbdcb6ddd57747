// Which ids in a text mean a question or a decision. Q1 to Q4 are also the quarters of a year.

import { ID_PATTERN } from "../backend";

const IDS = new RegExp(`\\b(${ID_PATTERN})\\b`);
const QUARTER = /^Q[1-4]$/;
const OF_QUESTIONS =
  /\b(answer|question|ask|choice|cho[os]|option|pick|contradict|conflict|decision|recommend|follow-up|(see|unlike|given|depends on|as in|same as|if) Q\d)/i;
const BEFORE_QUARTER =
  /\b(our|your|their|the|last|next|this|by|until|since|during|early|late|mid|end of|fiscal|FY\d*|20\d\d)[\s-]+$/i;
const AFTER_QUARTER =
  /^[\s/-]*(of\s+)?(20\d\d|FY|['’]\d\d|revenue|sales|results|budget|target|forecast|earnings)/i;
const SENTENCE_END = /[.!?]\s|\n/;

/** The text in parts, with every id at an odd position. */
export function splitAtIds(text: string): string[] {
  return text.split(IDS);
}

function isMention(before: string, id: string, after: string): boolean {
  if (!QUARTER.test(id) || /^('s|’s)? (answer|question|choice)/.test(after)) return true;
  if (BEFORE_QUARTER.test(before) || AFTER_QUARTER.test(after)) return false;
  const sentence = `${before.split(SENTENCE_END).at(-1)}${id}${after.split(SENTENCE_END)[0]}`;
  const hasWords = splitAtIds(sentence).some((part, at) => at % 2 === 0 && /\p{L}{4}/u.test(part));
  const hasOtherId = splitAtIds(sentence).some((part, at) => at % 2 === 1 && !QUARTER.test(part));
  return !hasWords || hasOtherId || OF_QUESTIONS.test(sentence);
}

/** The same for somebody's prose, where an id in doubt stays text. */
export function splitAtMentions(text: string): string[] {
  const parts: string[] = [];
  let [start, end] = [0, 0];
  splitAtIds(text).forEach((part, at) => {
    const from = end;
    end += part.length;
    if (at % 2 === 0) return;
    if (!isMention(text.slice(Math.max(0, from - 200), from), part, text.slice(end, end + 200)))
      return;
    parts.push(text.slice(start, from), part);
    start = end;
  });
  return [...parts, text.slice(start)];
}
