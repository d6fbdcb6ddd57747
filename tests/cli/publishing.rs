//! What a shared Send publishes, and whose word each part of it is.

use std::fs;

use crate::sandbox::{DEALS, KITES, Ran, Team};
use crate::sharing::sent;

const FILE: &str = "kites/clarifications.md";

#[test]
fn a_send_settles_no_loss_and_lets_no_guard_go_in_passing() {
    let (team, dana) = Team::start(&[(FILE, DEALS)]);
    dana.choose(FILE, "Q2", "B");
    dana.send("kites");
    dana.write_rested(FILE, DEALS);
    dana.send("kites");
    dana.push();
    let agent = team.fresh();
    assert_eq!(agent.lost("."), ["Q2"]);
    agent.rewrite(FILE, "[Q1]", "[]");
    assert!(agent.verdict().contains(&"guard_lowered".into()));
}

#[test]
fn an_answer_that_was_thrown_away_is_never_published() {
    let (_team, dana) = Team::start(&[(FILE, KITES)]);
    dana.say(FILE, "Q1", "Not for anyone");
    dana.git("checkout -q .");
    dana.choose(FILE, "Q2", "B");
    let refused = Ran::of(&mut dana.clarify(&["send", "kites"]));
    assert!(refused.err.contains("restore or dismiss") && dana.receipts().is_empty());
    dana.json(0, &["restore", FILE, "--keep-file", "Q1"]);
    assert!(!fs::read_to_string(dana.send("kites")).unwrap().contains("Not for anyone"));
}

#[test]
fn whoever_sends_an_approval_of_a_changed_plan_is_the_one_who_approves() {
    const PLAN: &str = "aidlc-docs/plan.md";
    let plan = "# Plan\n\n- [ ] Back up the data\n\n## Approval\nDo you approve this plan?\n\n\
        A) Approve\nB) Request changes\n\n[Answer]:\n";
    let (team, dana) = Team::start(&[(PLAN, plan)]);
    let kim = team.join("Kim", &dana);
    kim.choose(PLAN, "Q1", "A");
    kim.send(".");
    kim.push();
    dana.pull();
    dana.rewrite(PLAN, "Back up", "Drop");
    dana.send(".");
    dana.push();
    assert_eq!(team.fresh().questions(PLAN)[0]["answer"]["by"], "Dana");
}

#[test]
fn an_unsent_answer_on_a_branch_outlasts_a_send_on_another() {
    let (_team, dana) = sent();
    dana.git("switch -qc private");
    dana.choose(FILE, "Q1", "A");
    dana.commit();
    dana.git("switch -q main");
    dana.choose(FILE, "Q2", "A");
    dana.send("kites");
    dana.commit();
    dana.git("switch -q private");
    assert_eq!(dana.verdict(), ["not_sent"]);
}
