//! An answer that git holds on another line of history is elsewhere, not lost.

use crate::sandbox::{KITES, NONE, Ran, Sandbox};

const FILE: &str = "clarifications.md";

/// On `topic`, which was made from `main` before any answer.
fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, KITES);
    ["init -b main", "add .", "commit -m Ask", "checkout -b topic"]
        .iter()
        .for_each(|step| sandbox.git(step));
    sandbox
}

fn commit_answer(sandbox: &Sandbox, id: &str, choice: &str) {
    sandbox.choose(FILE, id, choice);
    sandbox.git("commit -am Answer");
}

#[track_caller]
fn assert_quiet_after(sandbox: &Sandbox, step: &str) {
    sandbox.git(step);
    assert_eq!(sandbox.lost("."), NONE, "after git {step}");
}

/// Whether a stale rewrite is noticed, with no look between it and what came before.
#[track_caller]
fn assert_guarded(sandbox: &Sandbox, ids: &[&str]) {
    let whole = sandbox.read(FILE);
    sandbox.write(FILE, KITES);
    assert_eq!(sandbox.lost("."), ids);
    sandbox.json(0, &["restore", FILE]);
    assert_eq!(sandbox.read(FILE), whole);
}

#[test]
fn each_branch_guards_its_own_answers() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    assert_quiet_after(&sandbox, "checkout main");
    sandbox.json(0, &["restore", FILE]);
    assert_eq!(sandbox.read(FILE), KITES);

    commit_answer(&sandbox, "Q1", "B");
    for branch in ["topic", "main", "-b later topic"] {
        sandbox.git(&format!("checkout {branch}"));
        assert_guarded(&sandbox, &["Q1"]);
        assert_eq!(sandbox.question(FILE, "Q1")["answer"]["by"], "Dana");
    }
}

#[test]
fn an_answer_that_was_changed_on_a_branch_is_still_guarded_where_it_was_not() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    sandbox.git("checkout -b later");
    commit_answer(&sandbox, "Q1", "B");
    sandbox.git("checkout topic");
    assert_guarded(&sandbox, &["Q1"]);
    assert_quiet_after(&sandbox, "checkout later");
    assert_quiet_after(&sandbox, "checkout main");
}

#[test]
fn an_answer_is_guarded_on_branches_made_from_its_own_committed_or_not() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    sandbox.choose(FILE, "Q2", "B");
    sandbox.git("checkout -b later");
    sandbox.write(FILE, KITES);
    sandbox.git("commit -am Rewrite");
    assert_eq!(sandbox.lost("."), ["Q1", "Q2"]);
}

#[test]
fn a_stash_holds_an_answer_for_other_branches_and_is_raised_on_its_own() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    sandbox.choose(FILE, "Q2", "B");
    sandbox.git("stash");
    assert_eq!(sandbox.lost("."), ["Q2"]);
    assert_quiet_after(&sandbox, "checkout main");
    sandbox.git("checkout topic");
    assert_quiet_after(&sandbox, "stash pop");
    assert_guarded(&sandbox, &["Q1", "Q2"]);
}

#[test]
fn a_rebase_and_a_merge_raise_nothing_and_lift_no_guard() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    sandbox.git("branch before-the-rebase");
    assert_quiet_after(&sandbox, "checkout main");
    commit_answer(&sandbox, "Q2", "B");
    for step in ["checkout topic", "rebase main", "checkout main", "merge topic"] {
        assert_quiet_after(&sandbox, step);
    }
    sandbox.write(FILE, KITES);
    sandbox.git("commit -am Rewrite");
    assert_eq!(sandbox.lost("."), ["Q1", "Q2"]);
}

#[test]
fn questions_and_files_of_another_branch_are_not_missed() {
    let sandbox = repository();
    sandbox.write(FILE, format!("{KITES}\n### Q3: Bag\nWhich bag?\n\n**Answer:**\n"));
    sandbox.write("aidlc-docs/plan.md", "## Question 1\nWhen?\n\n[Answer]:\n");
    sandbox.json(0, &["answer", "aidlc-docs/plan.md", "Q1", "--text", "In May"]);
    sandbox.git("add .");
    commit_answer(&sandbox, "Q1", "A");
    sandbox.git("checkout main");
    assert_eq!(
        crate::sandbox::each(&sandbox.check(".")["blockers"], "code"),
        ["gate_insufficient"]
    );
    sandbox.git("checkout topic");
    sandbox.rewrite("aidlc-docs/plan.md", " In May", "");
    assert_eq!(sandbox.lost("."), ["Q1"]);
}

#[test]
fn what_git_does_not_hold_is_raised_and_so_is_everything_without_git() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    sandbox.choose(FILE, "Q2", "B");
    sandbox.git("checkout -f main");
    let ran = Ran::of(sandbox.clarify(&["list"]).env("PATH", ""));
    assert!(ran.out.contains("2 of your answers were dropped"), "{}{}", ran.out, ran.err);
    assert_eq!(sandbox.lost("."), ["Q2"]);
}

#[test]
fn an_answer_stays_the_word_of_whoever_gave_it_through_a_switch() {
    let agent = |sandbox: &Sandbox| sandbox.rewrite(FILE, ":**", ":** B");
    let colleague =
        |sandbox: &Sandbox| drop(sandbox.json(0, &["receive", FILE, "Q1: B", "--from", "Kim"]));
    for give in [agent, colleague] {
        let sandbox = repository();
        sandbox.check(".");
        give(&sandbox);
        let credit = || {
            let question = sandbox.question(FILE, "Q1");
            (question["answer"].clone(), question["unconfirmed"].clone())
        };
        let before = credit();
        ["commit -am Given", "checkout -b later"].iter().for_each(|step| sandbox.git(step));
        commit_answer(&sandbox, "Q1", "C");
        sandbox.git("checkout topic");
        assert_eq!(credit(), before);
    }
}

#[test]
fn any_number_of_newer_branches_hide_no_answer() {
    let sandbox = repository();
    commit_answer(&sandbox, "Q1", "A");
    let commit = |n| {
        format!(
            "commit refs/remotes/origin/b{n}\ncommitter G <g@x> 4000000000 +0000\ndata 4\n{n:03}\nfrom main\n\n"
        )
    };
    let import = sandbox
        .start(sandbox.command("git").arg("fast-import"), (0..200).map(commit).collect::<String>());
    assert_eq!(import.ended().0, 0);
    assert_quiet_after(&sandbox, "checkout main");
}

#[test]
fn a_switch_is_seen_in_a_repository_with_reftables() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, KITES);
    if sandbox.try_git("init -b main --ref-format=reftable").code != 0 {
        return eprintln!("reftables take git 2.45");
    }
    ["add .", "commit -m Ask", "checkout -b topic"].iter().for_each(|step| sandbox.git(step));
    commit_answer(&sandbox, "Q1", "A");
    assert_quiet_after(&sandbox, "checkout main");
    sandbox.git("checkout topic");
    assert_guarded(&sandbox, &["Q1"]);
}
