use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{BILLING, DECISIONS, KITES, RETURNS, Sandbox, until};
use crate::screen::Theme;
use crate::window::{CONTROL, ENTER, ESCAPE, Window, card};

#[test]
fn one_click_restores_what_a_stale_rewrite_dropped() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(BILLING);
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys(&format!("a{ENTER}bnFrom January{ESCAPE}{ENTER}c{ENTER}"));
    window.see(".top-bar", "3 of 25");

    // The stale copy comes back with two numbers swapped, and two choices too.
    let renumbered = stale
        .replace("### Q1:", "### Qx:")
        .replace("### Q2:", "### Q1:")
        .replace("### Qx:", "### Q2:");
    sandbox.write(
        BILLING,
        renumbered
            .replace("A. Everyone who was", "C. Everyone who was")
            .replace("C. Only people who", "A. Only people who"),
    );
    window.see(".next-step", "3 of your answers were dropped");
    assert_eq!(sandbox.check("subscription-billing")["action"], "restore_answers");

    window.click(".next-step button");
    window.wait_until_gone(".recovery");
    let answers: Vec<_> = sandbox
        .read(BILLING)
        .lines()
        .filter(|line| line.starts_with("**Answer:** "))
        .map(str::to_owned)
        .collect();
    assert_eq!(answers, ["**Answer:** A", "**Answer:** B — From January", "**Answer:** A"]);
}

#[test]
fn a_rewrite_while_the_app_was_closed_shows_conflicts_and_unmatched_answers() {
    let sandbox = Sandbox::with_samples();
    sandbox.json(0, &["answer", BILLING, "Q1", "--choice", "A"]);
    sandbox.json(0, &["answer", BILLING, "Q2", "--choice", "B"]);
    sandbox.rewrite(BILLING, "**Answer:** A", "**Answer:** C");
    sandbox.rewrite(BILLING, "**Answer:** B", "**Answer:**");
    sandbox.rewrite(BILLING, "When a list price goes up", "When a list price rises");

    let window = Window::open(&sandbox, "subscription-billing");
    window.see(".recovery", "Anyone with a paid plan");
    window.see(".recovery", "Paid accounts and running trials");
    window.press("Keep mine");
    window.see(&card("Q1"), "Saved · you");
    window.press("Put it there");
    window.wait_until_gone(".recovery");
    assert_eq!(sandbox.question(BILLING, "Q1")["answer"]["choices"][0], "A");
    assert_eq!(sandbox.question(BILLING, "Q2")["answer"]["choices"][0], "B");
}

#[test]
fn text_that_could_not_be_saved_survives_a_crash() {
    let sandbox = Sandbox::with_samples();
    let set_mode = |mode| {
        std::fs::set_permissions(sandbox.path(BILLING), PermissionsExt::from_mode(mode)).unwrap()
    };
    set_mode(0o444);
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys("nHalf a thou");
    until("the journal has it", || {
        sandbox
            .journals()
            .iter()
            .any(|path| std::fs::read_to_string(path).unwrap().contains("Half a thou"))
            .then_some(())
    });
    drop(window);

    set_mode(0o644);
    let window = Window::open(&sandbox, "subscription-billing");
    window.see(&format!("{} textarea", card("Q1")), "Half a thou");
    window.press("Save it");
    window.see(&card("Q1"), "Saved · you");
    assert!(sandbox.read(BILLING).contains("**Answer:** Half a thou\n"));
}

#[test]
fn without_a_journal_the_answer_is_not_kept_and_the_text_stays() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(BILLING);
    std::fs::write(sandbox.data_dir(), "a file where the data folder should be").unwrap();
    let window = Window::open(&sandbox, "subscription-billing");

    window.keys(&format!("nCareful words{ESCAPE}"));
    window.see(&card("Q1"), "It was not kept");
    assert_eq!(window.text(&format!("{} textarea", card("Q1"))), "Careful words");
    assert_eq!(sandbox.read(BILLING), before);

    std::fs::remove_file(sandbox.data_dir()).unwrap();
    window.press("Try again");
    window.see(&card("Q1"), "Saved · you");
}

#[test]
fn a_question_that_is_reworded_mid_sentence_keeps_its_field() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys("n");
    window.wait_for("textarea:focus");
    sandbox.rewrite(BILLING, "Who is counted on a given day?", "Who is counted at midnight?");
    window.see(".rows", "Who is counted at midnight?");

    window.keys("Anyone who can sign in");
    window.see(".rows", "The agent changed this question");
    assert_eq!(window.text("textarea:focus"), "Anyone who can sign in");
    window.press("Use it for the new Q1");
    until("it is placed", || {
        sandbox.read(BILLING).contains("**Answer:** Anyone who can sign in\n").then_some(())
    });
    window.wait_until_gone(".rows .banner");
}

