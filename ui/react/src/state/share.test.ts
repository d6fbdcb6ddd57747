import { expect, test } from "vitest";
import { share } from "./share";

test("unchanged parts keep their identity, and changed ones are the new ones", () => {
  const previous = { same: { a: [1, 2] }, changed: { b: 1 }, shorter: [1, 2] };
  const next = share(previous, { same: { a: [1, 2] }, changed: { b: 2 }, shorter: [1] });
  expect(next).toEqual({ same: { a: [1, 2] }, changed: { b: 2 }, shorter: [1] });
  expect(next.same).toBe(previous.same);
  expect(share(previous, structuredClone(previous))).toBe(previous);
});
