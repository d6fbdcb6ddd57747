use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::sandbox::{BILLING, DECISIONS, RETURNS, Sandbox, each};

fn blockers(check: &Value) -> Vec<&str> {
    each(&check["blockers"], "code")
}

#[test]
fn must_answer_questions_and_the_gate_block_and_strict_wants_them_confirmed() {
    let sandbox = Sandbox::with_samples();
    assert_eq!(
        blockers(&sandbox.check("subscription-billing")),
        ["must_answer_open", "gate_insufficient"]
    );
    sandbox.json(0, &["autofill", BILLING, "--must-answer"]);
    let check = sandbox.check("subscription-billing/context");
    assert_eq!(
        (&check["ready"], &check["gate"], &check["action"]),
        (&json!(true), &json!("sufficient"), &json!("evaluate_answers"))
    );

    assert_eq!(sandbox.blockers(&["subscription-billing", "--strict"]), ["must_answer_autofilled"]);
    ["Q1", "Q2", "Q6", "Q11", "Q16"]
        .iter()
        .for_each(|id| drop(sandbox.json(0, &["answer", BILLING, id, "--accept"])));
    sandbox.json(0, &["check", "subscription-billing", "--strict", "--allow-unsent"]);
}

#[test]
fn each_guard_blocks_and_can_be_cleared() {
    let sandbox = Sandbox::with_samples();
    let check = sandbox.check("company-operations");
    assert_eq!(
        check["guards"],
        json!({ "scope_recommendation": "on", "contradictory_inputs": "off" })
    );
    assert!(sandbox.run(&["check", "company-operations"]).out.contains("Payroll reconciliation"));
    assert_eq!(sandbox.json(0, &["dismiss", "company-operations", "--scope"])["ready"], true);

    assert_eq!(blockers(&sandbox.check("support-routing")), ["contradictory_inputs"]);
    sandbox.json(1, &["decisions", "confirm", DECISIONS]);
    assert_eq!(
        sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "By noon."])["contradictory_inputs"],
        "on"
    );
    assert_eq!(
        sandbox.json(0, &["decisions", "settle", DECISIONS, "D2"])["contradictory_inputs"],
        "off"
    );
    assert_eq!(sandbox.check("support-routing")["stage"], "ready");

    sandbox.write(DECISIONS, "");
    let check = sandbox.check("support-routing");
    assert_eq!(
        (blockers(&check), &check["guards"]["contradictory_inputs"]),
        (vec!["guard_unknown"], &json!("unknown"))
    );
    assert!(
        check["blockers"][0]["message"]
            .as_str()
            .unwrap()
            .contains("context/decisions.md: the file is empty")
    );
}

#[test]
fn an_error_in_the_metadata_blocks_until_dismissed_and_no_project_is_not_ready() {
    let sandbox = Sandbox::new();
    assert_eq!(blockers(&sandbox.check(".")), ["no_project"]);
    sandbox.write(
        "clarifications.json",
        r#"{"metadata": {"error": {"code": "x", "message": "No sources"}}}"#,
    );
    assert_eq!(blockers(&sandbox.check(".")), ["metadata_error"]);
    assert_eq!(sandbox.json(0, &["dismiss", "--error"])["ready"], true);
    sandbox.rewrite("clarifications.json", "No sources", "Another");
    assert_eq!(blockers(&sandbox.check(".")), ["metadata_error"]);
}

#[test]
fn a_contradiction_lapses_in_each_of_its_ways() {
    let ways: [fn(&Sandbox); 4] = [
        |sandbox| drop(sandbox.json(0, &["answer", RETURNS, "Q6", "--choice", "A"])),
        |sandbox| drop(sandbox.json(0, &["answer", RETURNS, "Q2", "--choice", "B"])),
        |sandbox| drop(sandbox.json(0, &["dismiss", "warehouse-returns", "--contradiction", "Q2"])),
        |sandbox| {
            drop(sandbox.write(
                "warehouse-returns/context/decisions.md",
                "### D1: x\n- **Status:** resolved",
            ))
        },
    ];
    for way in ways {
        let sandbox = Sandbox::with_samples();
        let is_blocked =
            || blockers(&sandbox.check("warehouse-returns")).contains(&"contradiction");
        sandbox.json(0, &["decisions", "draft", "warehouse-returns"]);
        assert!(is_blocked());
        way(&sandbox);
        assert!(!is_blocked());
        assert_eq!(sandbox.question(RETURNS, "Q6")["verdict"]["current"], false);
    }
}

#[test]
fn a_verdict_follows_its_question_and_is_found_under_a_second_root() {
    let sandbox = Sandbox::with_samples();
    sandbox.write(
        "second/subscription-billing/answer-evaluation.json",
        r#"{"per_question": [{"question_id": "Q1", "verdict": "vague"}]}"#,
    );
    let verdict = |at: usize| {
        sandbox.json(0, &["show", BILLING, "--workspace-dir", "second"])["sections"][0]["questions"]
            [at]["verdict"]
            .clone()
    };
    assert_eq!(verdict(0)["verdict"], "vague");
    sandbox.write(
        BILLING,
        sandbox.read(BILLING).replace("### Q1:", "### Q0:").replace("### Q2:", "### Q1:"),
    );
    assert_eq!((&verdict(0)["current"], verdict(1)), (&json!(true), json!(null)));
}

