import { expect, test } from "vitest";
import { shortcutsIn } from "./prose";

// A question with the choices A to D, and E for "Other". A bar is a pause.
function prose(typed, pace) {
  const roleOf = (key) => {
    if ("abcd".includes(key.toLowerCase()) || "rqzx".includes(key)) return "answers";
    if ("eEnw ".includes(key)) return "opens";
    return "jk".includes(key) ? "moves" : ",.:)".includes(key) ? "nothing" : undefined;
  };
  const strokes = [...typed.matchAll(/(\|?)(.)/gu)].map(([, pause, text]) => ({
    text,
    gap: pause ? 950 : pace,
    role: roleOf(text),
  }));
  return typed.replaceAll("|", "").slice(shortcutsIn(strokes));
}

const SENTENCES = `Depends, depends, because, Because, bad idea, add more, any of, an option, and so
  back, can be, access, A customer, a lot, A Stripe, I think, just, keep, know, no, never, not, we
  really, ready, read only, dropped, each, either, every, exactly, quite, zero, cfo says, csv, nps
  API keys, APIs, B2B, CRM, e.g. so, bit risky, band, check, when, 30 days, и так, jabs, bank`;

test.each(SENTENCES.split(/, |\n +/))("“%s” is written whole, at any pace", (sentence) => {
  for (const pace of [5, 120, 250]) expect(prose(sentence, pace)).toBe(sentence);
  expect(prose(`${sentence} so`, 550)).toBe(`${sentence} so`);
});

test.each([
  ["bbecause", "because"],
  ["Bbecause", "because"],
  ["b|it is", "it is"],
  ["B|it is", "it is"],
  ["a|b|cheaper", "cheaper"],
  ["bonly", "only"],
  ["bbetter", "better"],
  ["bWe do", "We do"],
  ["c because", "because"],
  ["c it is", "it is"],
  ["a because", "because"],
  ["a |lots", "lots"],
  ["b, so", "so"],
  ["jjjbnOnly", "Only"],
  ["j|Depends", "Depends"],
  ["jDepends", "Depends"],
  ["bnit is", "it is"],
  ["nthe rest", "the rest"],
  ["n30", "30"],
  ["n|a", "a"],
  ["e|other", "other"],
  ["da|ta", "data"],
  [" b", "b"],
])("in “%s”, the prose is “%s”", (typed, written) => {
  for (const pace of [5, 120]) expect(prose(typed, pace)).toBe(written);
});

test.each(["a", "p", "p|b", "ab", "abc", "AC", "jrjrjr", "jajbja", "kkb", "bn", "an", "a ", "jw"])(
  "“%s” is shortcuts",
  (typed) => {
    for (const pace of [5, 120]) expect(prose(typed, pace)).toBe("");
  },
);
