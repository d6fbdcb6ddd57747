//! The system's own dialogs and clipboard.

use serde_json::json;

use crate::sandbox::{DECISIONS, KITES, Sandbox, program, until};
use crate::screen::Theme;
use crate::window::{CONTROL, ENTER, ESCAPE, Window, card};

#[test]
fn dialogs_connect_an_agent_open_a_live_inbox_and_save_a_summary() {
    let sandbox = Sandbox::with_samples();
    let window = Window::start(&sandbox, &[], Theme::Light);
    window.press("Connect an agent");
    window.press("Cursor");
    window.press("Connect Cursor…");
    window.pick_in_dialog("Open a folder", &sandbox.path(""));
    window.see(".connect .banner", "Restart Cursor");
    assert!(
        sandbox.read("../home/.cursor/mcp.json").contains(&json!(program("clarify")).to_string())
    );
    window.keys(ESCAPE);

    window.press("Open folder");
    window.pick_in_dialog("Open a folder", &sandbox.path(""));

    window.see(".inbox > section:first-child", "company-operations");
    assert_eq!(window.text(".inbox h2"), "Waiting for you 6\nOpen folders");
    sandbox.write("later/on/clarifications.md", "### Q1: Ready?\n**Answer:** Yes\n");
    window.see(".inbox", "1 of 1");

    sandbox.rewrite(DECISIONS, "within one hour, day and night", "within one working hour");
    window.press("support-routing");
    window.see(".decision", "within one working hour");
    window.press("Copy all");
    window.see(".toast", "The summary is copied");
    window.press("Export");
    window.press("A web page");
    window.pick_in_dialog("Save as", &sandbox.path("summary.html"));
    window.see(".toast", "Saved to");
    assert!(sandbox.read("summary.html").contains("within one working hour"));
}

#[test]
fn a_guess_stays_a_draft_beside_a_pasted_reply_and_one_undo_takes_that_back() {
    const FILE: &str = "deals/clarifications.md";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    let window = Window::open(&sandbox, "deals");
    window.expect_focus("Q1");
    window.pick("Q1", "C");
    window.see(&card("Q1"), "Saved");
    window.press("Ask a colleague");
    window.wait_for("[name=who]:focus");
    window.keys(&format!("Sam{ENTER}"));
    window.see(&card("Q1"), "Waiting on Sam");
    assert!(sandbox.question(FILE, "Q1")["answer"].is_null());

    window.press("Message to send");
    window.press("Save as a page");
    window.pick_in_dialog("Save as", &sandbox.path("page.html"));
    window.see(".toast", "Saved page.html");
    assert!(
        sandbox.read("page.html").contains("Which sail?")
            && !sandbox.read("page.html").contains("tail")
    );

    // The search field lends its text to the clipboard.
    window.click("[name=search]");
    window.keys("Q1: b");
    window.xdotool(&["key", "ctrl+a", "ctrl+x"]);
    until("it is cut", || window.text("[name=search]").is_empty().then_some(()));
    window.click("h1");
    window.xdotool(&["key", "ctrl+v"]);
    window.press("Add 1 answer");
    window.go_to("Q1");
    window.see(&format!("{} .banner", card("Q1")), "Silk");
    window.wait_for(&format!("{} [value=B]:checked", card("Q1")));
    window.chord(&[CONTROL, 'z']);
    window.see(&card("Q1"), "Waiting on Sam");

    window.leave();
    window.press("Remind Sam");
    window.see(".message", "I am still waiting on 1 question about deals");
    window.press("Copy message");
    window.see(".toast", "The message is copied");
}
