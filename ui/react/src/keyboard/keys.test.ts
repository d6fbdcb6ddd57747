import { expect, test } from "vitest";
import { chordOf, isPrintable } from "./keys";

const WITH_MODIFIER = { ctrlKey: true, metaKey: true, altKey: false };

test.each([
  ["QWERTY", "Z", "KeyZ", "z"],
  ["AZERTY", "z", "KeyW", "z"],
  ["German", "/", "Digit7", "/"],
  ["German", "-", "Slash", "-"],
  ["Russian", "я", "KeyZ", "z"],
  ["Russian", ".", "Slash", "/"],
  ["Korean", "Process", "KeyK", "k"],
])("%s: %s on %s", (_, key, code, chord) => {
  expect(chordOf({ key, code, ...WITH_MODIFIER })).toBe(chord);
  expect(isPrintable({ key, code, ...WITH_MODIFIER })).toBe(false);
});

test("AltGr writes, and is no command", () => {
  const euro = { key: "€", code: "KeyE", ctrlKey: true, metaKey: false, altKey: true };
  expect([chordOf(euro), isPrintable(euro)]).toEqual([undefined, true]);
});
