use serde_json::json;

use crate::sandbox::{DAY, DEALS, KITES, NONE, Sandbox, stage, until};
use crate::window::{CONTROL, DOWN, ENTER, ESCAPE, UP, Window, card};

const NEW_QUESTION: &str = "\n### Q9: String\nHow long?\n\n**Answer:**\n";

#[track_caller]
fn expect_rows(window: &Window, names: &str) {
    until(names, || (window.text(".project-text strong") == names).then_some(()));
}

fn with_two_projects() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_aged("ancient/clarifications.md", KITES, 400 * DAY);
    sandbox.write_aged("deals/clarifications.md", DEALS, 2 * DAY);
    sandbox
}

#[test]
fn the_newest_comes_first_and_is_unread_until_it_was_opened() {
    let sandbox = with_two_projects();
    sandbox.write_rested("finished/aidlc-docs/q.md", stage("Sails", " A"));
    let window = Window::open(&sandbox, ".");
    expect_rows(&window, "deals\nancient");
    assert_eq!(window.text(".age"), "2d ago\n1y ago");
    assert_eq!(window.text(".group-head"), "Waiting for you 2\nDone 1");

    window.keys(ENTER);
    window.expect_focus("Q1");
    window.keys(&format!("a{ENTER}b{ENTER}w"));
    window.wait_for("[name=who]:focus");
    window.keys(&format!("Finance{ENTER}"));
    window.see(".next-step", "A colleague's turn");
    window.keys(ESCAPE);
    window.press("Leave unsent");
    window.see(".group-head", "Waiting on a colleague 1");
    sandbox.write("zebra/clarifications.md", KITES.replace("sail", "stripe"));
    expect_rows(&window, "zebra\nancient\ndeals");
    assert_eq!(window.text(".unread"), "Unread\nUnread\n");
    assert_eq!(
        window.text(".project-row .age"),
        "just now\n1y ago\n2d ago",
        "answering makes nothing new"
    );
}

#[test]
fn arrows_move_enter_opens_and_escape_goes_back_to_the_same_row() {
    let sandbox = with_two_projects();
    let window = Window::open(&sandbox, ".");
    window.keys(&format!("jk{DOWN}{ENTER}"));
    window.see("h1", "ancient");
    window.keys(DOWN);
    window.expect_focus("Q2");
    window.keys(&format!("{UP}n"));
    window.wait_for("textarea:focus");
    window.keys(ESCAPE);
    window.expect_focus("Q1");
    window.keys(ESCAPE);
    window.see(".project-row:focus", "ancient");

    window.keys(ENTER);
    window.click(&format!("{} input[value=A]", card("Q1")));
    window.keys(DOWN);
    window.expect_focus("Q2");
    window.see(&card("Q1"), "Saved");
    assert_eq!(
        sandbox.question("ancient/clarifications.md", "Q1")["answer"]["choices"],
        json!(["A"])
    );
}

#[test]
fn what_is_put_away_comes_back_with_undo_or_with_a_new_question() {
    let sandbox = with_two_projects();
    let window = Window::open(&sandbox, ".");
    window.keys("e");
    expect_rows(&window, "ancient");
    window.see(".project-row:focus", "ancient");
    assert_eq!(sandbox.blockers(&["deals"]), NONE);
    window.chord(&[CONTROL, 'z']);
    expect_rows(&window, "deals\nancient");

    sandbox.json(0, &["archive", "ancient"]);
    expect_rows(&window, "deals");
    sandbox.write("ancient/clarifications.md", format!("{KITES}{NEW_QUESTION}"));
    expect_rows(&window, "ancient\ndeals");
}

#[test]
fn files_are_told_apart_and_those_left_behind_go_at_once() {
    let sandbox = Sandbox::new();
    let plan =
        |name| format!("shop/aidlc-docs/construction/plans/unit-1-customer-app-{name}-plan.md");
    sandbox.write_aged(plan("functional-design"), stage("Functional Design", ""), 9 * DAY);
    sandbox.write_aged(plan("nfr-design"), stage("NFR Design", ""), 8 * DAY);
    sandbox.write_aged(plan("infrastructure"), stage("Infrastructure", " A"), 2 * DAY);
    sandbox.write_aged(plan("testing"), stage("Testing", ""), DAY);
    let window = Window::open(&sandbox, ".");
    window.leave();
    assert_eq!(window.text(".file-text bdi"), "Testing\nNFR Design\nFunctional Design");
    window.see(".file-text", "Testing Construction · Unit 1 customer app");
    window.press("Put away 2 files");
    until("one is left", || (window.text(".file-text bdi") == "Testing").then_some(()));
    assert_eq!(sandbox.blockers(&["shop"]), ["questions_open"]);
}

#[test]
fn a_search_finds_questions_answers_and_decisions_in_every_project() {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested("deals/clarifications.md", DEALS);
    sandbox.say("deals/clarifications.md", "Q3", "Only for the Café chain");
    let window = Window::open(&sandbox, ".");
    window.keys("/cafe");
    expect_rows(&window, "Renewals");
    window.keys(ENTER);
    window.expect_focus("Q3");
    window.keys(ESCAPE);
    window.wait_for(".hit:focus");
    window.keys("/reply within the hour");
    window.see(".hit .id", "D1");
    window.press("Reply within the hour");
    window.wait_for("[data-decision=D1]:focus");
    window.keys(ESCAPE);
    window.wait_for(".hit:focus");
    window.keys(ESCAPE);
    window.wait_for(".group-head");
}

#[test]
fn an_error_in_the_page_shows_a_way_back() {
    let sandbox = with_two_projects();
    let window = Window::open(&sandbox, "deals");
    window.keys("a");
    window.see(&card("Q1"), "Saved");
    window.eval("Object.defineProperty(Intl.DateTimeFormat.prototype, 'format', { get() { throw 'broken' } })");
    window.press("History");
    window.press("Back to the inbox");
    expect_rows(&window, "deals");
}
