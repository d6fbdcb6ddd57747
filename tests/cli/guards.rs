//! Only a person lowers a guard.

use crate::sandbox::{DEALS, DECISIONS, MISSION, NONE, Sandbox, each};

const SCOPED: &str = "company-operations/context/clarifications.md";
const DEAL: &str = "deals/clarifications.md";

fn samples() -> Sandbox {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested(DEAL, DEALS);
    sandbox
}

#[test]
fn what_an_agent_lowers_holds_until_the_person_has_seen_the_difference_and_sent() {
    let resolved = [("inputs: true", "inputs: false"), ("needs-review", "resolved")];
    let cases: [(_, &[_], &[_]); 7] = [
        (DECISIONS, &resolved, &["The contradiction", "Reply within the hour", "One shift"]),
        (DECISIONS, &[("### D2", "### Notes")], &["One shift"]),
        (SCOPED, &[("recommendation: true", "recommendation: false")], &["The scope"]),
        (DEAL, &[("[Q1]", "[]")], &["Approver"]),
        (DEAL, &[("Who approves", "Who hears of")], &["Approver"]),
        (MISSION, &[("clarifying", "planned")], &["Which roles", "How far"]),
        (MISSION, &[("clarifying", "completed")], &["Which roles", "How far"]),
    ];
    for (file, edits, guards) in cases {
        let (sandbox, project) = (samples(), file.split('/').next().unwrap());
        let is_lowered = || sandbox.blockers(&[project]).contains(&"guard_lowered".into());
        assert!(!is_lowered());
        let text = edits.iter().fold(sandbox.read(file), |text, (old, new)| text.replace(old, new));
        sandbox.write_rested(file, text);
        assert!(is_lowered(), "{edits:?}");
        assert_eq!(sandbox.json(0, &["list", project])["projects"][0]["turn"], "yours");
        let sent = sandbox.json(0, &["send", project]);
        let titles = each(&sent["lowered"], "title");
        assert!(
            titles.len() == guards.len()
                && titles.iter().zip(guards).all(|(a, b)| a.starts_with(b)),
            "{titles:?}"
        );
        assert!(!is_lowered(), "{edits:?}");
        // A completed mission's record has been closed by now.
        if edits[0].1 != "completed" {
            sandbox.json(0, &["send", project, "--undo"]);
            assert_eq!(
                sandbox.json(0, &["send", project, "--dry-run"])["lowered"],
                sent["lowered"]
            );
            assert!(is_lowered(), "{edits:?}");
        }
    }
}

#[test]
fn deleting_moving_or_committing_lowers_nothing() {
    let sandbox = samples();
    let is_lowered = |dir| sandbox.blockers(&[dir]).contains(&"guard_lowered".into());
    sandbox.git("init -q");
    assert!(!is_lowered("support-routing"));
    std::fs::rename(sandbox.path("support-routing"), sandbox.path("moved")).unwrap();
    sandbox.rewrite("moved/context/decisions.md", "needs-review", "resolved");
    assert!(is_lowered("moved"));
    sandbox.git("add .");
    sandbox.git("commit -qm all");
    assert!(is_lowered("moved"));
    std::fs::remove_file(sandbox.path("moved/context/decisions.md")).unwrap();
    assert!(is_lowered("moved"));
    sandbox.json(0, &["send", "moved"]);
    assert!(!is_lowered("moved"));
    sandbox.json(0, &["send", "moved", "--undo"]);
    assert!(is_lowered("moved"));
}

#[test]
fn what_the_person_settles_is_lowered_and_undo_raises_it_again() {
    let sandbox = samples();
    sandbox.json(0, &["dismiss", "company-operations", "--scope"]);
    assert!(!sandbox.blockers(&["company-operations"]).contains(&"guard_lowered".into()));
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "In a day."]);
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D2"]);
    assert_eq!(sandbox.blockers(&["support-routing"]), NONE);
    let settled = sandbox.read(DECISIONS);
    sandbox.json(0, &["undo", DECISIONS]);
    sandbox.write_rested(DECISIONS, settled);
    assert_eq!(sandbox.blockers(&["support-routing"]), ["guard_lowered"]);

    sandbox.check("deals");
    sandbox.rewrite(DEAL, "[Q1]", "[]");
    sandbox.choose(DEAL, "Q1", "A");
    assert_eq!(sandbox.blockers(&["deals"]), ["gate_insufficient"]);
}

#[test]
fn any_decision_that_needs_review_blocks_sent_or_not() {
    let sandbox = samples();
    sandbox.rewrite(DECISIONS, "inputs: true", "inputs: false");
    sandbox.json(0, &["send", "support-routing"]);
    assert_eq!(sandbox.blockers(&["support-routing", "--sent"]), ["needs_review"]);
}

#[test]
fn a_new_style_or_another_branch_lowers_nothing() {
    let sandbox = Sandbox::new();
    let blockers = || sandbox.blockers(&[]);
    sandbox.write_rested(DEAL, DEALS.replace("[Q1]", "[]"));
    for words in ["init -qb main", "add .", "commit -qm plain", "switch -qc strict"] {
        sandbox.git(words);
    }
    sandbox.write_rested(DEAL, DEALS);
    sandbox.git("commit -qam strict");
    assert_eq!(blockers(), ["must_answer_open", "gate_insufficient"]);
    sandbox.git("switch -q main");
    assert_eq!(blockers(), ["gate_insufficient"]);
    sandbox.git("switch -q strict");
    assert_eq!(blockers(), ["must_answer_open", "gate_insufficient"]);
    sandbox.rewrite(DEAL, "a discount", "a `discount`");
    assert_eq!(blockers(), ["must_answer_open", "gate_insufficient"]);
}
