// Few controls, one name for each thing, and counts that agree.

import { getAllByRole, queryAllByRole } from "@testing-library/dom";
import { expect, onTestFinished, test, vi } from "vitest";
import { launch } from "./support/app";
import {
  askSomeone,
  bar,
  button,
  card,
  dialog,
  field,
  focusIsIn,
  fromMenu,
  keys,
  leave,
  main,
  messages,
  page,
  part,
  press,
  see,
  seeNo,
  undo,
  until,
  write,
} from "./support/person";
import { BILLING, KITES, KITES_FILE, question } from "./support/samples";
import { Sandbox } from "./support/sandbox";

test("only the active card has a field and controls, and those are three", async () => {
  await launch(Sandbox.withSamples(), "subscription-billing");
  const list = part("list", "Questions")();
  expect(getAllByRole(list, "textbox")).toEqual([field("Q1")()]);
  const controls = (id: string) =>
    queryAllByRole(card(id)().querySelector("article") ?? list, "button");
  expect([controls("Q1").length, controls("Q2").length]).toEqual([3, 0]);
  await seeNo(main, "Other (please specify)");

  await fromMenu("Q1", "Not applicable");
  await see(card("Q1"), "not an answer");
  await fromMenu("Q1", "Remove the answer");
  await seeNo(card("Q1"), "Saved");
  await focusIsIn(field("Q1"));
});

test("the bar and the filters count alike", async () => {
  await launch(Sandbox.withSamples(), "subscription-billing");
  await keys("a{Enter}");
  await askSomeone("Q2", "Finance");
  await see(bar, "24 questions are open, and 4 must be answered.");
  await until(button("Open 24"));
  await until(button("Must answer 4"));
});

test("a message goes when the person goes on, or by itself", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await launch(new Sandbox({ [KITES_FILE]: KITES }), "kites");
  await undo();
  await see(messages, "There is nothing to undo.");
  await keys("{ArrowDown}");
  expect(messages().textContent).toBe("");
  await undo();
  await see(messages, "There is nothing to undo.");
  await vi.advanceTimersByTimeAsync(10_000);
  expect(messages().textContent).toBe("");
});

test("an answered question is no longer new, and no non-answer is offered again", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  await launch(sandbox, "kites");
  await write("Q1", "n/a");
  await see(card("Q1"), "not an answer");
  const again = question("Q3: Sail, again", "Which sail?", ["Silk", "Other (please specify)"]);
  sandbox.write(KITES_FILE, sandbox.read(KITES_FILE) + again);
  await see(main, "1 question is new or changed");
  await write("Q3", "b");
  await see(card("Q3"), "Still needs your words");
  await seeNo(main, "new or changed");
  await seeNo(main, "answered this");
});

test("the narrower scopes are choices", async () => {
  await launch(Sandbox.withSamples(), "company-operations");
  await see(bar, "Pick a narrower scope");
  await press("Purchase approvals");
  await see(dialog, "start again with this narrower scope");
  await see(dialog, "who signs for what");
  await seeNo(dialog, "Desk planning");
});

test("no screen has a word of the code, or of another workflow", async () => {
  const strange = /skill|\bmend|may belong|found in (the )?file|R\d+\.\d|question_count|watching/i;
  const sandbox = Sandbox.withSamples({ "broken/clarifications.json": "{ [" });
  sandbox.rewrite(BILLING, "question_count: 25", "question_count: 26");
  await launch(sandbox, ".");
  await see(main, "broken");
  for (const name of ["subscription-billing", "support-routing", "warehouse-returns", "broken"]) {
    expect(page().textContent).not.toMatch(strange);
    await press(name);
    await until(bar);
    expect(page().textContent).not.toMatch(strange);
    await leave();
  }
});
