//! What stays in view.

use crate::sandbox::{BILLING, Sandbox, until};
use crate::window::{ENTER, Window, card};

const NEW_QUESTION: &str =
    "### Q26: Gift cards\nMay a plan be paid by gift card?\n\nA. Yes\nB. No\n\n**Answer:**\n\n";

#[test]
fn a_rewrite_disturbs_neither_the_field_nor_the_scroll_position() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys(&ENTER.repeat(8));
    window.pick("Q9", "B");
    window.see(&card("Q9"), "Saved");
    window.keys("Only for ");
    window.rest();
    let place =
        || window.eval("return Math.round(document.activeElement.getBoundingClientRect().top)");
    let before = place();

    sandbox.write(
        BILLING,
        sandbox
            .read(BILLING)
            .replace("### Q9:", "### Q40:")
            .replace("### Q8:", &format!("{NEW_QUESTION}### Q8:")),
    );
    window.expect_focus("Q40");
    window.rest();
    assert_eq!(place(), before);

    window.keys(&format!("annual plans{ENTER}"));
    until("the whole note is saved", || {
        sandbox.read(BILLING).contains("**Answer:** B — Only for annual plans\n").then_some(())
    });
    assert_eq!(sandbox.question(BILLING, "Q40")["answer"]["text"], "Only for annual plans");
}

#[test]
fn a_long_file_is_scrolled_and_answered_anywhere() {
    let sandbox = Sandbox::new();
    let question = |n| {
        format!(
            "### Q{n}: Number {n}\nA. Yes\nB. No\n\n**Answer:**{}\n\n",
            if n < 200 { " A" } else { "" }
        )
    };
    sandbox.write("clarifications.md", (1..=400).map(question).collect::<String>());
    let window = Window::open(&sandbox, ".");
    window.expect_focus("Q200");
    let top = || {
        window.eval(&format!(
            "return document.querySelector(`{}`).getBoundingClientRect().top",
            card("Q201")
        ))
    };
    let before = top();
    window.go_to("Q201");
    window.rest();
    assert_eq!(top(), before, "a card stays under the pointer that clicks it");
    window.pick("Q200", "B");
    window.pick("Q201", "B");
    window.see(".top-bar", "201 of 400");

    until("the last question is reached", || {
        window.eval("document.querySelector('.scroller').scrollTop = 1e7");
        window.text(&card("Q400")).contains("Number 400").then_some(())
    });
    assert!(
        window.eval("return document.querySelectorAll('.rows > li').length").as_u64() < Some(300)
    );
}

#[test]
fn differences_are_marked_and_an_alert_stays_in_view() {
    let sandbox = Sandbox::with_samples();
    for id in 1..=12 {
        sandbox.say(BILLING, &format!("Q{id}"), "Refund within 30 days");
    }
    sandbox.write_rested(
        BILLING,
        sandbox
            .read(BILLING)
            .replace("within 30", "within 14")
            .replace("on a given day?", "at midnight?"),
    );
    let window = Window::open(&sandbox, "subscription-billing");
    window.expect_focus("Q1");
    window.keys(crate::window::ENTER);
    window.expect_focus("Q13");
    window.see(".reminder", "A change from outside disagrees with 11 of your answers");
    window.see(".recovery mark", "30\n14");
    window.see(".recovery mark", "on a given day\nat midnight");

    window.press("Review");
    window.wait_until_gone(".reminder button");
    let is_in_view =
        "const top = (part) => document.querySelector(part).getBoundingClientRect().top;
        return top('.recovery h2') > top('.scroller')";
    assert_eq!(window.eval(is_in_view), true);
    window.press("Keep all mine");
    until("all are kept", || {
        (sandbox.read(BILLING).matches("within 30 days").count() == 11).then_some(())
    });
}
