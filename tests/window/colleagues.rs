//! A colleague in a real browser, and the person in the real window.

use crate::sandbox::{DEALS, Ran, Sandbox, program};
use crate::screen::Theme;
use crate::window::{Window, card};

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
