//! The keys around a card's field.

use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{BILLING, Sandbox, until};
use crate::window::{ENTER, ESCAPE, RIGHT, Window, card};

#[test]
fn input_methods_and_other_layouts_write_and_a_browsers_keys_are_withheld() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    let is_saved = |line: &str| until(line, || sandbox.read(BILLING).contains(line).then_some(()));
    // The display has no other layout and no input method, so these are the events that they send.
    let send = |init: &str| {
        window.eval(&format!("return document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {{ bubbles: true, cancelable: true, {init} }}))"))
    };
    window.expect_focus("Q1");
    window.eval("document.execCommand('insertText', false, 'ｂ：税抜き')");
    send("key: 'Enter', code: 'Enter', isComposing: true");
    send("key: 'Enter', code: 'Enter', keyCode: 229");
    window.see(&format!("{} .reading", card("Q1")), "Choice B, with a note");
    send("key: 'Enter', code: 'Enter', keyCode: 13");
    window.expect_focus("Q2");
    is_saved("**Answer:** B — 税抜き\n");
    send("key: 'я', code: 'KeyZ', ctrlKey: true");
    window.see(".toast", "Q1 was undone");

    // A space must not press the choice that was clicked before it.
    window.pick("Q2", "B");
    window.keys(&format!("c too{ESCAPE}"));
    is_saved("**Answer:** B — c too\n");
    window.click("h1");
    window.keys(&format!("a{ENTER}"));
    window.see(&card("Q2"), "Saved");
    assert_eq!(sandbox.question(BILLING, "Q2")["answer"]["choices"][0], "A");

    let menu = |at| {
        window.eval(&format!("getSelection().removeAllRanges(); return document.querySelector('{at}').dispatchEvent(new MouseEvent('contextmenu', {{ bubbles: true, cancelable: true }}))"))
    };
    let chord = |key| send(&format!("key: '{key}', ctrlKey: true"));
    assert_eq!(
        [send("key: 'F5'"), chord('r'), menu("h1"), chord('c'), menu("textarea")],
        [false, false, false, true, true]
    );
}

#[test]
fn no_key_answers_a_card_unseen_and_none_is_lost_to_cards_that_grow() {
    let sandbox = Sandbox::with_samples();
    for id in ["Q1", "Q2", "Q3"] {
        sandbox.json(0, &["answer", BILLING, id, "--accept"]);
    }
    let window = Window::open(&sandbox, "subscription-billing");
    let scroll_away = || {
        window.eval("document.querySelector('.scroller').scrollTop = 2500");
        window.see(".contents-list [aria-current]", "Failed payments");
    };
    window.expect_focus("Q4");
    window.press("Unfold answers");
    window.rest();
    window.wait_for(".scroller[data-shows-active=true]");

    window.go_to("Q4");
    scroll_away();
    window.keys(RIGHT);
    window.wait_for(".scroller[data-shows-active=true]");
    window.rest();
    assert_eq!(sandbox.question(BILLING, "Q4")["open"], true);
    scroll_away();
    window.keys("b");
    window.wait_for(".scroller[data-shows-active=true]");

    std::fs::set_permissions(sandbox.path(BILLING), PermissionsExt::from_mode(0o444)).unwrap();
    window.keys(&format!("{ENTER}{}", format!("a{ENTER}").repeat(19)));
    window.see(".chips", "Needs attention 20");
    window.expect_focus("Q24");
}
