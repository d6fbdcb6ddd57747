use serde_json::json;
use tauri_plugin_clarify::{Builder, StepLayout};

use crate::Host;
use crate::sandbox::{BILLING, RETURNS, Sandbox, each};

/// The samples are the skills root, and `.workspace` beside them is the other.
fn host(sandbox: &Sandbox, layout: StepLayout) -> Host {
    sandbox.write(".workspace/elsewhere/context/clarifications.md", sandbox.read(BILLING));
    Host::start(
        sandbox,
        "main",
        Builder::new().skill_builder(sandbox.path(""), sandbox.path(".workspace"), layout),
    )
}

#[test]
fn autofill_counts_under_both_roots() {
    let sandbox = Sandbox::with_samples();
    let host = host(&sandbox, StepLayout::Six);
    let fill = |command, skill| host.invoke(command, json!({ "skillName": skill })).unwrap();
    assert_eq!(fill("autofill_refinements", "warehouse-returns"), 2);
    assert_eq!(fill("autofill_clarifications", "warehouse-returns"), 2);
    assert_eq!(fill("autofill_clarifications", "elsewhere"), 25);
    assert_eq!(sandbox.question(RETURNS, "Q3")["answer"]["source"], "autofilled");
}

#[test]
fn disabled_steps_in_each_layout() {
    for (layout, wanted) in [
        (StepLayout::Six, json!([[2, 3, 4, 5], [5], [], []])),
        (StepLayout::Seven, json!([[2, 3, 4, 5, 6], [5, 6], [], []])),
        (StepLayout::Four, json!([[1, 2, 3], [3], [], []])),
    ] {
        let sandbox = Sandbox::with_samples();
        let host = host(&sandbox, layout);
        let steps = ["company-operations", "support-routing", "elsewhere", "not-started"]
            .map(|skill| host.invoke("get_disabled_steps", json!({ "skillName": skill })).unwrap());
        assert_eq!(json!(steps), wanted);
    }
}

#[test]
fn saved_content_goes_through_the_journal() {
    let sandbox = Sandbox::with_samples();
    let host = host(&sandbox, StepLayout::Four);
    let call = |command, content: &str| {
        host.invoke(command, json!({ "skillName": "warehouse-returns", "workspacePath": sandbox.path(".workspace"), "content": content }))
    };
    let text = sandbox.read(RETURNS);
    assert_eq!(call("get_clarifications_content", ""), Ok(json!(text)));
    for unreadable in ["", "{ \"sections\": [", "{}", "{\"decisions\": []}"] {
        assert!(call("save_clarifications_content", unreadable).unwrap_err().is_string());
    }
    assert_eq!(sandbox.read(RETURNS), text);

    let edited = text
        .replace("Electronics get less time than clothing.", "Only food differs.")
        .replace("\"custom\"", "null")
        .replace("\"As soon as is reasonable\"", "null");
    assert_eq!(call("save_clarifications_content", &edited), Ok(json!(null)));
    assert_eq!(
        (sandbox.read(RETURNS), &sandbox.question(RETURNS, "Q1")["answer"]["source"]),
        (edited, &json!("chosen"))
    );
    assert_eq!(each(&sandbox.json(0, &["restore", RETURNS])["restored"], "id"), ["Q4"]);

    assert!(call("get_decisions_content", "").is_err());
    call("save_decisions_content", "{\"decisions\": []}").unwrap();
    assert_eq!(
        call("get_decisions_content", ""),
        Ok(json!(sandbox.read("warehouse-returns/context/decisions.json")))
    );
    assert_eq!(
        host.invoke("get_disabled_steps", json!({ "skillName": "warehouse-returns" })),
        Ok(json!([3]))
    );

    host.invoke(
        "log_gate_decision",
        json!({ "skillName": "warehouse-returns", "verdict": "mixed", "decision": "continue" }),
    )
    .unwrap();
    assert!(
        sandbox
            .run(&["history", RETURNS])
            .out
            .contains("The gate was mixed, and the decision was: continue.")
    );
}

#[test]
fn names_and_roots_that_could_lead_elsewhere_are_refused() {
    let sandbox = Sandbox::with_samples();
    let host = host(&sandbox, StepLayout::Four);
    for name in ["", ".workspace", "a/b", "a\\b", "a..b", "a\0b"] {
        let refusal = host.invoke("get_disabled_steps", json!({ "skillName": name })).unwrap_err();
        assert!(refusal.as_str().unwrap().contains("is not a skill's name"), "{name:?}");
    }
    let refusal = host.invoke(
        "get_clarifications_content",
        json!({ "skillName": "elsewhere", "workspacePath": sandbox.path("audit-export") }),
    );
    assert!(refusal.unwrap_err().as_str().unwrap().contains("not one of the host's roots"));
}
