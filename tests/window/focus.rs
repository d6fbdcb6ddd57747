//! Where the keyboard is, as the person moves and as agents ask.

use serde_json::json;

use crate::sandbox::{DAY, DEALS, KITES, Sandbox, program, request};
use crate::screen::Theme;
use crate::window::{DOWN, ENTER, ESCAPE, UP, Window, card};

#[test]
fn arrows_move_enter_opens_and_escape_goes_back_to_the_same_row() {
    let sandbox = Sandbox::new();
    sandbox.write_aged("ancient/clarifications.md", KITES, 400 * DAY);
    sandbox.write_aged("deals/clarifications.md", DEALS, 2 * DAY);
    let window = Window::open(&sandbox, ".");
    window.keys(&format!("{DOWN}{UP}{DOWN}{ENTER}"));
    window.see("h1", "ancient");
    window.keys(DOWN);
    window.expect_focus("Q2");
    window.keys(UP);
    window.wait_for(&format!("{} textarea:focus", card("Q1")));
    window.press("More");
    window.keys(&format!("{DOWN}{ESCAPE}"));
    window.wait_for("[aria-haspopup][aria-expanded=false]:focus");
    window.keys(ESCAPE);
    window.see(".project-row:focus", "ancient");

    window.keys(ENTER);
    window.pick("Q1", "A");
    window.keys(DOWN);
    window.expect_focus("Q2");
    window.see(&card("Q1"), "Saved");
    assert_eq!(
        sandbox.question("ancient/clarifications.md", "Q1")["answer"]["choices"],
        json!(["A"])
    );
}

#[test]
fn a_request_takes_no_key_from_the_person_who_can_decline_it() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("kites/clarifications.md", KITES);
    let window = Window::open(&sandbox, "kites");
    window.expect_focus("Q1");
    window.keys("Paper, I");
    let mut command = window.screen.command(&sandbox, program("clarify"), Theme::Light);
    let agent = sandbox.start(command.args(["ask", "--from", "Robo"]), request());
    window.see(".toast", "Robo has a question about Projects");
    window.keys(&format!(" think{ESCAPE}"));
    window.see(&format!("{} textarea", card("Q1")), "Paper, I think");

    window.click(".toast button");
    window.press("Leave unsent");
    window.see(".next-step", "Agent waiting");
    drop(agent);
    window.see(".next-step", "Agent not running");
    let agent = sandbox.ask(request(), &[]);
    window.press("Decline");
    window.wait_for("#reason:focus");
    window.keys(&format!("Ask finance{ENTER}"));
    assert_eq!(agent.result()["reason"], "Ask finance");
    window.see(".next-step", "was declined");
}
