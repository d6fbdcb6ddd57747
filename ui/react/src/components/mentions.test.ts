import { expect, test } from "vitest";
import { splitAtMentions } from "./mentions";

test.each([
  ["Our Q3 revenue is flat.", []],
  ["We launch in Q3.", []],
  ["Ship by Q2, and review in Q4 2027.", []],
  ["Which answer fits Q3 revenue?", []],
  ["Is the question settled? We close the books in Q1.", []],
  ["See Q3.", ["Q3"]],
  ["Small ones, unlike Q2", ["Q2"]],
  ["This conflicts with Q4, in our Q3 plan.", ["Q4"]],
  ["Your Q2 answer says otherwise.", ["Q2"]],
  ["Follows from Q1 and R1.2.", ["Q1", "R1.2"]],
  ["Q1, Q2 and Q3", ["Q1", "Q2", "Q3"]],
  ["Our Q12 limit, and D2.", ["Q12", "D2"]],
])("%s", (text, ids) => {
  expect(splitAtMentions(text).filter((_, at) => at % 2 === 1)).toEqual(ids);
  expect(splitAtMentions(text).join("")).toBe(text);
});
