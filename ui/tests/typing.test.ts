// What is typed on a card means one thing. `tests/window/typing.rs` has the same with real keys.

import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { NON_ANSWERS } from "../bindings/index";
import { launch } from "./support/app";
import {
  button,
  card,
  click,
  field,
  focusIsIn,
  goTo,
  keys,
  main,
  messages,
  part,
  pick,
  press,
  reading,
  see,
  seeNo,
  topBar,
  undo,
  until,
  write,
} from "./support/person";
import { KITES, question, stage } from "./support/samples";
import { Sandbox } from "./support/sandbox";

const FILE = "clarifications.md";
const REASON = "Most shops do.";
const SHOP = [
  question(
    "Q1: Refunds",
    "How long may a refund take?",
    ["A week", "A month", "A year", "Other (please specify)"],
    `**Recommendation:** B — ${REASON}\n\n`,
  ),
  question("Q2: Payment", "Which ways to pay? Select all that apply.", ["Card", "Cash", "Bill"]),
  question("Q3: Name", "What is the shop called?", []),
  question("Q4: Owner", "Who owns it?", ["Sales", "Finance"]).replace(":**", ":** A — for now"),
  question("Q5: Hours", "When is it open?", ["Days", "Nights"]),
].join("");

async function shop(): Promise<Sandbox> {
  const sandbox = new Sandbox({ [FILE]: SHOP });
  await launch(sandbox, ".");
  await focusIsIn(field("Q1"));
  return sandbox;
}

async function seeSlots(sandbox: Sandbox, ...slots: string[]): Promise<void> {
  const found = () => sandbox.read(FILE).match(/(?<=^\*\*Answer:\*\*).*/gm) ?? [];
  await expect.poll(() => found().map((slot) => slot.trim())).toEqual(slots);
}

function lit(id: string): string[] {
  return [...card(id)().querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
}

/** The text that a reading promises, given what was typed. */
function promised(says: string, typed: string): string {
  if (says === "Your own words") return typed.trim();
  if (says === "The recommendation") return REASON;
  if (says.endsWith("with a note")) return typed.replace(/^.*?(\s+-|:)\s+/s, "").trim();
  return Object.values(NON_ANSWERS).find((words) => words === says) ?? "";
}

const PIECES = [
  ..."abcABrqzxyjkwn5?/,.é и税",
  " - ",
  ": ",
  ", ",
  "\n",
  "or",
  "ja",
  "bad",
  "### Q9:",
];
const typists = fc.record({
  id: fc.constantFrom("Q1", "Q2", "Q3", "Q4"),
  pieces: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }),
  start: fc.constantFrom("", "", "b - ", "a, c: "),
  gaps: fc.array(fc.constantFrom(0, 30, 300, 700, 5000), { minLength: 1, maxLength: 5 }),
  leaving: fc.constantFrom("{Enter}", "{ArrowDown}", "{ArrowUp}", "{Escape}", "{Tab}"),
});