#[test]
fn drafts_have_one_entry_for_each_clear_answer_gap_and_contradiction() {
    let sandbox = Sandbox::with_samples();
    sandbox.json(0, &["answer", RETURNS, "Q4", "--clear"]);
    let drafts = sandbox.json(0, &["decisions", "draft", "warehouse-returns"]);
    assert_eq!(
        each(&drafts["decisions"], "title"),
        [
            "Return window",
            "Window for electronics",
            "[Contradiction] Who pays for postage vs. Postage in the refund",
            "[Critical Gap] When the refund is paid"
        ]
    );
    let file = "warehouse-returns/context/decisions.md";
    assert!(sandbox.read(file).contains("- **Source:** Q2, Q6\n- **Section:** Accepting a return\n- **Answer (Q2):** We always do\n- **Answer (Q6):** Yes, unless the item is faulty\n- **Status:** contradiction\n"));
    assert_eq!(sandbox.json(0, &["lint", file])["diagnostics"], json!([]));

    let before = sandbox.read(DECISIONS);
    assert_eq!(
        sandbox.json(1, &["decisions", "draft", "support-routing"])["error"]["code"],
        "refused"
    );
    assert_eq!(sandbox.read(DECISIONS), before);
}

#[test]
fn list_puts_blocked_projects_first() {
    let listing = Sandbox::with_samples().json(0, &["list", "."]);
    assert_eq!(
        each(&listing["projects"], "name"),
        [
            "company-operations",
            "support-routing",
            "warehouse-returns",
            "audit-export",
            "library-kiosk",
            "subscription-billing"
        ]
    );
}

/// Returns once `wait` says that it is waiting.
pub fn waiting(sandbox: &Sandbox, dir: &str) -> Child {
    let mut child = sandbox
        .clarify(&["wait", dir, "--allow-unsent", "--timeout", "60", "--json"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.starts_with("Waiting: "), "{line}");
    child
}

#[test]
fn wait_returns_once_every_file_is_answered_and_never_answers() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(BILLING);
    assert_eq!(
        sandbox.json(1, &["wait", "subscription-billing", "--timeout", "0.2"])["ready"],
        false
    );
    assert_eq!(sandbox.read(BILLING), before);

    let mut child = waiting(&sandbox, "library-kiosk");
    for file in [
        "construction/receipt-plan.md",
        "construction/screen-questions.md",
        "inception/requirement-questions.md",
    ] {
        assert!(child.try_wait().unwrap().is_none());
        sandbox.json(0, &["autofill", &format!("library-kiosk/aidlc-docs/{file}")]);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn wait_sees_a_change_that_an_overflowing_event_queue_lost() {
    let sandbox = Sandbox::new();
    let mut child = waiting(&sandbox, ".");
    let signal = |name: &str| {
        assert!(
            sandbox
                .command("kill")
                .args([name, &child.id().to_string()])
                .status()
                .unwrap()
                .success()
        )
    };
    signal("-STOP");
    let queue = std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events")
        .map_or(16_384, |n| n.trim().parse().unwrap());
    (0..queue.min(100_000) + 100)
        .for_each(|n| drop(sandbox.write(format!("noise-{}.txt", n % 7), "x")));
    sandbox.write("late/clarifications.md", "### Q1: T\n**Answer:** Yes\n");
    signal("-CONT");
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_evaluation_that_cannot_be_read_hides_no_contradiction() {
    let sandbox = Sandbox::with_samples();
    sandbox.rewrite("warehouse-returns/answer-evaluation.json", "]", "");
    assert_eq!(blockers(&sandbox.check("warehouse-returns")), ["evaluation_unreadable"]);
    assert_eq!(
        sandbox.json(2, &["refine", "plan", "warehouse-returns"])["error"]["code"],
        "unreadable"
    );
}

#[test]
fn verdicts_that_cannot_be_placed_block_and_a_mistyped_root_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("clarifications.md", "### Q1: A\n**Answer:** x\n### Q2: B\n**Answer:** y");
    let verdict = r#""verdict": "contradictory", "contradicts": "Q2""#;
    for (list, wanted) in [
        (format!(r#"[{{"id": "Q1", {verdict}}}]"#), "evaluation_unreadable"),
        (format!(r#"{{"Q1": {{{verdict}}}}}"#), "evaluation_unreadable"),
        (format!(r#"[{{"question_id": 1, {verdict}}}]"#), "contradiction"),
    ] {
        sandbox.write("answer-evaluation.json", format!(r#"{{"per_question": {list}}}"#));
        assert_eq!(blockers(&sandbox.check(".")), [wanted], "{list}");
    }
    assert_eq!(
        sandbox.json(2, &["check", "--workspace-dir", "typo"])["error"]["code"],
        "not_found"
    );
}

#[test]
fn autofill_fills_an_open_question_that_a_verdict_objects_to() {
    let sandbox = Sandbox::with_samples();
    let evaluation = r#"{"per_question": [{"question_id": "Q3", "verdict": "vague"}]}"#;
    sandbox.write("subscription-billing/answer-evaluation.json", evaluation);
    assert!(each(&sandbox.json(0, &["autofill", BILLING])["filled"], "id").contains(&"Q3"));
}
