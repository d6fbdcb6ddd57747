import { expect, test } from "vitest";
import { meaningOf } from "./keys";

test.each([
  ["QWERTY", "B", "KeyB", true, "b"],
  ["AZERTY", "a", "KeyQ", false, "a"],
  ["Dvorak", "j", "KeyC", false, "j"],
  ["German", "/", "Digit7", true, "/"],
  ["German", "-", "Slash", false, "-"],
  ["Russian", "о", "KeyJ", false, "j"],
  ["Russian", ".", "Slash", false, "/"],
  ["Russian", ",", "Slash", true, "?"],
  ["Korean", "Process", "KeyN", false, "n"],
  ["any", "Enter", "NumpadEnter", false, "enter"],
])("%s: %s on %s", (_, key, code, shiftKey, meaning) => {
  expect(meaningOf({ key, code, shiftKey })).toBe(meaning);
});
