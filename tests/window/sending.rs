use crate::sandbox::{DEALS, KITES, NONE, Sandbox, agent};
use crate::window::{CONTROL, ENTER, ESCAPE, Window, card};

const FILE: &str = "deals/clarifications.md";

#[test]
fn a_fresh_skill_reaches_a_waiting_agent_with_no_other_command() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.set_agent(&agent());
    let mut waiter = sandbox.wait(&["deals", "--sent"]);
    let window = Window::open(&sandbox, "deals");
    window.see(".next-step", "Agent waiting");
    window.keys(&format!(
        "Depends on the deal size{ESCAPE}{ENTER}b{ENTER}Small ones, unlike Q2{ESCAPE}"
    ));

    window.press("Review my answers");
    window.see(".contradiction .sides", "Any size");
    window.see(".contradiction .sides", "Small ones");
    window.press("Q3 holds");
    window.see(".toast", "Answer Q2 again");
    window.expect_focus("Q2");
    window.keys("a");
    window.see(&card("Q2"), "Saved");
    window.click(&format!("{} :is(button.folded, h3)", card("Q3")));
    window.keys("\u{e003}a");
    window.see(".top-bar", "3 of 3");

    window.press("Ask follow-up questions");
    window.click(&format!("{} input[value=B]", card("R1.1")));
    window.press("Write decisions");
    window.see(".toast", "The agent wrote 4 decisions");
    window.press("Decisions");
    window.see(".decision", "Ten percent");
    window.see(".next-step", "The decisions are settled");
    assert!(waiter.is_waiting());

    window.press("Send");
    window.press("Send");
    assert_eq!(waiter.result()["action"], "generate_skill");
    window.see(".next-step[data-tone=good]", "The agent has your decisions");
}

#[test]
fn the_first_change_holds_any_agent_until_enter_sends_and_leads_to_the_next_project() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.write_rested("kites/clarifications.md", KITES);
    let window = Window::open(&sandbox, ".");
    window.press("deals");
    window.expect_focus("Q1");
    window.keys(&format!("a{ENTER}b{ENTER}"));
    window.see(".top-bar", "2 of 3");
    assert_eq!(sandbox.blockers(&["deals"]), ["person_answering"]);

    window.keys(&format!("x{ENTER}"));
    window.see(".review", "Not applicable");
    window.keys(ENTER);
    window.see(".dialog", "Next: kites");
    assert_eq!(sandbox.blockers(&["deals", "--sent"]), NONE);
    window.keys(ENTER);
    window.see("h1", "kites");

    window.leave();
    window.press("deals");
    window.see(".next-step", "Agent working");
    window.press("Take back");
    window.see(".toast", "had already gone on");
    assert_eq!(sandbox.blockers(&["deals"]), ["person_answering"]);
}

#[test]
fn leaving_or_closing_with_unsent_answers_asks() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    let window = Window::open(&sandbox, "deals");
    window.keys(&format!("a{ENTER}b{ENTER}w"));
    window.wait_for("[name=who]:focus");
    window.keys(&format!("Finance{ENTER}"));
    window.see(".next-step", "A colleague's turn");

    window.chord(&[CONTROL, 'q']);
    window.see(".dialog", "Send before you leave?");
    window.see(".review", "Finance");
    window.press("Stay");
    window.press("Inbox");
    window.press("Send");
    window.wait_for(".inbox");
    assert_eq!(sandbox.blockers(&["deals", "--sent"]), NONE);
}

#[test]
fn a_question_is_explained_and_the_agents_own_error_stays_in_view() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.set_agent(&agent());
    let window = Window::open(&sandbox, "deals");
    window.keys("What is a discount?");
    window.see(&card("Q1"), "not an answer");
    window.press("Explain");
    window.see(&card("Q1"), "You asked: What is a discount?");
    window.click("[name=ask]");
    window.keys(&format!("Who pays?{ENTER}"));
    window.see(&card("Q1"), "You asked: Who pays?");

    window.click(&format!("{} input[value=A]", card("Q2")));
    sandbox.set_agent("sh -c 'echo Invalid API key; exit 1'");
    window.press("Review my answers");
    window.see(".job", "Invalid API key");
    window.press("History");
    window.see(".job", "Invalid API key");
}
