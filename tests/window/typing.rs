//! What is typed on a card, with the display's own keyboard.

use crate::sandbox::{BILLING, Sandbox, until};
use crate::window::{ENTER, RIGHT, Window, card};

const FILE: &str = "clarifications.md";

/// What stands in each answer's place.
fn slots(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.read(FILE);
    let after_slots = text.split("**Answer:**").skip(1);
    after_slots.map(|rest| rest.split("### ").next().unwrap().trim().into()).collect()
}

#[test]
fn each_entry_is_saved_as_it_was_read_on_its_own_question() {
    const OWN: &str = "Your own words";
    // A bar is a pause, which is what once made a letter a command.
    let cases = [
        ("ja", OWN, "ja"),
        ("ja, klar", OWN, "ja, klar"),
        ("a| month after renewal", OWN, "a month after renewal"),
        ("b or c", OWN, "b or c"),
        ("5", OWN, "5"),
        ("w|e need tax advice", OWN, "we need tax advice"),
        ("?? no idea", OWN, "?? no idea"),
        ("Finance decides.", OWN, "Finance decides."),
        ("Ask them first.", OWN, "Ask them first."),
        ("b - one\ntwo", "Choice B, with a note", "B — one\ntwo"),
        ("a|b", "Choices A, B", "A, B"),
    ];
    let question = |(number, several, slot): (usize, &str, &str)| {
        format!(
            "### Q{number}: Case {number}\nWhich?{several}\n\nA. Sales\nB. Finance\nC. Legal\n\n**Answer:**{slot}\n\n"
        )
    };
    let plain = (1..cases.len()).map(|number| (number, "", ""));
    let last = [(11, " Select all that apply.", ""), (12, "", " C — legal insists")];
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, plain.chain(last).map(question).collect::<String>());
    let window = Window::open(&sandbox, ".");
    let write = |keys: &str| {
        for (at, part) in keys.split('|').enumerate() {
            window.xdotool(&["sleep", if at > 0 { "0.7" } else { "0" }]);
            for (at, line) in part.split('\n').enumerate() {
                if at > 0 {
                    window.xdotool(&["key", "shift+Return"]);
                }
                window.xdotool(&["type", "--", line]);
            }
        }
    };

    for (number, (typed, says, _)) in (1..).zip(cases) {
        window.expect_focus(&format!("Q{number}"));
        write(typed);
        window.see("textarea:focus", &typed.replace('|', ""));
        assert_eq!(window.text(".reading"), says, "{typed}");
        window.xdotool(&["key", if number < cases.len() { "Return" } else { "Down" }]);
    }
    let holds = |last| {
        let wanted: Vec<_> = cases.iter().map(|(.., saved)| *saved).chain([last]).collect();
        until(last, || (slots(&sandbox) == wanted).then_some(()))
    };
    holds("C — legal insists");

    window.expect_focus("Q12");
    write("a");
    window.see(&format!("{} .banner", card("Q12")), "legal insists");
    window.xdotool(&["key", "Escape"]);
    holds("A");
}

#[test]
fn at_full_speed_a_pick_takes_two_keys_and_a_recommendation_one() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    let entries = [format!("a{ENTER}"), format!("b or c{ENTER}"), RIGHT.into()];
    window.keys(&entries.iter().cycle().take(25).cloned().collect::<String>());

    window.see(".dialog", "Your answers · 25");
    for (question, at) in sandbox.questions(BILLING).iter().zip(0..) {
        let answer = &question["answer"];
        let (saved, wanted) = match at % 3 {
            0 => (&answer["choices"][0], "A"),
            1 => (&answer["text"], "b or c"),
            _ => (&answer["source"], "accepted"),
        };
        assert_eq!(saved, wanted, "{}", question["id"]);
    }
}

#[test]
fn a_click_on_another_card_takes_none_of_the_keys_before_it_along() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    let words = "whatever the contract with the customer says";
    window.type_and_click(words, &format!("{} h3", card("Q2")));
    window.expect_focus("Q2");
    window.see(&card("Q1"), "Saved");
    assert_eq!(sandbox.question(BILLING, "Q1")["answer"]["text"], words);
    assert_eq!(window.text("textarea"), "");
}