test("any text, at any pace, changes only its own question, and as previewed", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const sandbox = await shop();
  const others = (id: string): string[] =>
    sandbox
      .read(FILE)
      .split(/^(?=### Q[1-5]: )/m)
      .filter((part) => !part.startsWith(`### ${id}:`));
  const holds = fc.asyncProperty(typists, async ({ id, start, pieces, gaps, leaving }) => {
    await goTo("Q5");
    await goTo(id);
    const [typed, file, rest] = [start + pieces.join(""), sandbox.read(FILE), others(id)];
    const before = sandbox.question(FILE, id).answer;
    for (const [at, key] of [...typed].entries()) {
      await keys(key === "\n" ? "{Shift>}{Enter}{/Shift}" : key);
      await vi.advanceTimersByTimeAsync(gaps[at % gaps.length] ?? 0);
    }
    expect(field(id)()).toHaveProperty("value", typed);
    expect(sandbox.read(FILE), "nothing is saved before it is left").toBe(file);
    const [says, choices] = [reading(id)().textContent, lit(id)];

    await keys(leaving);
    await until(() => expect(card(id)().textContent).not.toMatch(/Saving…|Not saved yet/));
    const { answer } = sandbox.question(FILE, id);
    // A file may put the letter of its "Other" before the person's own words.
    const picked = answer?.choices.filter((letter) => letter !== "D") ?? [];
    const saved = { choices: picked, text: answer?.text ?? "" };
    const text = promised(says, typed);
    if (says === "") expect(answer).toEqual(before);
    else expect(saved, card(id)().textContent).toEqual({ choices, text });
    expect(others(id)).toEqual(rest);
  });
  const { CLARIFY_SEED = 1, CLARIFY_TYPISTS = 40 } = process.env;
  await fc.assert(holds, {
    seed: Number(CLARIFY_SEED),
    numRuns: Number(CLARIFY_TYPISTS),
    endOnFailure: true,
  });
}, 600_000);

test("the card says how the text is read, before it is saved", async () => {
  const sandbox = await shop();
  for (const [typed, says, letters] of [
    ["c", "Choice C", ["C"]],
    ["c - if paid", "Choice C, with a note", ["C"]],
    ["c or a", "Your own words", []],
    ["r", "The recommendation", ["B"]],
    ["r - no", "Your own words", []],
    ["y", "Your own words", []],
    ["q", "I don't understand.", []],
    ["z", "None of these fit.", []],
    ["x", "Not applicable.", []],
    ["d", "“Other”, which still needs your words", []],
  ] as const) {
    await keys(`{Control>}a{/Control}${typed}`);
    expect([reading("Q1")().textContent, lit("Q1")], typed).toEqual([says, letters]);
  }
  await keys("{Backspace}{ArrowDown}{ArrowUp}");
  await seeNo(card("Q1"), "Saving…");
  expect([field("Q1")().textContent, sandbox.read(FILE)]).toEqual(["", SHOP]);
});

test("a letter that a choice has is that choice", async () => {
  const many = question(
    "Q1: Floor",
    "Which?",
    [..."abcdefghijklmnopqrs"].map((each) => `No. ${each}`),
  );
  const sandbox = new Sandbox({ [FILE]: many.replace("**Ans", "**Recommendation:** A\n\n**Ans") });
  await launch(sandbox, ".");
  await keys("r{Escape}");
  await seeSlots(sandbox, "R");
});

test("→ takes the recommendation and goes on, but only in an empty field", async () => {
  const sandbox = await shop();
  await keys("a{ArrowRight}");
  expect(reading("Q1")().textContent).toBe("Choice A");
  await keys("{Backspace}{ArrowRight}{ArrowRight}");
  await focusIsIn(field("Q2"));
  await seeSlots(sandbox, `B — ${REASON}`, "", "", "A — for now", "");
  expect(sandbox.question(FILE, "Q1").answer?.source).toBe("accepted");
});

test("a click picks at once, and the words around it are its note", async () => {
  const sandbox = await shop();
  await pick("Q1", "A");
  await seeSlots(sandbox, "A", "", "", "A — for now", "");
  await keys("b is too long{Enter}both work");
  await pick("Q2", "A");
  await pick("Q2", "C");
  await until(part("checkbox", /Card/, card("Q2")));
  await seeSlots(sandbox, "A — b is too long", "A, C — both work", "", "A — for now", "");
});

test.each([
  ["typed", () => goTo("Q4").then(() => keys("b{Enter}"))],
  ["clicked", () => pick("Q4", "B")],
])("a note is offered, and does not follow a choice that is %s", async (_, change) => {
  const sandbox = await shop();
  await change();
  await seeSlots(sandbox, "", "", "", "B", "");
  await see(card("Q4"), "for now");
  await press("Keep them", card("Q4"));
  await seeSlots(sandbox, "", "", "", "B — for now", "");
  await seeNo(card("Q4"), "Your earlier words");

  await write("Q4", "a");
  await undo();
  await see(field("Q4"), "B - for now");
  await goTo("Q5");
  expect(button("Q4", card("Q4"))().ariaExpanded, "nothing is left to offer").toBe("false");
});

test("an agent's lines below an answer stay with a new choice, and go when they are edited", async () => {
  const noted = KITES.replaceAll(":**\n", ":** A\nNoted by the agent.\n");
  const sandbox = new Sandbox({ [FILE]: noted });
  await launch(sandbox, ".");
  await write("Q1", "b");
  await see(card("Q1"), "Saved · Dana");
  await write("Q2", "{ArrowRight}{Control>}a{/Control}a - mine");
  await see(card("Q2"), "Saved · Dana");
  expect(sandbox.read(FILE).match(/Noted by the agent/g)).toHaveLength(1);
  expect(sandbox.question(FILE, "Q2").answer?.text).toBe("mine");
});

test("a typed letter follows its choice through a rewrite", async () => {
  const sandbox = await shop();
  await keys("a - soon");
  sandbox.rewrite(FILE, "A. A week\nB. A month\nC. A year", "A. A year\nB. A month\nC. A week");
  await see(field("Q1"), "C - soon");
  await keys("er{Enter}");
  await seeSlots(sandbox, "C — sooner", "", "", "A — for now", "");
});

test("R saves the recommendation that was shown, whatever a rewrite recommends", async () => {
  const sandbox = await shop();
  await keys("r");
  sandbox.rewrite(FILE, "**Recommendation:** B", "**Recommendation:** C");
  await see(card("Q1"), "Why C");
  await keys("{Enter}");
  await seeSlots(sandbox, "B", "", "", "A — for now", "");
});

test("a key that is pressed outside the field goes into it", async () => {
  const sandbox = await shop();
  await click(part("heading", undefined, topBar));
  await keys("? no{Enter}");
  await seeSlots(sandbox, "? no", "", "", "A — for now", "");
});

test("undo takes back what was typed, and follows into the last file", async () => {
  const [one, two] = ["aidlc-docs/one.md", "aidlc-docs/two.md"];
  const sandbox = new Sandbox({ [one]: stage("Sails"), [two]: stage("Tails") });
  await launch(sandbox, ".");
  await keys("b{Enter}");
  await see(main, "colour for Tails");
  await expect.poll(() => sandbox.read(one)).toContain("[Answer]: B — Blue\n");
  await keys("a");
  await undo();
  await see(messages, "was undone");
  await undo();
  await see(part("list", "Questions"), "colour for Sails");
  expect([sandbox.read(one), sandbox.read(two)]).toEqual([stage("Sails"), stage("Tails")]);
});
