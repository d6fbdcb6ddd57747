//! The guide's Continue button.

use crate::execute;
use crate::page::{researched, rewrite, run};
use crate::sandbox::Sandbox;
use crate::window::{CONTROL, ENTER, RIGHT, card};

const CONTINUE: &str = "button[aria-disabled]";
const STEP: &str = "[aria-label=Steps] [aria-current=true]";

#[test]
fn continue_waits_for_what_is_being_typed_and_needs_only_the_must_answer_questions() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    // With no change of focus, which would start the save by itself.
    let press = || window.eval(&format!("document.querySelector('{CONTINUE}').click()"));
    window.wait_for("button[aria-disabled=true]");
    press();
    window.go_to("Q1");
    window.keys("Whoever owns the budget");
    assert_eq!(window.text("output"), "");
    press();
    window.see("output", "The evaluator read: Whoever owns the budget");
    window.see(STEP, "Detailed research");
}

#[test]
fn a_click_on_continue_does_not_overtake_the_keys_before_it() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.go_to("Q1");
    window.type_and_click("whoever owns the budget of the trip", CONTINUE);
    window.see("output", "The evaluator read: whoever owns the budget of the trip");
}

#[test]
fn the_second_click_of_a_double_click_does_not_continue_the_next_step() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.pick("Q1", "B");
    window.press("Continue");
    window.see(STEP, "Detailed research");
    window.wait_for(&format!("{CONTINUE}[aria-disabled=false]"));
    window.eval(&format!(
        "document.querySelector('{CONTINUE}').dispatchEvent(new MouseEvent('click', {{ bubbles: true, detail: 2 }}))"
    ));
    window.pick("Q2", "A");
    window.see(&card("Q2"), "Saved");
    assert_eq!(window.text(STEP), "Detailed research");
}

#[test]
fn continue_does_not_go_on_where_a_save_has_failed() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.go_to("Q1");
    window.keys(&format!("b{ENTER}"));
    window.wait_for("button[aria-disabled=false]");
    execute(
        &sandbox,
        "CREATE TRIGGER full BEFORE INSERT ON clarifications BEGIN SELECT RAISE(ABORT, 'full'); END",
    );
    window.keys("Only hotels");
    window.press("Continue");
    window.see(".toast", "not saved");
    assert_eq!(window.text("output") + &window.text(STEP), "Research");
}

#[test]
fn continue_goes_on_from_the_decisions_once_they_are_settled() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    run(&window, "Confirm decisions");
    window.click("[data-decision=D2] :is(.folded, h3)");
    window.press("Edit the words");
    window.keys(" Or sooner.");
    window.press("Continue");
    window.see(".toast", "D2 has words that are not saved yet");
    window.press("Cancel");
    window.click("[data-decision=D2] :is(.folded, h3)");
    window.keys(RIGHT);
    window.press("Continue");
    window.see(STEP, "Generate skill");
}

#[test]
fn a_guess_that_is_kept_for_a_colleague_does_not_hold_continue_back() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.pick("Q1", "B");
    window.pick("Q2", "A");
    window.see(&card("Q2"), "Saved");
    window.chord(&[CONTROL, 'd']);
    window.see(".dialog", "Keep my guess");
    window.keys(&format!("Kim{ENTER}"));
    window.see(".toast", "waiting on Kim");
    window.press("Continue");
    window.see(STEP, "Detailed research");
}

#[test]
fn an_agents_error_or_warning_holds_continue_back() {
    let sandbox = Sandbox::new();
    let window = researched(&sandbox);
    window.pick("Q1", "B");
    for column in ["error_message", "warning_message"] {
        window.wait_for(&format!("{CONTINUE}[aria-disabled=false]"));
        rewrite(&window, &sandbox, &format!("UPDATE clarifications SET {column} = 'It broke.'"));
        window.wait_for(&format!("{CONTINUE}[aria-disabled=true]"));
        rewrite(&window, &sandbox, &format!("UPDATE clarifications SET {column} = NULL"));
    }
}
