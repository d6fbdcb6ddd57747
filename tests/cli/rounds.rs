use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::{BILLING, RETURNS, Sandbox, each, until};

const PROJECT: &str = "warehouse-returns";

/// An agent that takes these steps first, and then answers properly.
fn agent(steps: &str) -> String {
    format!("{} {steps}", crate::sandbox::agent())
}

fn run(sandbox: &Sandbox, code: i32, steps: &str, timeout: &str) -> Value {
    sandbox.json(code, &["refine", "run", PROJECT, "--agent", &agent(steps), "--timeout", timeout])
}

fn helpers(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let all = std::fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().path());
    all.filter(|path| path.extension().is_some_and(|end| end == "helper")).collect()
}

#[track_caller]
fn expect_ended(sandbox: &Sandbox) {
    assert!(!helpers(sandbox).is_empty());
    for helper in helpers(sandbox) {
        until("the agent's processes end", || {
            std::fs::File::open(&helper).unwrap().try_lock().ok()
        });
    }
}

#[test]
fn a_brief_holds_the_verdicts_the_clear_answers_the_context_and_the_file() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("warehouse-returns/user-context.md", "We sell {file} bicycles.");
    let plan = sandbox.json(0, &["refine", "plan", PROJECT]);
    assert_eq!(
        each(&plan["briefs"], "name"),
        ["detailed-accepting-a-return", "detailed-inspection-and-refunds"]
    );
    assert_eq!(
        plan["briefs"][0]["questions"],
        json!([{ "id": "Q1", "verdict": "needs_refinement" }, { "id": "Q3", "verdict": "not_answered" }])
    );
    let prompt = plan["briefs"][0]["prompt"].as_str().unwrap();
    for part in [
        "section S1: Accepting a return",
        "Answer: It depends on the product — Electronics",
        "- Q2 (`clear`): Who pays for postage\n  Answer: We always do",
        "## User Context\n\n```\nWe sell {file} bicycles.",
        sandbox.read(RETURNS).trim(),
    ] {
        assert!(prompt.contains(part), "{part}");
    }
}

#[test]
fn the_specs_error_cases() {
    let sandbox = Sandbox::with_samples();
    let plan = |code, dir| sandbox.json(code, &["refine", "plan", dir]);
    assert_eq!(plan(2, "audit-export")["error"]["code"], "not_found");
    assert!(
        plan(1, "subscription-billing")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("first-round answers")
    );
    assert_eq!(plan(1, "company-operations")["status"], "scope_guard");
    assert_eq!(plan(0, "support-routing")["status"], "all_clear");

    sandbox.json(0, &["autofill", BILLING]);
    sandbox.json(0, &["answer", BILLING, "Q1", "--choice", "A"]);
    let fallback = plan(0, "subscription-billing");
    assert_eq!(each(&fallback["briefs"][0]["questions"], "id"), ["Q2", "Q3", "Q4", "Q5"]);
    assert!(fallback["warnings"][0].as_str().unwrap().contains("no evaluation"));
}

#[test]
fn sections_run_side_by_side_and_answers_given_meanwhile_are_kept() {
    let sandbox = Sandbox::with_samples();
    let command = agent("mark await go");
    let child = sandbox
        .clarify(&["refine", "run", PROJECT, "--agent", &command])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_started = |name| sandbox.path(name).exists();
    until("both start", || {
        (has_started("detailed-accepting-a-return")
            && has_started("detailed-inspection-and-refunds"))
        .then_some(())
    });
    sandbox.json(0, &["answer", RETURNS, "Q3", "--choice", "A"]);
    sandbox.write("go", "");

    assert_eq!(
        child.wait_with_output().unwrap().stdout,
        b"Detailed research complete: 5 refinements added across 2 sections.\n"
    );
    let question = sandbox.question(RETURNS, "Q3");
    assert_eq!(
        (&question["answer"]["choices"][0], &question["refinements"][0]["id"]),
        (&json!("A"), &json!("R3.1"))
    );
    assert_eq!(sandbox.json(0, &["lint", RETURNS])["diagnostics"], json!([]));
    assert_eq!(run(&sandbox, 0, "", "60")["added"], 0);
}

#[test]
fn a_failure_is_tried_once_more() {
    let sandbox = Sandbox::with_samples();
    let report = run(&sandbox, 0, "only-once fail busy", "60");
    assert_eq!(
        (&report["added"], &report["refinement_count"], &report["failed_sections"]),
        (&json!(5), &json!(8), &json!([]))
    );
}

#[test]
fn a_section_that_fails_twice_is_named_and_the_rest_goes_on() {
    let cases = [
        ("fail \"out of credit\"", "out of credit"),
        ("say refusal", "no JSON array"),
        ("flood", "1 MiB"),
    ];
    for (misbehaviour, cause) in cases {
        let sandbox = Sandbox::with_samples();
        sandbox.write("refusal", "I would rather not");
        let report =
            run(&sandbox, 0, &format!("only-for refunds count tries {misbehaviour}"), "60");
        assert_eq!(
            (
                &report["added"],
                each(&report["failed_sections"], "name"),
                sandbox.read("tries").len()
            ),
            (&json!(2), vec!["detailed-inspection-and-refunds"], 2)
        );
        assert!(each(&report["failed_sections"], "cause")[0].contains(cause), "{report}");
    }
}

#[test]
fn a_hanging_agent_times_out_and_leaves_no_process() {
    let sandbox = Sandbox::with_samples();
    let report = run(&sandbox, 1, "leave-helper await never", "3");
    assert_eq!(each(&report["failed_sections"], "cause"), ["it gave no reply within 3 s"; 2]);
    expect_ended(&sandbox);
}

#[test]
fn a_helper_that_the_agent_leaves_running_holds_nothing_up() {
    let sandbox = Sandbox::with_samples();
    assert_eq!(run(&sandbox, 0, "leave-helper", "20")["added"], 5);
    expect_ended(&sandbox);
}

#[test]
fn a_cancelled_run_changes_nothing_and_leaves_no_process() {
    let sandbox = Sandbox::with_samples();
    let before = sandbox.read(RETURNS);
    let command = agent("leave-helper await never");
    let mut child = sandbox
        .clarify(&["refine", "run", PROJECT, "--agent", &command])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    until("both start", || (helpers(&sandbox).len() == 2).then_some(()));
    // Windows has no signal to send, and there even a kill leaves none.
    if cfg!(windows) {
        child.kill().unwrap();
    } else {
        sandbox.command("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    }
    assert_eq!((child.wait().unwrap().code(), sandbox.read(RETURNS)), (Some(1), before));
    expect_ended(&sandbox);
}

#[test]
fn the_command_runs_without_a_shell() {
    let sandbox = Sandbox::with_samples();
    assert_eq!(
        sandbox.json(1, &["refine", "run", PROJECT, "--agent", "true; touch made"])["status"],
        "failed"
    );
    assert!(!sandbox.path("made").exists());
}
