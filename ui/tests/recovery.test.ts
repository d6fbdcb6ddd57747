import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  bar,
  card,
  field,
  gone,
  keys,
  losses,
  main,
  part,
  pick,
  press,
  see,
  seeNo,
  topBar,
  undo,
  write,
} from "./support/person";
import { BILLING, KITES, KITES_FILE } from "./support/samples";
import { Sandbox } from "./support/sandbox";

test("one click restores what a stale rewrite dropped", async () => {
  const sandbox = Sandbox.withSamples();
  const stale = sandbox.read(BILLING);
  await launch(sandbox, "subscription-billing");
  await pick("Q1", "A");
  await pick("Q2", "B");
  await keys("From January");
  await pick("Q3", "C");
  await see(topBar, "3 of 25");

  // The stale copy comes back with two numbers swapped, and two choices too.
  const swapped = stale
    .replace(/### Q([12]):/g, (_, number) => `### Q${3 - number}:`)
    .replace("A. Everyone who was", "C. Everyone who was")
    .replace("C. Only people who", "A. Only people who");
  sandbox.write(BILLING, swapped);
  await see(bar, "3 of your answers were dropped");
  expect(sandbox.check("subscription-billing").action).toBe("restore_answers");

  await press("Restore", bar);
  await gone(losses);
  expect(sandbox.read(BILLING).match(/(?<=^\*\*Answer:\*\* ).*/gm)).toEqual([
    "A",
    "B — From January",
    "A",
  ]);
});

test("a rewrite while the app was closed shows conflicts and unmatched answers", async () => {
  const sandbox = Sandbox.withSamples();
  sandbox.clarify("answer", BILLING, "Q1", "--choice", "A");
  sandbox.clarify("answer", BILLING, "Q2", "--choice", "B");
  sandbox.rewrite(BILLING, "**Answer:** A", "**Answer:** C");
  sandbox.rewrite(BILLING, "**Answer:** B", "**Answer:**");
  sandbox.rewrite(BILLING, "When a list price goes up", "When a list price rises");

  await launch(sandbox, "subscription-billing");
  await see(losses, "Anyone with a paid plan");
  await see(losses, "Paid accounts and running trials");
  await press("Keep mine", losses);
  await see(card("Q1"), "Saved · Dana");
  await press("Put it there", losses);
  await gone(losses);
  expect(sandbox.question(BILLING, "Q1").answer?.choices).toEqual(["A"]);
  expect(sandbox.question(BILLING, "Q2").answer?.choices).toEqual(["B"]);
});

test("text that could not be saved survives a crash", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  sandbox.setMode(KITES_FILE, 0o444);
  const crash = await launch(sandbox, "kites");
  await keys("Half a thou");
  await expect.poll(() => sandbox.journals()).toContain("Half a thou");
  crash();

  sandbox.setMode(KITES_FILE, 0o644);
  await launch(sandbox, "kites");
  await see(field("Q1"), "Half a thou");
  await press("Save it");
  await see(card("Q1"), "Saved · Dana");
  expect(sandbox.read(KITES_FILE)).toContain("**Answer:** Half a thou\n");
});

test("without a journal the answer is not kept, and the text stays", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES, "../data": "a file in the folder's place" });
  await launch(sandbox, "kites");
  await write("Q1", "Careful words");
  await see(card("Q1"), "It was not kept");
  expect(field("Q1")().textContent).toBe("Careful words");
  expect(sandbox.read(KITES_FILE)).toBe(KITES);

  rmSync(sandbox.path("../data"));
  await press("Try again", card("Q1"));
  await see(card("Q1"), "Saved · Dana");
});

test("a question that is reworded mid-sentence keeps its field", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  await launch(sandbox, "kites");
  const questions = part("list", "Questions");
  await keys("Anything");
  sandbox.rewrite(KITES_FILE, "Which sail?", "Which sail is best?");
  await see(questions, "Which sail is best?");

  await keys(" that flies");
  await see(questions, "The agent changed this question");
  expect(document.activeElement).toHaveProperty("value", "Anything that flies");
  await press("Use it for the new Q1");
  await expect.poll(() => sandbox.read(KITES_FILE)).toContain("**Answer:** Anything that flies\n");
  await seeNo(questions, "The agent changed this question");
});

test("a dismissed answer comes back with undo, and is offered on its likeliest question", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  sandbox.clarify("answer", KITES_FILE, "Q1", "--choice", "B", "--text", "It lasts");
  sandbox.write(KITES_FILE, KITES.replace("Which sail?", "Which sail is best?"));
  await launch(sandbox, "kites");

  await press("Dismiss");
  await gone(losses);
  await undo();
  await see(card("Q1"), "It lasts");
  await press("Use it here");
  await see(card("Q1"), "Saved · Dana");
  expect(sandbox.read(KITES_FILE)).toContain("**Answer:** B — It lasts\n");
});

test("dismissing unsaved text is undone before any answer", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  await launch(sandbox, "kites");
  await pick("Q1", "A");
  await keys("{Enter}Nev");
  sandbox.rewrite(KITES_FILE, "Which tail?", "Which tail is best?");
  await see(main, "Which tail is best?");
  await keys("er");
  await press("Review unsaved text");
  await press("Dismiss");
  await gone(losses);

  await undo();
  await see(losses, "Never");
  expect(sandbox.question(KITES_FILE, "Q1").open).toBe(false);
});

test("AI-DLC answers that a Markdown fixer deletes come back", async () => {
  const file = "library-kiosk/aidlc-docs/inception/requirement-questions.md";
  const sandbox = Sandbox.withSamples();
  sandbox.rewrite(file, "[Answer]:\n", "[Answer]: B\n");
  await launch(sandbox, file);
  await pick("Q2", "A");
  await pick("Q2", "C");
  await expect
    .poll(() => sandbox.read(file))
    .toContain("[Answer]: B, C — Returning; Paying fines\n");

  sandbox.rewrite(file, "[Answer]: B\n", "");
  await see(bar, "1 of your answers was dropped");
  await press("Restore", bar);
  await see(card("Q1"), "With a code from the library's app");
  expect(sandbox.read(file)).toContain(
    "tag)\n\n[Answer]: B — With a code from the library's app\n",
  );
});
