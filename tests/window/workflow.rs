use serde_json::json;

use crate::sandbox::{BILLING, DECISIONS, MISSION, PLAN, Sandbox, agent, until};
use crate::window::{ENTER, ESCAPE, Window, card};

/// The bar has the button for the stage that `clarify check` names.
#[track_caller]
fn agree(window: &Window, sandbox: &Sandbox, project: &str, button: &str, stage: &str) {
    window.see(".next-step button", button);

    assert_eq!(sandbox.check(project)["stage"], stage);
}

#[test]
fn a_skill_goes_from_questions_to_ready() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    let agree = |button, stage| agree(&window, &sandbox, "subscription-billing", button, stage);
    agree("Show me", "questions");

    window.press("Must answer");
    window.keys(&format!("ja{ENTER}b{ENTER}a{ENTER}nDepends{ESCAPE}{ENTER}c{ENTER}"));
    window.see(".top-bar", "5 of 25");
    window.press("All");
    window.press("Autofill");
    window.press("Fill 20");
    agree("Review my answers", "questions");

    let verdicts = json!([
        { "question_id": "Q2", "verdict": "clear" },
        { "question_id": "Q11", "verdict": "vague", "reason": "That is no schedule." },
    ]);
    sandbox.write(
        "subscription-billing/answer-evaluation.json",
        json!({ "per_question": verdicts }).to_string(),
    );
    agree("Ask follow-up questions", "follow_ups");
    window.press("Needs attention");
    window.see(&card("Q11"), "That is no schedule.");
    window.press("All");

    window.press("Ask follow-up questions");
    window.wait_for("#command:focus");
    window.keys(&agent());
    window.press("Test");
    window.see(".dialog", "It works");
    window.press("Save and go on");
    window.see(".toast", "The agent added 1 follow-up question");
    window.press("Show me");
    window.keys("r");
    window.see(".top-bar", "26 of 26");
    assert_eq!(sandbox.question(BILLING, "Q11")["refinements"][0]["answer"]["choices"][0], "B");
    agree("Write decisions", "follow_ups");

    let decisions = "subscription-billing/context/decisions.md";
    sandbox.write(decisions, sandbox.read(DECISIONS));
    agree("Show me", "decisions");
    window.see(".banner", "Generation is blocked");
    window.press("Decisions");
    window.press("Needs review 2");
    window.press("Review and settle");
    window.wait_for("[name=decision]:focus");
    window.eval("document.activeElement.select()");
    window.keys("Within one working hour.");
    window.press("Save and settle");
    window.see(".chips", "Needs review 1");
    assert_eq!(sandbox.check("subscription-billing")["guards"]["contradictory_inputs"], "on");

    window.press("Review and settle");
    window.press("Settle as written");
    window.press("Send");
    window.press("Send");
    window.see(".dialog h2", "Sent");
    window.keys(ESCAPE);
    agree("Message for the agent", "ready");
    assert!(sandbox.read(decisions).contains("- **Decision:** Within one working hour.\n"));
    assert!(sandbox.read(decisions).contains("contradictory_inputs: revised\n"));

    window.press("Copy summary");
    window.see(".toast", "The summary is copied");
    window.press("HTML");
    window.pick_in_dialog("Save as", &sandbox.path("summary.html"));
    window.see(".toast", "Saved to");
    assert!(sandbox.read("summary.html").contains("Within one working hour."));
}

#[test]
fn verdicts_lapse_and_decisions_notice_a_changed_answer() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, ".");
    window.press("warehouse-returns");
    window.press("Needs attention");
    window.see(&format!("{} .link", card("Q2")), "Q6");
    window.click(&format!("{} input[value=B]", card("Q2")));
    window.press("All");
    window.keys("/refund");
    window.see(&card("Q6"), "Contradictory, out of date");
    window.keys(ESCAPE);

    window.leave();
    window.press("support-routing");
    window.press("Go to Q2");
    window.expect_focus("Q2");
    window.keys("c");
    window.press("Decisions");
    window.see("[data-decision=D2]", "The answer has changed since");
    assert!(!window.text("[data-decision=D1]").contains("has changed"));
}

#[test]
fn a_round_can_be_cancelled() {
    let sandbox = Sandbox::with_samples();
    sandbox.set_agent("sleep 600");
    let window = Window::open(&sandbox, "warehouse-returns");
    window.press("Ask follow-up questions");
    window.see(".job", "asking…");
    window.press("Cancel");
    window.see(".toast", "The round was cancelled");
}

#[test]
fn a_mission_goes_from_questions_to_an_approved_plan() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "audit-export");
    let agree = |button, stage| agree(&window, &sandbox, "audit-export", button, stage);
    agree("Show me", "questions");
    window.keys(&format!("Owners only{ESCAPE}{ENTER}One year{ESCAPE}"));
    agree("See the plan", "plan");
    window.press("See the plan");
    window.see(".card", "Track 3");

    sandbox.rewrite(PLAN, "npm test -- audit", "sudo npm test");
    window.see(".banner", "the verification uses sudo");
    window.see(".banner", "cannot be approved yet");
    sandbox.rewrite(PLAN, "sudo npm test", "npm test");
    sandbox.rewrite(PLAN, "\"authorization\"", "");
    window.see(".card", "Track 2");
    window.press("Questions");
    window.press("Plan");
    window.see(".banner", "No longer in it: authorization");
    window.see(".fields", "npm test Changed");

    window.press("Approve plan");
    window.see(".banner", "The mission is planned");
    assert!(sandbox.read(MISSION).contains("status: planned"));
    assert_eq!(sandbox.question(MISSION, "Q2")["answer"]["text"], "One year");
    window.press("Questions");
    window.see(&card("Q1"), "Owners only");
}

#[test]
fn ai_dlc_answers_that_a_markdown_fixer_deletes_come_back() {
    const FILE: &str = "library-kiosk/aidlc-docs/inception/requirement-questions.md";
    let sandbox = Sandbox::with_samples();
    sandbox.rewrite(FILE, "[Answer]:\n", "[Answer]: B\n");
    let window = Window::open(&sandbox, FILE);
    window.click(&format!("{} button", card("Q2")));
    window.keys("ac");
    until("both are saved", || {
        sandbox.read(FILE).contains("[Answer]: B, C — Returning; Paying fines\n").then_some(())
    });

    sandbox.rewrite(FILE, "[Answer]: B\n", "");
    window.see(".next-step", "1 of your answers was dropped");
    window.click(".next-step button");
    window.see(&card("Q1"), "With a code from the library's app");
    assert!(
        sandbox.read(FILE).contains("tag)\n\n[Answer]: B — With a code from the library's app\n")
    );
}