#[test]
fn a_broken_file_keeps_its_last_good_view() {
    let sandbox = Sandbox::with_samples();
    let whole = sandbox.read(RETURNS);
    let window = Window::open(&sandbox, "warehouse-returns");

    sandbox.write(RETURNS, &whole[..whole.len() / 2]);
    window.see(".banner", "last good version");
    window.see(".rows", "Return window");
    window.click(".banner summary");
    window.see(".banner", "cut short");

    sandbox.write(RETURNS, whole);
    window.wait_until_gone(".banner[data-tone=bad]");
}

#[test]
fn a_decisions_words_outlast_a_tab_a_crash_and_a_stale_rewrite() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(DECISIONS);
    let window = Window::open(&sandbox, "support-routing");
    window.press("Review and settle");
    window.keys(" By");
    sandbox.rewrite(DECISIONS, "D1: Reply within the hour", "D7: First reply");
    window.wait_for("[data-decision=D7] [name=decision]:focus");
    window.keys(" noon.");
    window.press("Questions");
    window.press("Decisions");
    window.see("[name=decision]", ". By noon.");
    drop(window);

    let window = Window::open(&sandbox, "support-routing");
    window.see("[name=decision]", ". By noon.");
    window.press("Save and settle");
    window.see(".chips", "Needs review 1");
    let settled = sandbox.read(DECISIONS).replace("D7: First reply", "D1: Reply within the hour");

    sandbox.write(DECISIONS, stale);
    window.see("[data-decision=D1] .banner", "By noon.");
    window.press("Put back");
    window.wait_until_gone("[data-decision=D1] .banner");
    assert_eq!(sandbox.read(DECISIONS), settled);
}

#[test]
fn a_dismissed_answer_comes_back_with_undo_and_is_offered_on_its_likeliest_question() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(BILLING);
    sandbox.json(0, &["answer", BILLING, "Q1", "--choice", "B", "--text", "Net of refunds"]);
    sandbox.write(BILLING, stale.replace("on a given day?", "at midnight?"));
    let window = Window::open(&sandbox, "subscription-billing");

    window.press("Dismiss");
    window.wait_until_gone(".recovery");
    window.chord(&[CONTROL, 'z']);
    window.see(&format!("{} .banner", card("Q1")), "Net of refunds");
    window.press("Use it here");
    window.see(&card("Q1"), "Saved · you");
    assert!(sandbox.read(BILLING).contains("**Answer:** B — Net of refunds\n"));
}

#[test]
fn dismissing_unsaved_text_is_undone_before_any_answer() {
    let sandbox = Sandbox::with_samples();
    let window = Window::open(&sandbox, "subscription-billing");
    window.keys(&format!("a{ENTER}n"));
    window.wait_for("textarea:focus");
    sandbox.rewrite(BILLING, "price goes up", "price rises");
    window.see(".rows", "price rises");
    window.keys("Never");
    window.press("Review unsaved text");
    window.press("Dismiss");
    window.wait_until_gone(".recovery");

    window.chord(&[CONTROL, 'z']);
    window.see(".recovery", "Never");
    assert_eq!(sandbox.question(BILLING, "Q1")["open"], false);
}

#[test]
fn one_key_confirms_or_reuses_an_answer_and_undo_works_on_decisions() {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested("kites/clarifications.md", KITES);
    let window = Window::start(&sandbox, &["."], Theme::Light);
    window.press("kites");
    window.expect_focus("Q1");
    let again = "\n### Q3: Sail, once more\nWhich sail?\n\nA. Silk\nB. Nylon\n\n**Answer:**\n";
    sandbox.write("kites/clarifications.md", KITES.replacen(":**", ":** B", 1) + again);
    window.see(&card("Q1"), "filled in outside Clarify");
    window.keys("y");
    window.see(&card("Q1"), "Answered by Dana");
    window.keys("jj");
    window.see(&card("Q3"), "Dana answered this on");
    window.keys("y");
    until("Q3 is answered", || {
        sandbox.read("kites/clarifications.md").ends_with(":** B\n").then_some(())
    });

    let undecided = sandbox.read(DECISIONS);
    window.leave();
    window.press("support-routing");
    window.press("Review and settle");
    window.keys(" Decided.");
    window.press("Save and settle");
    window.wait_until_gone("[name=decision]");
    window.press("Undo");
    until("the decision is open again", || (sandbox.read(DECISIONS) == undecided).then_some(()));
}
