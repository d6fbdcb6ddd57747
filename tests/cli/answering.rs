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

#[test]
fn an_agents_notes_stay_under_a_new_answer_and_the_persons_own_lines_go() {
    let (sandbox, file) = (Sandbox::new(), "aidlc-docs/questions.md");
    let original = crate::sandbox::stage("Doors", " A\nA survey says so.");
    sandbox.write_rested(file, &original);
    sandbox.json(0, &["answer", file, "Q1", "--choice", "B", "--text", "Mine\n\nand more"]);
    sandbox.choose(file, "Q1", "A");
    let kept = "[Answer]: A — Red\n  <!-- end of answer -->\nA survey says so.\n";
    assert!(sandbox.read(file).ends_with(kept), "{}", sandbox.read(file));
    (0..2).for_each(|_| drop(sandbox.json(0, &["undo"])));
    assert_eq!(sandbox.read(file), original);
}

#[test]
fn a_file_in_an_old_encoding_blocks_until_it_is_saved_as_utf8() {
    let (sandbox, file) = (Sandbox::new(), "aidlc-docs/questions.md");
    sandbox.write_rested(file, crate::sandbox::stage("Café", ""));
    sandbox.choose(file, "Q1", "A");
    let good = sandbox.read(file);
    let latin: Vec<u8> = good.replace('—', "-").chars().map(|c| c as u8).collect();
    let wide: Vec<u8> = good.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin, wide] {
        sandbox.write_rested(file, &bytes);
        let said = sandbox.check(".")["blockers"][0]["summary"].to_string();
        assert!(
            said.contains("questions.md: line 1: this is not UTF-8 text; save it as UTF-8"),
            "{said}"
        );
        sandbox.json(2, &["answer", file, "Q1", "--choice", "B"]);
        assert_eq!(std::fs::read(sandbox.path(file)).unwrap(), bytes);
    }
    sandbox.write_rested(file, good);
    assert_eq!(sandbox.question(file, "Q1")["answer"]["by"], "Dana");
    assert_eq!(sandbox.check(".")["ready"], true);
}
