//! Skills that lie elsewhere than directly under the roots, and roots that change.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};
use tauri_plugin_clarify::{Builder, Handle, StepLayout};

use crate::Host;
use crate::sandbox::{KITES, NONE, Sandbox, each, until};

const TOO_BROAD: &str = "---\nscope_recommendation: true\n---\n";

fn builder(sandbox: &Sandbox) -> Builder<tauri::test::MockRuntime> {
    Builder::new().skill_builder(
        sandbox.path("skills"),
        sandbox.path("workspace"),
        StepLayout::Four,
    )
}

fn steps(host: &Host, skill: &str) -> Result<Value, Value> {
    host.invoke("get_disabled_steps", json!({ "skillName": skill }))
}

#[test]
fn a_skill_under_a_plugins_folder_is_found_by_the_hosts_function_and_is_an_error_without() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("workspace/toys/kites/context/clarifications.md", TOO_BROAD);
    let refusal = steps(&Host::start(&sandbox, "main", builder(&sandbox)), "kites").unwrap_err();
    assert!(refusal.as_str().unwrap().contains("toys/kites"), "{refusal}");

    let (whole, outside) = (sandbox.path("workspace/toys/kites"), sandbox.path("elsewhere"));
    let folder_of = move |skill: &str| match skill {
        "kites" => Ok("toys/kites".into()),
        "whole" => Ok(whole.clone()),
        "outside" => Ok(outside.clone()),
        "climbing" => Ok("../elsewhere".into()),
        _ => Err("no such skill".into()),
    };
    let host = Host::start(&sandbox, "main", builder(&sandbox).skill_folder(folder_of));
    assert_eq!(
        ["kites", "whole"].map(|skill| steps(&host, skill).unwrap()),
        [json!([1, 2, 3]), json!([1, 2, 3])]
    );
    assert!(["outside", "climbing", "unknown"].iter().all(|skill| steps(&host, skill).is_err()));
}

#[test]
fn a_skill_that_cannot_be_read_never_has_all_steps_enabled() {
    let sandbox = Sandbox::new();
    let host = Host::start(&sandbox, "main", builder(&sandbox));
    assert!(steps(&host, "new").is_err(), "neither root is there");
    sandbox.write_rested("skills/broken/context/clarifications.json", "{ \"sections\": [");
    sandbox.write_rested("skills/empty/context/clarifications.md", "");
    sandbox.write_rested("skills/file", "");
    fs::create_dir_all(sandbox.path("skills/unmounted")).unwrap();
    symlink(sandbox.path("skills/gone"), sandbox.path("skills/unmounted/context")).unwrap();
    symlink(sandbox.path("skills/gone"), sandbox.path("skills/dangling")).unwrap();
    symlink("looped", sandbox.path("skills/looped")).unwrap();
    for skill in ["broken", "empty", "file", "unmounted", "dangling", "looped"] {
        assert_ne!(steps(&host, skill), Ok(json!([])), "{skill}");
    }
    assert_eq!(steps(&host, "new"), Ok(json!([])));
}

#[test]
fn new_roots_hold_at_once_and_a_skill_is_followed_before_it_has_files() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("skills/kites/context/clarifications.md", KITES);
    sandbox.write_rested("moved/kites/context/clarifications.md", TOO_BROAD);
    let host = Host::start(&sandbox, "main", builder(&sandbox));
    assert_eq!(steps(&host, "kites"), Ok(json!([])));
    Handle::of(host.app.handle())
        .set_roots(sandbox.path("moved"), sandbox.path("workspace"))
        .unwrap();
    assert_eq!(steps(&host, "kites"), Ok(json!([1, 2, 3])));
    let view = |project: &Value| host.plugin("get_project", json!({ "project": project }));
    assert_eq!(view(&json!(sandbox.path("skills/kites"))).unwrap_err()["code"], "out_of_scope");

    let project = host.plugin("find_skill", json!({ "skill": "later" })).unwrap();
    assert_eq!(view(&project).unwrap()["check"]["progress"]["total"], 0);
    sandbox.write("moved/later/context/clarifications.md", KITES.replace("Which", "What"));
    until("its questions show", || {
        (view(&project).unwrap()["check"]["progress"]["total"] == 2).then_some(())
    });
}

#[test]
fn a_rerun_on_purpose_blocks_nothing_and_offers_the_answers_again() {
    const FILE: &str = "skills/kites/context/clarifications.md";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.choose(FILE, "Q1", "B");
    let host = Host::start(&sandbox, "main", builder(&sandbox));
    Handle::of(host.app.handle())
        .rerun("kites", || fs::remove_file(sandbox.path(FILE)).unwrap())
        .unwrap();
    assert_eq!(sandbox.lost("skills/kites"), NONE);
    sandbox.write_rested(FILE, KITES);
    assert_eq!(sandbox.lost("skills/kites"), NONE);
    let question = sandbox.question(FILE, "Q1");
    assert_eq!(
        (&question["open"], &question["earlier_answer"]["answer"]["choices"]),
        (&json!(true), &json!(["Nylon"]))
    );
    assert_eq!(
        each(&sandbox.json(0, &["history", FILE])["entries"], "event"),
        ["answered", "noted"]
    );
}
