//! A colleague in a real browser, and the person in the real window.

use crate::sandbox::{DEALS, KITES, Ran, Sandbox, each, program, until};
use crate::screen::Theme;
use crate::window::{CONTROL, ENTER, ESCAPE, Window, card};

const FILE: &str = "deals/clarifications.md";

#[test]
fn the_page_is_answered_from_a_file_and_its_reply_finds_the_rewritten_questions() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.json(0, &["handoff", FILE, "--to", "Sam", "-o", "page.html"]);
    Window::browse(&sandbox, "page.html", Theme::Dark).expect_accessible("the page, dark");
    let browser = Window::browse(&sandbox, "page.html", Theme::Light);
    browser.click("[data-id=Q1] [value=B]");
    browser.click("[data-id=Q1] textarea");
    browser.keys("over <b>5%</b>");
    browser.click("[data-id=Q2] [value=A]");
    browser.click("[data-id=Q3] [value=A]");
    browser.click("[data-id=Q3] .pass");
    browser.eval("document.querySelector('#name').value = ''");
    browser.click("#name");
    browser.keys("Sam Ortiz");
    browser.reload();
    browser.press("Copy reply");
    browser.see("#status", "It covers 3 of 3.");
    browser.expect_accessible("the page");
    assert_eq!(browser.eval("return performance.getEntriesByType('resource').length"), 0);
    sandbox.write("reply.json", browser.text("#reply"));
    drop(browser);

    let mut questions: Vec<_> =
        DEALS.split("### Q").skip(1).map(|question| question[1..].trim_end()).collect();
    questions.rotate_left(1);
    let rewritten: Vec<_> = questions
        .iter()
        .zip(1..)
        .map(|(question, number)| format!("### Q{number}{question}\n"))
        .collect();
    sandbox.write_rested(
        FILE,
        rewritten.join("\n").replace("A. Sales\nB. Finance", "A. Finance\nB. Sales"),
    );

    // A path that is passed to the running app goes the way of one that is dropped on it.
    let window = Window::open(&sandbox, ".");
    window.leave();
    window.see(".asked", "Sam was asked Q1 Ceiling");
    Ran::of(
        window.screen.command(&sandbox, program("clarify-desktop"), Theme::Light).arg("reply.json"),
    );
    window.see(".reply .preview", "Approver (sent as Q1)");
    assert!(!sandbox.read(FILE).contains("5%"));
    window.press("Add 3 answers");
    window.see(&card("Q3"), "From Sam Ortiz");
    let said = |id| {
        let question = sandbox.question(FILE, id);
        let answer = &question["answer"];
        format!("{} {} {} {}", question["title"], answer["choices"], answer["text"], answer["by"])
            .replace('"', "")
    };
    assert_eq!(
        ["Q1", "Q2", "Q3"].map(said),
        [
            "Ceiling [A]  Sam Ortiz",
            "Renewals null null null",
            "Approver [A] over <b>5%</b> Sam Ortiz"
        ]
    );
}

#[test]
fn a_guess_stays_a_draft_beside_a_pasted_reply_and_one_undo_takes_that_back() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    let window = Window::open(&sandbox, "deals");
    window.expect_focus("Q1");
    window.keys("c");
    window.see(&card("Q1"), "Saved");
    window.keys("w");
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
    window.keys(ESCAPE);
    window.xdotool(&["key", "ctrl+v"]);
    window.press("Add 1 answer");
    window.click(&format!("{} :is(button.folded, h3)", card("Q1")));
    window.see(&format!("{} .banner", card("Q1")), "Silk");
    window.wait_for(&format!("{} [value=B]:checked", card("Q1")));
    window.chord(&[CONTROL, 'z']);
    window.see(&card("Q1"), "Waiting on Sam");

    window.leave();
    window.press("Remind Sam");
    window.see(".message", "I am still waiting on 1 question about deals");
}

#[test]
fn an_answer_given_meanwhile_is_replaced_only_on_the_persons_word() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.json(0, &["handoff", FILE, "--to", "Sam"]);
    sandbox.choose(FILE, "Q1", "A");
    let window = Window::open(&sandbox, "deals");
    assert_eq!(each(&sandbox.json(0, &["receive", FILE, "1B"])["conflicts"], "id"), ["Q1"]);
    window.see(".recovery", "A colleague's reply differs on 1 answer");
    window.press("Use theirs");
    window.see(&card("Q1"), "From Sam");
    window.wait_until_gone(".recovery");
}
