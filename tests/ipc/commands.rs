use std::time::Duration;

use serde_json::{Value, json};
use tauri::Listener;
use tauri_plugin_clarify::Builder;

use crate::Host;
use crate::sandbox::{BILLING, MISSION, Sandbox, each, list};

fn opened(sandbox: &Sandbox, window: &str, project: &str) -> (Host, Value) {
    (
        Host::start(sandbox, window, Builder::new().open(sandbox.path(project))),
        json!(sandbox.path(project)),
    )
}

fn asked(question: &Value) -> Value {
    json!({ "key": question["key"], "id": question["id"], "title": question["title"], "text": question["text"], "choices": each(&question["choices"], "text") })
}

#[test]
fn reads_answers_autofills_and_pushes_the_guards() {
    let sandbox = Sandbox::with_samples();
    let (host, project) = opened(&sandbox, "main", "subscription-billing");
    let file = sandbox.path(BILLING);
    let (sender, events) = std::sync::mpsc::channel::<Value>();
    host.app.listen_any("plugin:clarify:project-changed", move |event| {
        drop(sender.send(serde_json::from_str(event.payload()).unwrap()))
    });
    host.plugin("get_project", json!({ "project": project })).unwrap();
    let document =
        host.plugin("get_document", json!({ "project": project, "file": file })).unwrap();
    let seen = asked(&document["sections"][0]["questions"][0]);

    // Between seeing and answering, the question gets another number and its choice another letter.
    sandbox.write(
        BILLING,
        sandbox
            .read(BILLING)
            .replace("### Q1:", "### Q99:")
            .replace("A. Anyone", "B. Anyone")
            .replace("B. Only accounts", "A. Only accounts"),
    );
    let request =
        json!({ "kind": "reply", "reply": { "choices": [seen["choices"][0]], "text": "" } });
    let saved = host
        .plugin(
            "answer",
            json!({ "project": project, "file": file, "question": seen, "request": request }),
        )
        .unwrap();
    assert_eq!(
        json!([saved["result"]["id"], saved["result"]["answer"]["choices"]]),
        json!(["Q99", ["B"]])
    );

    for (dry_run, answers) in [(true, 1), (false, 21)] {
        let options = json!({ "must_answer": false, "only": null, "dry_run": dry_run });
        let report = host
            .plugin("autofill", json!({ "project": project, "file": file, "options": options }))
            .unwrap();
        assert_eq!(
            (
                list(&report["result"]["filled"]).count(),
                sandbox.read(BILLING).matches("**Answer:** ").count()
            ),
            (20, answers)
        );
    }

    sandbox.rewrite(BILLING, "sections: 5", "scope_recommendation: true");
    let mut pushed = std::iter::from_fn(|| events.recv_timeout(Duration::from_secs(30)).ok());
    let guarded =
        pushed.find(|view| view["check"]["guards"]["scope_recommendation"] == "on").unwrap();
    assert!(
        guarded["revision"].as_u64() > saved["revision"].as_u64()
            && guarded["files"]["questions"][0]["document"]["sections"].is_array()
    );
    assert_eq!(
        host.plugin("get_guards", json!({ "project": project })),
        Ok(guarded["check"]["guards"].clone())
    );
}

#[test]
fn commands_reach_only_what_was_opened() {
    let sandbox = Sandbox::with_samples();
    let (host, project) = opened(&sandbox, "main", "audit-export");
    std::os::unix::fs::symlink(
        sandbox.path("subscription-billing"),
        sandbox.path("audit-export/link"),
    )
    .unwrap();
    let code = |command, arguments| host.plugin(command, arguments).unwrap_err()["code"].clone();
    for path in [
        sandbox.path(BILLING),
        sandbox.path("audit-export").join("..").join(BILLING),
        sandbox.path("audit-export/link/context/clarifications.md"),
    ] {
        assert_eq!(code("open", json!({ "path": path })), "out_of_scope");
        assert_eq!(
            code("get_document", json!({ "project": project, "file": path })),
            "out_of_scope"
        );
        assert_eq!(code("undo", json!({ "project": project, "file": path })), "out_of_scope");
    }
    assert_eq!(
        code("get_project", json!({ "project": sandbox.path("subscription-billing") })),
        "out_of_scope"
    );
    assert_eq!(
        host.plugin("open", json!({ "path": sandbox.path(MISSION) })).unwrap()["project"],
        project
    );
}

#[test]
fn a_read_only_window_cannot_write() {
    let sandbox = Sandbox::with_samples();
    let (host, project) = opened(&sandbox, "viewer", "subscription-billing");
    assert_eq!(
        each(&host.plugin("get_inbox", json!({})).unwrap()["projects"], "name"),
        ["subscription-billing"]
    );
    for command in [
        "answer",
        "autofill",
        "restore",
        "set_agent",
        "run_round",
        "pick_folder",
        "autofill_clarifications",
    ] {
        let refusal = host.plugin(command, json!({ "project": project })).unwrap_err();
        assert!(refusal.as_str().unwrap().contains("not allowed"), "{command}: {refusal}");
    }
}

#[test]
fn the_plan_commands_and_approving_only_the_plan_that_was_seen() {
    let sandbox = Sandbox::with_samples();
    sandbox.write(MISSION, sandbox.read(MISSION).replace("[CRITICAL]", "[IMPORTANT]"));
    let (host, project) = opened(&sandbox, "main", "audit-export");
    assert_eq!(host.plugin("analyze_plan", json!({ "project": project })).unwrap()["track"], 3);
    assert_eq!(host.plugin("validate_plan", json!({ "project": project })).unwrap()["valid"], true);
    assert_eq!(
        host.plugin("generate_mission", json!({ "project": project, "approved": "another" }))
            .unwrap_err()["code"],
        "refused"
    );
    assert_eq!(
        host.plugin("generate_mission", json!({ "project": project })).unwrap()["result"]["mission"]
            ["status"],
        "planned"
    );
    host.plugin(
        "log",
        json!({ "project": project, "message": "hello", "level": "info", "step": "" }),
    )
    .unwrap();
    assert!(sandbox.read("audit-export/.mission/execution.log").contains("msg=hello"));
}

#[test]
fn a_change_to_one_row_sends_that_row() {
    let sandbox = Sandbox::with_samples();
    let host = Host::start(&sandbox, "main", Builder::new().open(sandbox.path("")).send_patches());
    let all = host.plugin("get_inbox", json!({})).unwrap();
    let (sender, patches) = std::sync::mpsc::channel::<Value>();
    host.app.listen_any("plugin:clarify:inbox-patched", move |event| {
        drop(sender.send(serde_json::from_str(event.payload()).unwrap()))
    });
    let next = || patches.recv_timeout(Duration::from_secs(30)).unwrap();
    sandbox.choose(BILLING, "Q1", "B");
    let patch = next();
    assert!(list(&all["projects"]).count() > 3);
    assert_eq!(
        (each(&patch["inbox"]["projects"], "name"), &patch["gone"]),
        (vec!["subscription-billing"], &json!([]))
    );

    std::fs::remove_dir_all(sandbox.path("library-kiosk")).unwrap();
    let gone = std::iter::repeat_with(next)
        .map(|patch| patch["gone"].clone())
        .find(|gone| *gone != json!([]));
    assert_eq!(gone.unwrap(), json!([sandbox.path("library-kiosk")]));
}
