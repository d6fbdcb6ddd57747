//! Prose that is typed where the keys are shortcuts.

use serde_json::json;

use crate::sandbox::{DEALS, Sandbox, until};
use crate::window::{CONTROL, ENTER, ESCAPE, Window};

const FILE: &str = "clarifications.md";

fn answers(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.read(FILE);
    let after_slots = text.split("**Answer:**").skip(1);
    after_slots.map(|rest| rest.split("### ").next().unwrap().trim().into()).collect()
}

#[test]
fn prose_lands_whole_where_it_began() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    let window = Window::open(&sandbox, ".");
    for (typed, saved) in [
        ("Depends on the deal size", "Depends on the deal size"),
        ("bbecause finance says so", "B — because finance says so"),
        ("just ask Dana", "just ask Dana"),
        ("japan decides", "japan decides"),
        ("never without legal", "never without legal"),
        ("we ask finance", "we ask finance"),
        ("bad idea", "bad idea"),
        ("A manager does", "A manager does"),
        ("a/b tests decide", "a/b tests decide"),
        ("quite rarely", "quite rarely"),
    ] {
        window.expect_focus("Q1");
        window.keys(&format!("{typed}{ESCAPE}"));
        until(saved, || (answers(&sandbox) == [saved, "", ""]).then_some(()));
        // Nothing else was saved on the way, or one undo would not be enough.
        window.chord(&[CONTROL, 'z']);
        until(&format!("{saved} is undone"), || {
            answers(&sandbox)[0].chars().all(|letter| letter == 'B').then_some(())
        });
        window.keys("\u{e003}");
        window.see(".top-bar", "0 of 3");
        window.rest();
    }
}

#[test]
fn on_the_real_keyboard_a_pause_parts_a_choice_from_its_note_and_enter_makes_a_paragraph() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    let window = Window::open(&sandbox, ".");
    window.expect_focus("Q1");
    window.xdotool(&["key", "b", "sleep", "0.8", "type", "it is theirs."]);
    window.see("textarea:focus", "theirs.");
    window.keys(&format!("{ENTER}{ENTER}Because of audits."));
    window.go_on();
    window.expect_focus("Q2");
    window.see(".top-bar", "1 of 3");
    let answer = || sandbox.question(FILE, "Q1")["answer"].take();
    until("both are saved", || {
        (answer()["text"] == "it is theirs.\n\nBecause of audits.").then_some(())
    });
    assert_eq!(answer()["choices"], json!(["B"]));
}

#[test]
fn j_and_r_at_full_speed_accept_one_after_another() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    window.keys(&format!("r{}", "jr".repeat(24)));
    window.see(".top-bar", "25 of 25");
    let questions = sandbox.questions(crate::sandbox::BILLING);
    assert!(questions.iter().all(|question| question["answer"]["source"] == "accepted"));
}
