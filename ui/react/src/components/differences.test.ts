import { expect, test } from "vitest";
import { differences } from "./differences";

test.each([
  ["Refund within 30 days", "Refund within 14 days", "Refund within [30] days"],
  [
    "Who is counted on a given day?",
    "Who is counted at midnight?",
    "Who is counted [on a given day]?",
  ],
  ["Do not refund shipping", "Do refund shipping", "Do [not ]refund shipping"],
  ["返品は三十日以内です", "返品は当日以内です", /^返品は\[三十日?\]日?以内です$/],
  ["Finance signs it", "Nobody at all", "Finance signs it"],
])("%s", (text, other, marked) => {
  const parts = differences(text, other).map((part) =>
    part.differs ? `[${part.text}]` : part.text,
  );
  expect(parts.join("")).toMatch(marked);
});
