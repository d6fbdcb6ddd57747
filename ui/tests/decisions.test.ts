import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  bar,
  button,
  card,
  field,
  focusIsIn,
  fromMenu,
  gone,
  goTo,
  keys,
  leave,
  main,
  messages,
  openTab,
  part,
  pick,
  press,
  search,
  see,
  seeNo,
  until,
} from "./support/person";
import { DECISIONS } from "./support/samples";
import { Sandbox } from "./support/sandbox";

test("settling both sides as written is challenged, and a key picks which holds", async () => {
  const sandbox = Sandbox.withSamples();
  await launch(sandbox, "support-routing");
  await until(part("article", "Which of these holds?"));
  await keys("{ArrowDown}{ArrowRight}r{Enter}");
  await see(bar, "both were settled as written");
  await press("Pick which holds");
  await focusIsIn(part("article", "Which of these holds?"));
  await keys("neither{Enter}");
  await see(main, "Only A or B fits here");
  await keys("{Control>}a{/Control}a{Enter}");
  await see(messages, "D1 holds");
  await focusIsIn(card("Q2"));
  expect(sandbox.question("support-routing/context/clarifications.md", "Q2").open).toBe(true);
  await openTab("Decisions");
  await until(card("D2"));
  await goTo("D2");
  await see(card("D2"), "It must agree with D1");
});

test("words on a decision settle nothing, and are sent back as an objection", async () => {
  const sandbox = Sandbox.withSamples();
  const before = sandbox.read(DECISIONS);
  await launch(sandbox, "support-routing");
  await goTo("D1");
  await keys("really too soon");
  await see(field("D1"), "really too soon");
  expect(sandbox.read(DECISIONS)).toBe(before);
  await keys("{Enter}");
  await see(card("D1"), "Sent back");

  await fromMenu("D3", "Mark for review");
  await see(card("D3"), "Needs review");
});

test("a decision's words outlast a tab, a crash and a stale rewrite", async () => {
  const sandbox = Sandbox.withSamples();
  const stale = sandbox.read(DECISIONS);
  const crash = await launch(sandbox, "support-routing");
  const words = part("textbox", "Decision");
  await goTo("D1");
  await press("Edit the words");
  await keys(" By");
  sandbox.rewrite(DECISIONS, "D1: Reply within the hour", "D7: First reply");
  await focusIsIn(part("textbox", "Decision", card("D7")));
  await keys(" noon.");
  await openTab("Questions");
  await openTab("Decisions");
  await see(words, ". By noon.");
  await expect.poll(() => sandbox.journals()).toContain("By noon.");
  crash();

  await launch(sandbox, "support-routing");
  await see(words, ". By noon.");
  await press("Save", card("D7"));
  await until(button("Needs review 1"));
  const settled = sandbox.read(DECISIONS).replace("D7: First reply", "D1: Reply within the hour");

  sandbox.write(DECISIONS, stale);
  await see(part("status", undefined, card("D1")), "By noon.");
  await press("Restore");
  await seeNo(card("D1"), "A rewrite undid");
  expect(sandbox.read(DECISIONS)).toBe(settled);
});

test("undo opens a settled decision again", async () => {
  const sandbox = Sandbox.withSamples();
  const undecided = sandbox.read(DECISIONS);
  await launch(sandbox, "support-routing");
  await goTo("D1");
  await press("Edit the words");
  await keys(" Decided.");
  await keys("{Enter}");
  await gone(part("textbox", "Decision"));
  expect(sandbox.read(DECISIONS)).toContain("Decided.");
  await press("Undo");
  await expect.poll(() => sandbox.read(DECISIONS)).toBe(undecided);
});

test("verdicts lapse, and decisions notice a changed answer", async () => {
  await launch(Sandbox.withSamples(), ".");
  await press("warehouse-returns");
  await press("Needs attention");
  await until(button("Q6", card("Q2")));
  await see(card("Q6"), "Contradictory");
  await pick("Q2", "B");
  await press("All");
  await search("refund");
  await seeNo(card("Q6"), "Contradictory");

  await leave();
  await press("support-routing");
  await fromMenu("D2", "Go to Q2");
  await focusIsIn(card("Q2"));
  await pick("Q2", "C");
  await openTab("Decisions");
  await see(card("D2"), "The answer has changed since");
  await seeNo(card("D1"), "has changed");
});
