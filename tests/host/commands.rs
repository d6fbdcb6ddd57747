use serde_json::{Value, json};
use skill_builder_host::{Database, app};
use tauri::test::{MockRuntime, mock_builder};
use tauri::{App, WebviewWindow, WebviewWindowBuilder};
use tauri_plugin_clarify::skill_builder::records::{Part, Skill};
use tauri_plugin_clarify::{Builder, Handle};

use crate::sandbox::{NONE, Sandbox, each, list, repository, until};
use crate::{DATABASE, execute, ipc, stored_answer};

const QUESTIONS: &str = "/skills/1/context/clarifications.json";

struct Host {
    sandbox: Sandbox,
    app: App<MockRuntime>,
    window: WebviewWindow<MockRuntime>,
}

impl Host {
    /// With the first skill taken through so many steps.
    fn after(steps: usize) -> Self {
        let sandbox = Sandbox::new();
        let database = Database::open(&sandbox.path(DATABASE)).unwrap();
        let app = app(mock_builder(), Builder::new().data_dir(sandbox.data_dir()), database);
        let app = app.build(tauri::generate_context!(test = true)).unwrap();
        let window = WebviewWindowBuilder::new(&app, "main", Default::default()).build().unwrap();
        let host = Self { sandbox, app, window };
        (0..steps).for_each(|step| drop(host.call("run_step", json!({ "step": step })).unwrap()));
        host
    }

    fn call(&self, command: &str, mut arguments: Value) -> Result<Value, Value> {
        arguments["skillId"] = if command == "get_disabled_steps" { json!(1) } else { json!("1") };
        ipc::invoke(&self.window, command, arguments)
    }

    fn get(&self, what: &str) -> Value {
        self.call(&format!("get_{what}"), json!({})).unwrap()
    }

    fn plugin(&self, command: &str, mut arguments: Value) -> Result<Value, Value> {
        arguments["project"] =
            ipc::invoke(&self.window, "plugin:clarify|find_skill", json!({ "skill": "1" }))
                .unwrap();
        ipc::invoke(&self.window, &format!("plugin:clarify|{command}"), arguments)
    }

    fn answer(&self, id: &str, choice: Option<&str>, text: Option<&str>) -> Result<Value, Value> {
        let command = if id.starts_with('R') {
            "update_refinement_answer"
        } else {
            "update_clarification_answer"
        };
        self.call(command, json!({ "questionId": id, "answerChoice": choice, "answerText": text }))
    }

    #[track_caller]
    fn view_with(&self, blockers: &[&str]) -> Value {
        until(&format!("{blockers:?} block"), || {
            Some(self.plugin("get_project", json!({})).unwrap())
                .filter(|view| each(&view["check"]["blockers"], "code") == blockers)
        })
    }
}

fn first_question(view: &Value) -> &Value {
    &view["files"]["questions"][0]["document"]["sections"][0]["questions"][0]
}

#[test]
fn answers_are_stored_as_given_go_on_record_and_change_no_other_field() {
    assert_eq!(Host::after(0).get("clarifications"), json!(null));
    let host = Host::after(2);
    let mut wanted = host.get("clarifications");
    assert_eq!(each(&wanted["questions"], "question_id"), ["Q1", "Q2", "Q3", "Q4"]);
    assert_eq!(each(&host.get("refinements")["questions"], "question_id"), ["R1.1", "R4.1"]);
    assert_eq!(wanted["questions"][0].get("answer_text"), None);

    assert_eq!(host.answer("Q1", Some("A"), Some("The team's manager ")), Ok(json!(null)));
    host.answer("R1.1", Some("custom"), Some("A deputy")).unwrap();
    host.answer("Q2", Some("A"), Some("All of them")).unwrap();
    host.answer("Q2", None, None).unwrap();
    assert!(host.answer("Q2", Some("Z"), None).is_err() && host.answer("Q9", None, None).is_err());
    let now = host.get("clarifications");
    wanted["questions"][0]["answer_choice"] = json!("A");
    wanted["questions"][0]["answer_text"] = json!("The team's manager ");
    wanted["updated_at"] = now["updated_at"].clone();
    assert_eq!(now, wanted);
    assert_eq!(stored_answer(&host.sandbox, "R1.1"), "custom: A deputy");
    let view = host.view_with(&["gate_insufficient"]);
    assert_eq!(first_question(&view)["refinements"][0]["answer"]["source"], "chosen");

    let options = json!({ "must_answer": false, "only": null, "dry_run": false });
    host.plugin("autofill", json!({ "file": QUESTIONS, "options": options })).unwrap();
    assert_eq!(stored_answer(&host.sandbox, "R4.1"), "B: A monthly average");
    host.view_with(&NONE);
    host.plugin("undo_last", json!({ "isRedo": false })).unwrap();
    assert_eq!(stored_answer(&host.sandbox, "R4.1"), "");
}

