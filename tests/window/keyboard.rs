use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{BILLING, Sandbox, until};
use crate::window::{CONTROL, ENTER, ESCAPE, SHIFT, Window, card};

#[test]
fn twenty_five_questions_take_two_keys_each() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    let keys: Vec<char> = "abr".chars().cycle().take(25).collect();

    window.keys(&keys.iter().map(|key| format!("{key}{ENTER}")).collect::<String>());

    window.see(".top-bar", "25 of 25");
    let questions = sandbox.questions(BILLING);
    assert_eq!(questions.len(), keys.len());
    for (question, key) in questions.iter().zip(keys) {
        let wanted = if key == 'r' {
            question["recommendation"]["choice"].clone()
        } else {
            key.to_ascii_uppercase().to_string().into()
        };
        assert_eq!(
            question["answer"]["choices"],
            serde_json::json!([wanted]),
            "{}",
            question["id"]
        );
    }
}

#[test]
fn keys_do_not_fire_in_a_field() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys(&format!("dBack / jk r?{ESCAPE}"));
    window.see(&card("Q1"), "Saved");
    assert!(sandbox.read(BILLING).contains("**Answer:** D — Back / jk r?\n"));
    window.keys("jjk");
    window.expect_focus("Q2");
}

#[test]
fn keys_work_on_other_layouts_and_a_composing_enter_submits_nothing() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    // The display has no other layout and no input method, so these are the events that they send.
    let send = |init: &str| {
        window.eval(&format!("document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {{ bubbles: true, cancelable: true, {init} }}))"))
    };

    send("key: 'и', code: 'KeyB'");
    window.see(&card("Q1"), "Saved");
    assert_eq!(sandbox.question(BILLING, "Q1")["answer"]["choices"][0], "B");
    send("key: 'ㅓ', code: 'KeyJ'");
    window.expect_focus("Q2");

    window.keys("n");
    window.wait_for("textarea:focus");
    send("key: 'Enter', code: 'Enter', isComposing: true");
    send("key: 'Enter', code: 'Enter', keyCode: 229");
    window.wait_for(&format!("{} textarea:focus", card("Q2")));
    send("key: 'Enter', code: 'Enter', keyCode: 13");
    window.expect_focus("Q3");
}

#[test]
fn the_palette_finds_questions_and_projects() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, ".");
    let find = |words: &str| {
        window.chord(&[CONTROL, 'k']);
        window.wait_for("[cmdk-input]:focus");
        window.keys(words);
        window.see("[cmdk-item][aria-selected=true]", words);
        window.keys(ENTER);
    };
    find("billing");
    window.expect_focus("Q1");
    find("Chargebacks");
    window.expect_focus("Q15");
}

#[test]
fn a_key_never_answers_a_question_that_is_out_of_view() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.eval("document.querySelector('.scroller').scrollTop = 4000");
    window.see(".contents-list [aria-current]", "Failed payments");
    window.rest();
    window.keys("ab");
    window.see("[data-active=true]", "Saved");
    let answered: Vec<_> = sandbox
        .questions(BILLING)
        .into_iter()
        .filter(|question| question["open"] == false)
        .collect();
    assert!(
        answered.len() == 1
            && answered[0]["id"] != "Q1"
            && answered[0]["answer"]["choices"][0] == "B"
    );

    window.press("Must answer");
    assert_eq!(window.eval("return document.querySelector('.scroller').scrollTop"), 0);
}

#[test]
fn saves_that_fail_and_grow_their_cards_cost_no_key() {
    let sandbox = Sandbox::with_samples();
    std::fs::set_permissions(sandbox.path(BILLING), PermissionsExt::from_mode(0o444)).unwrap();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys(&format!("a{ENTER}").repeat(20));
    window.see(".chips", "Needs attention 20");
    window.expect_focus("Q21");
}

#[test]
fn a_note_goes_on_from_its_end_and_leaves_the_agents_reason_behind() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys("r");
    window.see(&format!("{} textarea", card("Q1")), "when a card fails.");
    window.keys(&format!(" Ask Finance first.{ESCAPE}"));
    window.see(&format!("{} textarea", card("Q1")), "when a card fails. Ask Finance first.");
    window.keys("b");
    until("it is saved", || {
        sandbox.read(BILLING).contains("**Answer:** B — Ask Finance first.\n").then_some(())
    });
}

#[test]
fn a_second_letter_replaces_the_first_unless_shifted_and_undo_follows_into_the_last_file() {
    let sandbox = Sandbox::new();
    let question = "## Question 1\nWhich?\n\nA) Red\nB) Blue\nC) Green\n\n[Answer]:\n";
    sandbox.write("aidlc-docs/one.md", question);
    sandbox.write("aidlc-docs/two.md", question.replace("Which", "And here"));
    let window = Window::open(&sandbox, ".");
    let holds = |line: &str| {
        until(line, || sandbox.read("aidlc-docs/one.md").ends_with(line).then_some(()))
    };

    window.keys("ab");
    holds("[Answer]: B — Blue\n");
    window.chord(&[SHIFT, 'c']);
    holds("[Answer]: B, C — Blue; Green\n");
    window.keys(ENTER);
    window.see(".rows", "And here?");
    window.keys("a");
    window.chord(&[CONTROL, 'z']);
    window.chord(&[CONTROL, 'z']);
    holds("[Answer]: B — Blue\n");
    window.see(".rows", "Which?");
}

#[test]
fn a_space_opens_the_note_and_never_presses_a_choice_that_was_clicked_before() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.click(&format!("{} input[value=B]", card("Q1")));
    window.keys("c because");
    until("it is saved", || {
        sandbox.read(BILLING).contains("**Answer:** C — because\n").then_some(())
    });
}

#[test]
fn rows_that_grow_at_the_very_top_leave_the_active_question_in_view() {
    let sandbox = Sandbox::with_samples();
    ["Q1", "Q2", "Q3"]
        .iter()
        .for_each(|id| drop(sandbox.json(0, &["answer", BILLING, id, "--accept"])));
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q4");
    window.rest();
    assert_eq!(window.eval("return document.querySelector('.scroller').scrollTop"), 0);

    window.press("Unfold answers");
    window.rest();
    window.keys("b");
    window.see(&card("Q4"), "Saved · you");
}

#[test]
fn a_browsers_reload_and_menu_are_withheld_but_not_from_text() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    let goes_through = window.eval(
        "const key = (key, ctrlKey) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey, bubbles: true, cancelable: true }));
         const menu = (at) => document.querySelector(at).dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true }));
         return [key('F5'), key('r', true), menu('h1'), key('c', true), menu('textarea')]",
    );
    assert_eq!(goes_through, serde_json::json!([false, false, false, true, true]));
}
