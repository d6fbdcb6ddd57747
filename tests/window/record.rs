//! A product manager, six weeks on, with no terminal.

use serde_json::json;

use crate::mcp::Mcp;
use crate::sandbox::{DEALS, KITES, Sandbox, request, until};
use crate::screen::Theme;
use crate::window::{ENTER, ESCAPE, Window, card};

fn send(window: &Window, listed: &str) {
    window.command("Send");
    window.see(".review", listed);
    window.keys(ENTER);
    window.wait_until_gone(".dialog");
}

#[test]
fn an_answer_is_corrected_reported_on_and_found_again() {
    let sandbox = Sandbox::new();
    let agent = Mcp::start(sandbox.clarify(&["mcp", "--no-window"]));
    let call = agent.begin("ask_questions", request());
    let window = Window::start(&sandbox, &[], Theme::Light);
    window.see(".inbox > section:first-child", "An agent waits for you");
    window.click(".project-row");
    window.expect_focus("Q1");
    window.keys(&format!("a{ENTER}a{ESCAPE}"));
    send(&window, "Your answers · 2");
    let id = agent.finish(call)["id"].clone();

    window.go_to("Q1");
    window.keys("b - the bank is slow");
    window.see(&card("Q1"), "It was: A week");
    window.keys(ESCAPE);
    window.leave();
    window.see(".project-row", "Not sent");
    window.click(".project-row");
    window.see(&card("Q1"), "Changed");
    send(&window, "A week → A month — the bank is slow");
    window.press("Message for the agent");
    window.see(".message", "and no longer “A week”");
    window.keys(ESCAPE);
    assert_eq!(agent.call("check_project", json!({}))["corrections"][0]["id"], "Q1");
    agent.call("report_back", json!({ "id": id, "text": "Refunds now close after a month." }));

    window.press("Decisions");
    ["Chosen by Dana", "In the words of Dana"]
        .iter()
        .for_each(|words| window.see(".record", words));
    window.see("[data-field=Replaces]", "A week");
    window.click("[aria-label='Select Q1']");
    window.press("Copy 1 selected");
    window.see(".toast", "Copied 1 decision.");
    window.press("Export");
    window.press("A folder of ADRs");
    window.pick_in_dialog("Open a folder", &sandbox.path(""));
    window.see(".toast", "Saved to");
    assert!(sandbox.read("Projects-adr/0001-refunds.md").contains("superseded by ADR-0003"));
    window.press("History");
    window.click("[name=history]");
    window.keys("dana bank");
    until("one is left", || {
        (window.eval("return document.querySelectorAll('.history li').length") == 1).then_some(())
    });
    window.leave();
    window.press("Done");
    window.see(".report", "Codex says: Refunds now close");
    window.click("#query");
    window.keys("dana");
    window.see(".results", "2 matches");
}

#[test]
fn a_question_that_another_project_of_the_repository_decided_shows_that() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("spring/clarifications.md", KITES);
    ["init -q", "add .", "commit -qm a"].iter().for_each(|words| sandbox.git(words));
    sandbox.choose("spring/clarifications.md", "Q1", "C");
    sandbox.json(0, &["send", "spring"]);
    sandbox.write_rested("autumn/clarifications.md", KITES.replace("Q1: Sail", "Q1: Cloth"));
    let window = Window::open(&sandbox, "autumn");
    window.see(&card("Q1"), "Dana answered this on");
    window.expect_focus("Q1");
    window.keys("a");
    window.see(&card("Q1"), "This differs from an earlier decision");
    window.see(&format!("{} .banner", card("Q1")), "spring/clarifications.md (Q1): Silk");
}

#[test]
fn with_no_assistant_any_chat_writes_the_decisions_and_a_revision_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("clarifications.md", DEALS.replace(":**\n", ":** A\n"));
    let decision = |id: &str, words: &str| json!({ "id": id.replace('Q', "D"), "title": id, "original_question": "Which?", "source": [id], "decision": words, "implication": "None.", "status": "resolved" });
    let reply = json!({ "decisions": [decision("Q1", "Sales approves each discount."), decision("Q2", "Ten percent."), decision("Q3", "It carries over.")] });
    let window = Window::open(&sandbox, ".");
    window.press("Decisions");
    window.press("Write decisions");
    window.press("Copy the prompt");
    window.see(".toast", "The prompt is copied.");
    for (text, then) in
        [("Sorry, I cannot".to_owned(), "That reply cannot be used"), (reply.to_string(), "")]
    {
        window.click(".job textarea");
        window.keys(&text);
        window.press("Use this reply");
        window.see(".job", then);
    }
    window.see(".next-step", "3 decisions to read");
    window.click("[data-decision=D1] .folded");
    window.see(".next-step", "2 decisions to read");
    window.keys(&format!("{ENTER}{ENTER}"));
    window.see(".next-step", "You have been through the decisions");

    sandbox.rewrite("decisions.md", "Sales approves each", "Finance approves each");
    window.see("[data-decision=D1] .folded", "Changed");
    window.see(".next-step", "1 decision to read");
    window.click("[data-decision=D1] .folded");
    window.see("[data-field=Decision] mark", "Finance\nSales");
}
