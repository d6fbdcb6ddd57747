import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  askSomeone,
  bar,
  button,
  card,
  dialog,
  focusIsIn,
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
  see,
  texts,
  topBar,
  until,
  write,
} from "./support/person";
import { DEALS, DEALS_FILE, KITES, KITES_FILE } from "./support/samples";
import { agent, Sandbox } from "./support/sandbox";

test("fresh questions reach a waiting agent as decisions, with no other command", async () => {
  const sandbox = new Sandbox({ [DEALS_FILE]: DEALS });
  sandbox.setAgent(agent());
  const waiter = sandbox.start("clarify", ["wait", "deals", "--sent", "--json"]);
  await launch(sandbox, "deals");
  await see(bar, "Agent waiting");
  await write("Q1", "Depends on the deal size");
  await pick("Q2", "B");
  await write("Q3", "Small ones, unlike Q2");

  await press("Review my answers");
  const contradiction = part("article", "Which of these holds?");
  await see(contradiction, "Any size");
  await see(contradiction, "Small ones");
  await press("Q3 holds");
  await see(messages, "Answer Q2 again");
  await focusIsIn(card("Q2"));
  await pick("Q2", "A");
  await see(card("Q2"), "Saved");
  await goTo("Q3");
  await keys("a{Escape}");
  await see(topBar, "3 of 3");

  await press("Ask follow-up questions");
  await pick("R1.1", "B");
  await press("Write decisions");
  await see(messages, "The assistant wrote 4 decisions");
  await openTab("Decisions");
  await see(main, "Ten percent");
  await see(bar, "3 decisions to read");
  expect(waiter.exitCode).toBeNull();

  await press("Send", bar);
  await press("Send", dialog);
  expect(await json(waiter.stdout)).toMatchObject({ action: "generate_skill" });
  await see(bar, "The agent has your decisions");
  expect(bar().dataset.tone).toBe("good");
});

test("the first change holds any agent, until Enter sends and leads to the next project", async () => {
  const sandbox = new Sandbox({ [DEALS_FILE]: DEALS, [KITES_FILE]: KITES });
  await launch(sandbox, ".");
  await press("deals");
  await focusIsIn(card("Q1"));
  await keys("a{Enter}b{Enter}");
  await see(topBar, "2 of 3");
  expect(sandbox.blockers("deals")).toEqual(["person_answering"]);

  await keys("x{Enter}");
  await see(dialog, "Not applicable");
  await see(dialog, "Your answers · 2");
  await keys("{Enter}");
  await until(button("Next: kites", bar));
  await gone(dialog);
  expect(sandbox.blockers("deals", "--sent")).toEqual([]);
  await keys("{Enter}");
  await until(part("heading", "kites", topBar));

  await leave();
  await press("deals");
  await see(bar, "Agent working");
  await press("Take back");
  await see(messages, "had already gone on");
  expect(sandbox.blockers("deals")).toEqual(["person_answering"]);
});

test("Enter after the last question presses the bar's main button", async () => {
  await launch(new Sandbox({ [DEALS_FILE]: DEALS }), "deals");
  await keys("a{Enter}b{Enter}a{Escape}");
  await see(topBar, "3 of 3");
  expect(texts("[aria-label='Next step'] button")).toEqual(["Send", "Review my answers"]);
  await keys("{Enter}");
  await see(dialog, "Your answers · 3");
  await press("Not yet");

  await goTo("Q1");
  await keys("q{Enter}");
  await see(dialog, "You could not answer");
  await see(bar, "the agent is asked about what you could not answer");
});

test("leaving with unsent answers asks", async () => {
  const sandbox = new Sandbox({ [DEALS_FILE]: DEALS });
  await launch(sandbox, "deals");
  await pick("Q1", "A");
  await pick("Q2", "B");
  await askSomeone("Q3", "Finance");
  await see(bar, "A colleague's turn");

  await press("Inbox");
  await see(dialog, "Send before you leave?");
  await see(dialog, "Finance");
  await press("Stay");
  await press("Inbox");
  await press("Send", dialog);
  await until(part("heading", "Inbox"));
  expect(sandbox.blockers("deals", "--sent")).toEqual([]);
});

test("words that run on after the last answer send nothing", async () => {
  const sandbox = new Sandbox({ [KITES_FILE]: KITES });
  await launch(sandbox, "kites");
  await keys("a{Enter}b{Enter}");
  await see(dialog, "Your answers · 2");
  await keys("and a long one{Enter}");
  await see(dialog, "part of no answer");
  expect(sandbox.blockers("kites")).toEqual(["person_answering"]);
  await keys("{Enter}");
  await gone(dialog);
  expect(sandbox.blockers("kites", "--sent")).toEqual([]);
});

test("a guard that the agent lowers goes back to the person, with the difference", async () => {
  const sandbox = new Sandbox({ [DEALS_FILE]: DEALS });
  await launch(sandbox, "deals");
  await pick("Q2", "A");
  await pick("Q3", "A");
  await see(topBar, "2 of 3");
  sandbox.write(DEALS_FILE, sandbox.read(DEALS_FILE).replace("[Q1]", "[]"));
  await see(main, "It had to be answered, and no longer has to.");
  await press("Send", bar);
  await see(dialog, "no longer has to");
  await press("Send", dialog);
  await gone(dialog);
  expect(sandbox.blockers("deals", "--sent")).toEqual([]);
});

test("approving a plan does not send the answers that the agent filled in", async () => {
  const mission = "job/.mission/mission.md";
  const sandbox = new Sandbox({
    [mission]:
      "---\nstatus: clarifying\n---\n## INTENT\nKites\n\n## NEED_CLARIFICATION\n1. Which sail?\n   **Answer:** Lead\n",
    "job/.mission/plan.json": '{"intent": "Kites", "scope": ["a.rs", "b.rs"], "plan": ["Cut it"]}',
  });
  await launch(sandbox, "job");
  await press("Approve plan");
  await press("Send", bar);
  await see(dialog, "Outside Clarify: Lead");
  expect(sandbox.blockers("job", "--sent")).toContain("not_sent");
});