#[test]
fn a_stored_contradiction_blocks_until_either_side_changes() {
    let host = Host::after(1);
    ["Q1", "Q2", "Q3"].iter().for_each(|id| drop(host.answer(id, Some("A"), None).unwrap()));
    let judge = |verdict| {
        let updates = json!([{ "question_id": "Q1", "verdict": verdict, "reason": "In Q2 terms, this conflicts with Q3." }]);
        host.call("update_clarification_verdicts", json!({ "updates": updates }))
    };
    assert!(judge("splendid").is_err());
    judge("contradictory").unwrap();
    assert_eq!(host.get("clarifications")["questions"][0]["answer_verdict"], "contradictory");
    assert_eq!(
        first_question(&host.view_with(&["contradiction"]))["verdict"]["contradicts"],
        json!(["Q3"])
    );
    host.answer("Q2", Some("B"), None).unwrap();
    host.view_with(&["contradiction"]);
    host.answer("Q3", Some("B"), None).unwrap();
    host.view_with(&NONE);
    judge("contradictory").unwrap();
    host.view_with(&["contradiction"]);
}

#[test]
fn the_guards_disable_steps_and_a_database_that_fails_disables_them_all() {
    let host = Host::after(3);
    let save = |text: &str, status| {
        let items = json!([{ "decision_id": "D2", "decision": text, "implication": "None.", "status": status }]);
        host.call("save_decisions_edit", json!({ "items": items }))
    };
    save("Perhaps monthly.", "needs-review").unwrap();
    assert_eq!(host.get("disabled_steps"), json!([3]));
    assert!(save("", "revised").is_err() && save("Monthly.", "fine").is_err());
    save("Monthly.", "revised").unwrap();
    let decisions = host.get("decisions");
    assert_eq!(each(&decisions["items"], "status"), ["resolved", "revised"]);
    assert_eq!(
        (&decisions["contradictory_inputs_state"], host.get("disabled_steps")),
        (&json!("revised"), json!([]))
    );

    execute(
        &host.sandbox,
        "UPDATE decisions SET decision = 'Weekly.', status = 'needs-review' WHERE decision_id = 'D2'",
    );
    assert_eq!(host.get("disabled_steps"), json!([3]), "with no flag too");
    let view = host.plugin("get_project", json!({})).unwrap();
    assert_eq!(
        view["files"]["decisions"]["document"]["decisions"][1]["dropped"]["decision"],
        "Monthly."
    );
    execute(&host.sandbox, "DELETE FROM decisions");
    assert_eq!(host.get("disabled_steps"), json!([3]));

    execute(
        &host.sandbox,
        "DELETE FROM decision_sets; UPDATE question_sets SET warning_code = 'scope_guard_triggered'",
    );
    assert_eq!(host.get("disabled_steps"), json!([1, 2, 3]));
    host.plugin("dismiss", json!({ "dismissal": { "kind": "scope" } })).unwrap();
    assert_eq!(host.get("disabled_steps"), json!([]));
    execute(&host.sandbox, "DROP TABLE choices");
    assert!(host.call("get_disabled_steps", json!({})).is_err());
}

