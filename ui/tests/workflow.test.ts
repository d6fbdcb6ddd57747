import { expect, test } from "vitest";
import { launch } from "./support/app";
import {
  bar,
  button,
  card,
  dialog,
  focusIsIn,
  goTo,
  job,
  keys,
  main,
  messages,
  openTab,
  part,
  press,
  see,
  topBar,
  until,
  write,
} from "./support/person";
import { BILLING, DECISIONS, MISSION, PLAN } from "./support/samples";
import { agent, Sandbox } from "./support/sandbox";

/** The bar has the button for the stage that `clarify check` names. */
function agreeing(sandbox: Sandbox, project: string) {
  return async (label: string, named: string): Promise<void> => {
    await until(button(label, bar));
    expect(sandbox.check(project).stage).toBe(named);
  };
}

test("a project goes from questions to ready", async () => {
  const sandbox = Sandbox.withSamples();
  await launch(sandbox, "subscription-billing");
  const agree = agreeing(sandbox, "subscription-billing");
  await agree("Show me", "questions");

  await press("Must answer");
  await goTo("Q1");
  await keys("a{Enter}b{Enter}a{Enter}");
  await keys("Depends{Enter}c{Enter}");
  await see(topBar, "5 of 25");
  await press("All");
  await press("Autofill");
  await press("Fill 20", dialog);
  await agree("Review my answers", "questions");

  const per_question = [
    { question_id: "Q2", verdict: "clear" },
    { question_id: "Q11", verdict: "vague", reason: "That is no schedule." },
  ];
  sandbox.write("subscription-billing/answer-evaluation.json", JSON.stringify({ per_question }));
  await agree("Ask follow-up questions", "follow_ups");
  await press("Needs attention");
  await see(card("Q11"), "That is no schedule.");
  await press("All");

  await press("Ask follow-up questions", bar);
  await press("Use an installed assistant");
  await focusIsIn(part("textbox", "Your assistant"));
  await keys(agent());
  await press("Test", dialog);
  await see(dialog, "It works");
  await press("Save and go on", dialog);
  await see(messages, "The assistant added 1 follow-up question");
  await press("Show me", bar);
  await keys("r{Escape}");
  await see(topBar, "26 of 26");
  expect(sandbox.question(BILLING, "Q11").refinements[0]?.answer?.choices).toEqual(["B"]);
  await agree("Write decisions", "follow_ups");

  const decisions = "subscription-billing/context/decisions.md";
  sandbox.write(decisions, sandbox.read(DECISIONS));
  await agree("Show me", "decisions");
  await see(bar, "Settle the decisions that need review.");
  await openTab("Decisions");
  await press("Needs review 2");
  await goTo("D1");
  await press("Edit the words");
  await focusIsIn(part("textbox", "Decision"));
  await keys("{Control>}a{/Control}Within one working hour.");
  await press("Save", card("D1"));
  await until(button("Needs review 1"));
  expect(sandbox.check("subscription-billing").guards.contradictory_inputs).toBe("on");

  await goTo("D2");
  await press("Accept as written");
  await press("Send", dialog);
  await agree("Message for the agent", "ready");
  expect(sandbox.read(decisions)).toContain("- **Decision:** Within one working hour.\n");
  expect(sandbox.read(decisions)).toContain("contradictory_inputs: revised\n");
});

test("a round can be cancelled", async () => {
  const sandbox = Sandbox.withSamples();
  sandbox.setAgent("sleep 600");
  await launch(sandbox, "warehouse-returns");
  await press("Ask follow-up questions");
  await see(job, "asking…");
  await press("Cancel", job);
  await see(messages, "The round was cancelled");
});

test("a mission goes from questions to an approved plan", async () => {
  const sandbox = Sandbox.withSamples();
  await launch(sandbox, "audit-export");
  const agree = agreeing(sandbox, "audit-export");
  await agree("Show me", "questions");
  await write("Q1", "Owners only");
  await write("Q2", "One year");
  await agree("See the plan", "plan");
  await press("See the plan");
  await see(main, "Track 3");

  sandbox.rewrite(PLAN, "npm test -- audit", "sudo npm test");
  await see(main, "the verification uses sudo");
  await see(main, "cannot be approved yet");
  sandbox.rewrite(PLAN, "sudo npm test", "npm test");
  sandbox.rewrite(PLAN, '"authorization"', "");
  await see(main, "Track 2");
  await openTab("Questions");
  await openTab("Plan");
  await see(main, "No longer in it: authorization");
  await see(main, "npm test Changed");

  await press("Approve plan");
  await see(main, "The mission is planned");
  expect(sandbox.read(MISSION)).toContain("status: planned");
  expect(sandbox.question(MISSION, "Q2").answer?.text).toBe("One year");
  await openTab("Questions");
  await see(card("Q1"), "Owners only");
});
