import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  bar,
  button,
  card,
  dialog,
  fill,
  focusIsIn,
  fromMenu,
  goTo,
  job,
  keys,
  main,
  messages,
  openTab,
  part,
  pick,
  press,
  search,
  see,
  seeNo,
  topBar,
  undo,
  until,
  write,
} from "./support/person";
import { BILLING, DEALS, DEALS_FILE, KITES, KITES_FILE, question } from "./support/samples";
import { agent, Sandbox } from "./support/sandbox";

const GIFT_CARDS = question("Q26: Gift cards", "May a plan be paid by gift card?", ["Yes", "No"]);

test("answers, autofills, follows a rewrite and shows a guard", async () => {
  const sandbox = Sandbox.withSamples();
  const before = sandbox.read(BILLING);
  await launch(sandbox, "subscription-billing");

  await pick("Q1", "B");
  await see(card("Q1"), "Saved · Dana");
  expect(sandbox.read(BILLING)).toBe(before.replace("**Answer:**", "**Answer:** B"));

  await press("Autofill");
  await see(dialog, "Everyone who accepted the invitation");
  expect(sandbox.question(BILLING, "Q3").open, "the preview writes nothing").toBe(true);
  await press("Fill 20 questions", dialog);
  await see(topBar, "21 of 25");
  expect(sandbox.question(BILLING, "Q3").answer?.source).toBe("autofilled");

  sandbox.rewrite(BILLING, "### Q2:", `${GIFT_CARDS}### Q2:`);
  await see(card("Q26"), "Gift cards");
  await see(card("Q26"), "New");

  sandbox.rewrite(BILLING, "sections: 5", "sections: 5\nscope_recommendation: true");
  await see(main, "The agent finds the scope too broad");
  await see(bar, "Pick a narrower scope, or keep this one.");
  await press("Keep this scope");
  await seeNo(main, "too broad");
  expect(sandbox.check("subscription-billing").guards.scope_recommendation).toBe("off");
});

test("an autofill is undone and redone whole, and its answers can be confirmed", async () => {
  const sandbox = Sandbox.withSamples();
  const before = sandbox.read(BILLING);
  await launch(sandbox, "subscription-billing");
  await press("Autofill");
  await press("Fill 20", dialog);
  await see(topBar, "20 of 25");

  await undo();
  await see(messages, "20 questions was undone");
  expect(sandbox.read(BILLING)).toBe(before);
  await keys("{Control>}{Shift>}z{/Shift}{/Control}");
  await see(card("Q3"), "autofilled");

  await focusIsIn(card("Q3"));
  await keys("{ArrowRight}");
  await see(card("Q3"), "Saved · accepted");
  await until(button("Autofilled 19"));
});

test("ids are links, and search and filters narrow the list", async () => {
  await launch(Sandbox.withSamples(), "subscription-billing");
  const shown = () => part("list", "Questions")().children.length;

  await press("Must answer");
  expect(shown()).toBe(5);
  await press("All");
  await search("overdue{Enter}");
  await focusIsIn(card("Q12"));
  expect(shown()).toBe(1);
  await press("Q11", card("Q12"));
  await focusIsIn(card("Q11"));
});

test("one letter confirms an answer that was found, or uses an earlier one again", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  await launch(sandbox, "kites");
  await focusIsIn(card("Q1"));
  const again = question("Q3: Sail, once more", "Which sail?", ["Silk", "Nylon"]);
  sandbox.write(KITES_FILE, KITES.replace(":**", ":** B") + again);
  await see(card("Q1"), "answered outside Clarify");
  await keys("y{Escape}");
  await see(card("Q1"), "Saved · Dana");
  await goTo("Q3");
  await see(card("Q3"), "Dana answered this on");
  await keys("y{Escape}");
  await expect.poll(() => sandbox.read(KITES_FILE)).toMatch(/:\*\* B\n+$/);
});

test("a question is explained, and the agent's own error stays in view", async () => {
  const sandbox = new Sandbox({ [DEALS_FILE]: DEALS });
  sandbox.setAgent(agent());
  await launch(sandbox, "deals");
  await write("Q1", "What is a discount?");
  await see(card("Q1"), "not an answer");
  await fromMenu("Q1", "Explain it");
  await see(card("Q1"), "You asked: What is a discount?");
  await fill(part("textbox", "Your own question about Q1"), "Who pays?{Enter}");
  await see(card("Q1"), "You asked: Who pays?");

  await pick("Q2", "A");
  sandbox.setAgent("sh -c 'echo Invalid API key; exit 1'");
  await press("Review my answers");
  await see(job, "Invalid API key");
  await openTab("History");
  await see(job, "Invalid API key");
});
