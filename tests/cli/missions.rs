use serde_json::json;

use crate::sandbox::{MISSION, PLAN, Ran, Sandbox};

const PROJECT: &str = "audit-export";

#[track_caller]
fn expect(sandbox: &Sandbox, mission: &str, action: &str, ready: bool) {
    let check = sandbox.check(PROJECT);
    assert_eq!(
        json!([check["mission"], check["action"], check["ready"]]),
        json!([mission, action, ready])
    );
}

#[test]
fn from_a_clarifying_mission_to_a_planned_one_that_holds_the_answers() {
    let sandbox = Sandbox::with_samples();
    let plan = sandbox.read(PLAN);
    expect(&sandbox, "clarifying", "answer_questions", false);
    assert!(
        sandbox.json(1, &["plan", "generate", PROJECT])["error"]["message"]
            .as_str()
            .unwrap()
            .contains("open: Q1, Q2")
    );

    sandbox.json(0, &["answer", MISSION, "Q1", "--text", "Owners only"]);
    sandbox.json(0, &["answer", MISSION, "Q2", "--text", "One year"]);
    std::fs::remove_file(sandbox.path(PLAN)).unwrap();
    expect(&sandbox, "answered", "write_plan", true);
    sandbox.write(PLAN, plan.replace("src/audit/routes.ts", "/etc/hosts"));
    assert_eq!(
        sandbox.json(1, &["plan", "validate", PROJECT])["security_issues"],
        json!(["/etc/hosts is an absolute path"])
    );
    sandbox.json(1, &["plan", "generate", PROJECT]);
    expect(&sandbox, "answered", "fix_plan", true);

    sandbox.write(PLAN, plan);
    let analysis = sandbox.json(0, &["plan", "analyze", PROJECT]);
    assert_eq!(
        json!([
            analysis["track"],
            analysis["confidence"],
            analysis["recommendation"],
            analysis["test_gaps"]
        ]),
        json!([3, "High", "proceed", ["src/audit/routes.ts"]])
    );
    sandbox.json(0, &["plan", "validate", PROJECT]);
    assert_eq!(
        std::fs::read_dir(sandbox.path("audit-export/.mission")).unwrap().count(),
        2,
        "nothing is created so far"
    );

    let clarifying = sandbox.read(MISSION);
    let generated = sandbox.json(0, &["plan", "generate", PROJECT]);
    assert_eq!(sandbox.read(generated["backup"].as_str().unwrap()), clarifying);
    assert!(sandbox.read(MISSION).contains(
        "## CLARIFICATIONS\n- [x] Which roles may download the log?\n  **Answer:** Owners only\n"
    ));
    assert_eq!(
        sandbox.question(MISSION, "Q2")["answer"],
        json!({ "choices": [], "text": "One year", "source": "chosen", "by": "Dana" })
    );
    assert_eq!(sandbox.json(0, &["restore", MISSION])["unmatched"], json!([]));
    assert!(
        sandbox
            .read("audit-export/.mission/execution.log")
            .ends_with(" mission_id=20260914093000-4127 step=generate\n")
    );
    expect(&sandbox, "planned", "start_work", true);

    sandbox.rewrite(MISSION, "status: planned", "status: active");
    expect(&sandbox, "under_way", "continue_work", true);
    sandbox.json(1, &["plan", "generate", PROJECT]);
    sandbox.rewrite(MISSION, "status: active", "status: completed");
    expect(&sandbox, "completed", "archive_mission", true);
    std::fs::remove_file(sandbox.path(MISSION)).unwrap();
    expect(&sandbox, "none", "start_mission", false);

    // The completed mission's answers do not haunt the next one.
    sandbox
        .write(MISSION, "# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n- [ ] What next?\n");
    expect(&sandbox, "clarifying", "answer_questions", false);
}

#[test]
#[cfg(unix)]
fn paths_that_leave_by_a_link_are_security_issues() {
    let sandbox = Sandbox::with_samples();
    std::os::unix::fs::symlink(sandbox.path("support-routing"), sandbox.path("audit-export/src"))
        .unwrap();
    assert_eq!(
        sandbox.json(1, &["plan", "validate", PROJECT])["security_issues"][0],
        "src/audit/export.ts leaves the project by a link"
    );
}

#[test]
fn log_appends_a_line_each_time() {
    let sandbox = Sandbox::with_samples();
    for message in ["one", "two\nlines"] {
        let ran = Ran::of(
            sandbox
                .clarify(&["log", message, "--level", "WARN", "--step", "ask"])
                .current_dir(sandbox.path(PROJECT)),
        );
        assert_eq!(ran.code, 0);
    }
    let log = sandbox.read("audit-export/.mission/execution.log");
    let fields: Vec<_> = log.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(
        fields,
        [
            "level=warn msg=one mission_id=20260914093000-4127 step=ask",
            r#"level=warn msg="two\nlines" mission_id=20260914093000-4127 step=ask"#
        ]
    );
}

#[test]
fn a_mission_that_is_still_planning_waits_for_its_answers() {
    let sandbox = Sandbox::new();
    let mission = "---\ntype: WET\nstatus: planning\n---\n\n## INTENT\nKites\n\n## NEED_CLARIFICATION\n1. [CRITICAL] Which sail?\n";
    sandbox.write_rested(".mission/mission.md", mission);
    assert_eq!(sandbox.check(".")["mission"], "clarifying");
}