#[test]
fn drafts_are_stored_as_decisions_that_need_review() {
    let host = Host::after(1);
    host.answer("Q1", Some("B"), None).unwrap();
    host.plugin("draft_decisions", json!({})).unwrap();
    let decisions = host.get("decisions");
    assert_eq!(each(&decisions["items"], "status"), ["needs-review"]);
    assert!(decisions["items"][0]["decision"].as_str().unwrap().contains("Finance"));
}

#[test]
fn running_a_later_step_again_keeps_the_earlier_answers_and_offers_the_others() {
    let host = Host::after(2);
    ["Q1", "Q2", "Q3", "R1.1"]
        .iter()
        .for_each(|id| drop(host.answer(id, Some("B"), None).unwrap()));
    host.call("run_step", json!({ "step": 1 })).unwrap();
    let view = host.view_with(&NONE);
    let question = first_question(&view);
    assert_eq!(question["answer"]["source"], "chosen");
    assert_eq!(
        question["refinements"][0]["earlier_answer"]["answer"]["choices"],
        json!(["The claim waits"])
    );
}

#[test]
fn a_rerun_lets_go_of_no_answer_that_was_lost_before() {
    let host = Host::after(1);
    host.answer("Q1", Some("B"), None).unwrap();
    execute(&host.sandbox, "UPDATE questions SET answer_choice = NULL");
    host.call("run_step", json!({ "step": 2 })).unwrap();
    assert_eq!(host.plugin("get_project", json!({})).unwrap()["listing"][0]["lost"], 1);
}

#[test]
fn an_agents_output_brings_its_guard_and_never_an_answer() {
    let research =
        std::fs::read_to_string(repository().join("fixtures/skill-builder/research.json")).unwrap();
    let answered = research.replace("\"answer_choice\": null", "\"answer_choice\": \"A\"");
    let take =
        |skill: &Skill, output: &str| skill.with_output("1", Part::Questions, output, 1).unwrap().0;
    let mut skill = take(&Skill::default(), &answered);
    assert_eq!(skill, take(&Skill::default(), &research));
    skill.clarifications.as_mut().unwrap().questions[0].answer_choice = Some("B".into());
    assert_eq!([take(&skill, &research), take(&skill, &answered)], [skill.clone(), skill.clone()]);

    let guarded = take(
        &skill,
        r#"{"refinements_json": {"metadata": {"warning": {"code": "scope_guard_triggered"}}}}"#,
    );
    assert_eq!(
        [guarded.disabled_steps(), take(&guarded, &research).disabled_steps()],
        [Ok(vec![1, 2, 3]), Ok(vec![1, 2, 3])]
    );
}

#[test]
fn the_inbox_learns_of_a_change_when_the_host_says_so() {
    let host = Host::after(1);
    host.answer("Q1", Some("B"), None).unwrap();
    let lost = |count: u32| {
        let inbox = ipc::invoke(&host.window, "plugin:clarify|get_inbox", json!({})).unwrap();
        list(&inbox["projects"]).any(|project| project["lost"] == count).then_some(())
    };
    until("it is listed", || lost(0));
    execute(&host.sandbox, "UPDATE questions SET answer_choice = NULL");
    Handle::of(host.app.handle()).records_changed("1");
    until("the loss is listed", || lost(1));
}

#[test]
fn the_answering_set_can_neither_set_nor_run_an_agent() {
    let host = Host::after(1);
    for command in [
        "set_agent",
        "test_agent",
        "run_round",
        "evaluate",
        "write_decisions",
        "explain",
        "pick_folder",
    ] {
        let refusal = host.plugin(command, json!({})).unwrap_err();
        assert!(refusal.as_str().unwrap().contains("not allowed"), "{command}: {refusal}");
    }
}
