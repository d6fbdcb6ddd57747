use serde_json::json;

use crate::sandbox::{BILLING, DECISIONS, Sandbox, each};

fn answer(sandbox: &Sandbox, id: &str, choice: &str) {
    sandbox.json(0, &["answer", BILLING, id, "--choice", choice]);
}

fn is_blocked_by_a_loss(sandbox: &Sandbox) -> bool {
    sandbox.check("subscription-billing")["action"] == "restore_answers"
}

#[test]
fn blank_deleted_and_replaced_answers_are_dropped_and_restored() {
    let sandbox = Sandbox::with_samples();
    answer(&sandbox, "Q1", "A");
    let stale = sandbox.read(BILLING);
    [("Q1", "B"), ("Q2", "C"), ("Q3", "A")]
        .iter()
        .for_each(|(id, choice)| answer(&sandbox, id, choice));
    let answered = sandbox.read(BILLING);
    sandbox.write(BILLING, stale.replacen("\n\n**Answer:**\n", "\n", 1));

    assert!(is_blocked_by_a_loss(&sandbox));
    assert!(
        each(&sandbox.json(0, &["autofill", BILLING, "--dry-run"])["skipped"], "reason")
            .contains(&"answer_dropped")
    );
    assert_eq!(
        each(&sandbox.json(0, &["restore", BILLING, "--dry-run"])["restored"], "id"),
        ["Q1", "Q2", "Q3"]
    );
    assert!(is_blocked_by_a_loss(&sandbox));
    sandbox.json(0, &["restore", BILLING]);
    assert_eq!((sandbox.read(BILLING), is_blocked_by_a_loss(&sandbox)), (answered, false));
    assert_eq!(
        each(&sandbox.json(0, &["history", BILLING])["entries"], "event"),
        [&["answered"; 4][..], &["restored"; 3]].concat()
    );
}

#[test]
fn conflicts_and_unmatched_answers_wait_for_a_decision() {
    let sandbox = Sandbox::with_samples();
    ["Q1", "Q2", "Q3", "Q4"].iter().for_each(|id| answer(&sandbox, id, "A"));
    let text = sandbox
        .read(BILLING)
        .replacen("**Answer:** A", "**Answer:** B", 2)
        .replace("**Answer:** A", "**Answer:**");
    sandbox.write(
        BILLING,
        text.replace("Which people take up", "Who takes up")
            .replace("### Q3:", "### Q30:")
            .replace("Annual discount", "Gone"),
    );

    let report = sandbox.json(0, &["restore", BILLING]);
    assert_eq!(
        (each(&report["conflicts"], "id"), each(&report["unmatched"], "id"), &report["restored"]),
        (vec!["Q1", "Q2"], vec!["Q3", "Q4"], &json!([]))
    );
    assert_eq!(report["unmatched"][0]["suggestions"][0]["id"], "Q30");
    sandbox.json(0, &["restore", BILLING, "--keep-mine", "Q1"]);
    sandbox.json(0, &["restore", BILLING, "--keep-file"]);
    sandbox.json(0, &["restore", BILLING, "Q3", "--place", "Q30"]);
    assert!(is_blocked_by_a_loss(&sandbox));
    sandbox.json(0, &["restore", BILLING, "--dismiss", "Q4"]);

    assert!(!is_blocked_by_a_loss(&sandbox));
    let picks: Vec<_> = sandbox
        .questions(BILLING)
        .iter()
        .take(4)
        .map(|q| q["answer"]["choices"][0].clone())
        .collect();
    assert_eq!(json!(picks), json!(["A", "B", "A", null]));
}

#[test]
fn a_doubled_question_gets_no_answer_unasked() {
    let sandbox = Sandbox::new();
    let question = "### Q1: Colour\nA. Red\nB. Blue\n**Answer:**\n";
    sandbox.write("clarifications.md", question);
    sandbox.json(0, &["answer", "clarifications.md", "Q1", "--choice", "B"]);
    sandbox.write("clarifications.md", question.repeat(2));
    assert_eq!(
        each(&sandbox.json(0, &["restore", "clarifications.md"])["unmatched"], "id"),
        ["Q1"]
    );
    assert_eq!(sandbox.read("clarifications.md"), question.repeat(2));
}

#[test]
fn a_found_answer_can_be_offered_back_and_an_edit_to_it_only_updates_the_record() {
    let sandbox = Sandbox::new();
    let file = "aidlc-docs/questions.md";
    sandbox.write(
        file,
        "## Question 1\nWhich colour suits the logo?\n\nA) Red\nB) Blue\n\n[Answer]: A\n",
    );
    for (old, new) in [("]: A", "]: A"), ("]: A", "]: B")] {
        sandbox.rewrite(file, old, new);
        assert_eq!(sandbox.check(".")["ready"], true);
    }
    sandbox.rewrite(file, "the logo", "the new logo");
    assert_eq!(sandbox.check(".")["action"], "confirm_answers");
    sandbox.rewrite(file, "\n[Answer]: B\n", "");
    assert_eq!(sandbox.check(".")["action"], "restore_answers");
    sandbox.json(0, &["restore", file]);
    assert!(sandbox.read(file).ends_with("B) Blue\n\n[Answer]: B — Blue\n"));
}

#[test]
fn a_torn_last_line_spoils_nothing() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(BILLING);
    answer(&sandbox, "Q1", "A");
    let journal = &sandbox.journals()[0];
    let text = std::fs::read_to_string(journal).unwrap();
    assert!(text.lines().all(|line| line.starts_with("{\"v\":2,")));
    std::fs::write(journal, text + "{\"v\":2,\"time\":\"2026").unwrap();

    answer(&sandbox, "Q2", "B");
    sandbox.write(BILLING, stale);
    assert_eq!(each(&sandbox.json(0, &["restore", BILLING])["restored"], "id"), ["Q1", "Q2"]);
}

