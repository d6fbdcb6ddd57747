use crate::sandbox::{DECISIONS, Sandbox};
use crate::window::{ENTER, Window};

#[test]
fn settling_both_sides_as_written_is_challenged_and_a_key_picks_which_holds() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "support-routing");
    window.wait_for(".contradiction");
    window.keys(&format!("jjr{ENTER}r"));
    window.see(".next-step", "both were settled as written");
    window.press("Pick which holds");
    window.wait_for(".contradiction:focus");
    window.keys("a");
    window.see(".toast", "D1 holds");
    window.expect_focus("Q2");
    let questions = "support-routing/context/clarifications.md";
    assert_eq!(sandbox.question(questions, "Q2")["open"], true);
    window.press("Decisions");
    window.see("[data-decision=D2]", "It must agree with D1");
}

#[test]
fn prose_on_a_decision_settles_nothing_and_is_sent_back_as_an_objection() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(DECISIONS);
    let window = Window::open(&sandbox, "support-routing");
    window.click("[data-decision=D1] h3");
    window.keys("really too soon");
    window.see("[name=objection]", "really too soon");
    assert_eq!(sandbox.read(DECISIONS), before);
    window.go_on();
    window.see("[data-decision=D1] .badge", "Sent back");

    window.press("Reopen");
    window.see("[data-decision=D3] .badge", "Needs review");
}
