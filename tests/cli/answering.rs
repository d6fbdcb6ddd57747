use serde_json::json;

use crate::sandbox::{BILLING, DECISIONS, RETURNS, Sandbox, each};

#[test]
fn show_gives_questions_and_decisions() {
    let sandbox = Sandbox::with_samples();
    let question = sandbox.question(RETURNS, "Q1");
    assert_eq!(
        question["answer"],
        json!({ "choices": ["C"], "text": "Electronics get less time than clothing.", "source": "file", "by": null })
    );
    assert_eq!(
        question["recommendation"],
        json!({ "choice": "B", "text": "It is what shoppers expect." })
    );
    assert_eq!(
        (&question["must_answer"], &question["choices"][3]["is_other"]),
        (&json!(true), &json!(true))
    );
    assert_eq!(
        each(&sandbox.json(0, &["show", DECISIONS])["decisions"], "status"),
        ["needs-review", "needs-review", "resolved", "conflict-resolved"]
    );
    assert!(sandbox.run(&["show", RETURNS]).out.contains("  ● C. It depends on the product\n"));
}

#[test]
fn an_answer_knows_its_source() {
    let sandbox = Sandbox::with_samples();
    let answer = |arguments: &[&str]| {
        sandbox.json(0, &[&["answer", BILLING], arguments].concat())["answer"].clone()
    };
    assert_eq!(
        answer(&["q1", "--choice", "b", "--text", "-1 day"]),
        json!({ "choices": ["B"], "text": "-1 day", "source": "chosen", "by": "Dana" })
    );
    assert_eq!(answer(&["Q2", "--accept"])["source"], "accepted");
    sandbox.json(0, &["autofill", BILLING]);
    sandbox.rewrite(BILLING, "**Answer:**\n", "**Answer:** C\n");
    let sources: Vec<_> =
        sandbox.questions(BILLING).iter().take(6).map(|q| q["answer"]["source"].clone()).collect();
    assert_eq!(sources, ["chosen", "accepted", "autofilled", "autofilled", "autofilled", "file"]);
    assert_eq!(answer(&["Q1", "--clear"]), json!(null));
}

#[test]
fn a_dry_run_writes_nothing_and_undo_takes_back_a_whole_autofill() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(BILLING);
    let preview = sandbox.json(0, &["autofill", BILLING, "--dry-run"]);
    assert_eq!(
        (each(&preview["skipped"], "reason"), sandbox.read(BILLING)),
        (vec!["must_answer"; 5], before.clone())
    );
    assert_eq!(sandbox.json(0, &["autofill", BILLING]), preview);

    let filled = sandbox.read(BILLING);
    sandbox.json(0, &["undo", BILLING]);
    assert_eq!(
        (sandbox.read(BILLING), &sandbox.check("subscription-billing")["action"]),
        (before, &json!("answer_questions"))
    );
    sandbox.json(1, &["undo", BILLING]);
    sandbox.json(0, &["redo", BILLING]);
    assert_eq!(
        (sandbox.read(BILLING), &sandbox.question(BILLING, "Q3")["answer"]["source"]),
        (filled, &json!("autofilled"))
    );
}

#[test]
fn convert_never_replaces_a_file_unasked() {
    let sandbox = Sandbox::with_samples();
    assert_eq!(sandbox.json(0, &["convert", RETURNS, "-o", "new.md"])["answers"], 5);
    assert_eq!(sandbox.json(0, &["lint", "new.md"])["diagnostics"], json!([]));
    assert_eq!(sandbox.json(2, &["convert", RETURNS, "-o", BILLING])["error"]["code"], "invalid");
    assert!(sandbox.read(BILLING).contains("Subscription billing"));
}

#[test]
fn several_choices_are_for_ai_dlc_only() {
    let sandbox = Sandbox::with_samples();
    let file = "library-kiosk/aidlc-docs/inception/requirement-questions.md";
    assert_eq!(
        sandbox.json(0, &["answer", file, "Q2", "--choice", "C", "--choice", "A"])["answer"]["choices"],
        json!(["A", "C"])
    );
    sandbox.json(2, &["answer", BILLING, "Q1", "--choice", "A", "--choice", "B"]);
}