#[test]
fn a_write_that_was_cut_off_is_judged_by_the_file() {
    for reached_the_file in [true, false] {
        let sandbox = Sandbox::with_samples();
        answer(&sandbox, "Q1", "A");
        let before = sandbox.read(BILLING);
        answer(&sandbox, "Q1", "B");
        let journal = std::fs::read_to_string(&sandbox.journals()[0]).unwrap();
        std::fs::write(&sandbox.journals()[0], journal.trim_end().rsplit_once('\n').unwrap().0)
            .unwrap();
        if !reached_the_file {
            sandbox.write(BILLING, before);
        }
        let question = sandbox.question(BILLING, "Q1");
        assert_eq!(
            (question["draft"].is_null(), &question["answer"]["source"]),
            (reached_the_file, &json!("chosen"))
        );
        assert!(!is_blocked_by_a_loss(&sandbox));
    }
}

#[test]
fn a_newer_journal_is_never_written_to() {
    let sandbox = Sandbox::with_samples();
    answer(&sandbox, "Q1", "A");
    let journal = &sandbox.journals()[0];
    let newer = std::fs::read_to_string(journal).unwrap() + "{\"v\":3,\"type\":\"unheard_of\"}\n";
    std::fs::write(journal, &newer).unwrap();
    let before = sandbox.read(BILLING);

    let error = &sandbox.json(2, &["answer", BILLING, "Q2", "--choice", "A"])["error"];
    assert!(
        error["code"] == "journal" && error["message"].as_str().unwrap().contains("newer Clarify")
    );
    assert_eq!(sandbox.check("subscription-billing")["blockers"][0]["code"], "journal_unreadable");
    assert_eq!((sandbox.read(BILLING), std::fs::read_to_string(journal).unwrap()), (before, newer));
}

#[test]
fn answers_go_along_when_json_takes_over_from_markdown() {
    let sandbox = Sandbox::with_samples();
    let json = BILLING.replace(".md", ".json");
    sandbox.json(0, &["autofill", BILLING, "--must-answer"]);
    sandbox.json(0, &["convert", BILLING, "-o", "stale.json"]);
    answer(&sandbox, "Q1", "C");
    answer(&sandbox, "Q2", "A");
    sandbox.write(&json, sandbox.read("stale.json"));

    assert_eq!(sandbox.question(&json, "Q3")["answer"]["source"], "autofilled");
    assert!(is_blocked_by_a_loss(&sandbox));
    sandbox.json(0, &["restore", &json, "--keep-mine", "Q1"]);
    sandbox.json(0, &["restore", &json, "--keep-file", "Q2"]);
    assert!(!is_blocked_by_a_loss(&sandbox));
}

#[test]
fn a_deleted_files_answers_block_until_they_are_dismissed() {
    let sandbox = Sandbox::with_samples();
    let file = "support-routing/context/clarifications.md";
    sandbox.json(0, &["answer", file, "Q1", "--choice", "B"]);
    std::fs::remove_file(sandbox.path(file)).unwrap();

    assert_eq!(sandbox.check("support-routing")["action"], "restore_answers");
    assert_eq!(each(&sandbox.json(0, &["restore", file, "--dismiss"])["dismissed"], "id"), ["Q1"]);
    assert_eq!(sandbox.check("support-routing")["action"], "settle_decisions");
}

#[test]
fn dismissals_are_undone_and_redone_together() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(BILLING);
    ["Q1", "Q2"].iter().for_each(|id| answer(&sandbox, id, "A"));
    sandbox.write(BILLING, stale);
    sandbox.json(0, &["restore", BILLING, "--dismiss"]);
    assert!(!is_blocked_by_a_loss(&sandbox));

    assert_eq!(each(&sandbox.json(0, &["undo", BILLING])["changed"], "id"), ["Q1", "Q2"]);
    assert!(is_blocked_by_a_loss(&sandbox));
    sandbox.json(0, &["redo", BILLING]);
    assert!(!is_blocked_by_a_loss(&sandbox));

    sandbox.json(0, &["undo", BILLING]);
    sandbox.json(0, &["restore", BILLING]);
    assert_eq!(sandbox.json(1, &["redo", BILLING])["error"]["code"], "refused");
}

#[test]
fn a_settlement_that_a_rewrite_undid_is_told_until_dismissed() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(DECISIONS);
    let warnings = || sandbox.check("support-routing")["warnings"].clone();
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "By noon."]);
    assert_eq!(warnings(), json!([]));
    sandbox.json(2, &["dismiss", "support-routing", "--settlement", "D1"]);

    sandbox.write(DECISIONS, stale.replace("D1: Reply within the hour", "D9: First reply"));
    assert_eq!(
        warnings(),
        json!(["A rewrite changed D9, which the person had settled as: By noon."])
    );
    sandbox.json(0, &["dismiss", "support-routing", "--settlement", "D9"]);
    assert_eq!(warnings(), json!([]));
}

#[test]
fn answers_that_pass_the_question_on_are_pointed_out() {
    let sandbox = Sandbox::with_samples();
    for (choice, text, defers) in [
        ("D", "Not me, Finance would know", true),
        ("D", "I don’t know", true),
        ("D", "Ask Priya", true),
        ("D", "Not sure, ask Bob", true),
        ("D", "We ask customers to confirm their seats", false),
        ("D", "The invoice will tell them", false),
        ("A", "Finance can confirm", false),
    ] {
        sandbox.json(0, &["answer", BILLING, "Q3", "--choice", choice, "--text", text]);
        assert_eq!(sandbox.question(BILLING, "Q3")["defers"], defers, "{text}");
    }
}
