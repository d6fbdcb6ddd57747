import { expect, test } from "vitest";
import { picksIn } from "./letters";

function read(text: string, allowsSeveral: boolean): [letters: string, words: string] {
  const choices = [..."ABCD"].map((letter) => ({ letter }));
  const { picked, words } = picksIn(text, choices, allowsSeveral);
  return [picked.map(({ letter }) => letter).join(""), words];
}

test.each([
  ["b", "B", ""],
  [" B ", "B", ""],
  ["b -", "B", ""],
  ["b - net of tax: 5 - 7", "B", "net of tax: 5 - 7"],
  ["b: one\ntwo", "B", "one\ntwo"],
  ["B — as the file has it", "B", "as the file has it"],
  ["ｂ：税抜き", "B", "税抜き"],
])("“%s” picks %s", (text, letters, note) => {
  for (const allowsSeveral of [false, true])
    expect(read(text, allowsSeveral)).toEqual([letters, note]);
});

test.each([
  ["a, c", "AC", ""],
  ["c a", "AC", ""],
  ["ab", "AB", ""],
  ["a,", "A", ""],
  ["a+d - both", "AD", "both"],
])("“%s” picks %s only where several may be picked", (text, letters, note) => {
  expect(read(text, true)).toEqual([letters, note]);
  expect(read(text, false)).toEqual(["", text]);
});

test.each(
  "ja|ja, klar|5|b or c|a month|e|bad|da|aa|a/b|b-2|a:b|b.|, a|: a|- a|и|note: b|".split("|"),
)("“%s” is the person's own words", (text) => {
  for (const allowsSeveral of [false, true]) expect(read(text, allowsSeveral)).toEqual(["", text]);
});
