use serde_json::json;
use tauri_plugin_clarify::skill_builder::records::{Part, Skill};

use crate::app::{DECISIONS, Host, QUESTIONS, first_question};
use crate::sandbox::{NONE, each, list, repository, until};
use crate::{ipc, stored_answer};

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
    assert!(host.answer("Q9", None, None).is_err());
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

    host.execute("UPDATE decision_items SET decision = 'Weekly.', status = 'needs-review' WHERE decision_id = 'D2'",
    );
    assert_eq!(host.get("disabled_steps"), json!([3]), "with no flag too");
    let view = host.plugin("get_project", json!({})).unwrap();
    assert_eq!(
        view["files"]["decisions"]["document"]["decisions"][1]["dropped"]["decision"],
        "Monthly."
    );
    host.execute("DELETE FROM decision_items");
    assert_eq!(host.get("disabled_steps"), json!([3]));

    host.execute(
        "DELETE FROM decisions; UPDATE clarifications SET warning_code = 'scope_guard_triggered'",
    );
    assert_eq!(host.get("disabled_steps"), json!([1, 2, 3]));
    host.plugin("dismiss", json!({ "dismissal": { "kind": "scope" } })).unwrap();
    assert_eq!(host.get("disabled_steps"), json!([]));
    host.execute("DROP TABLE clarification_choices");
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
        [[1, 2, 3], [1, 2, 3]]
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
    host.execute("UPDATE clarification_questions SET answer_choice = NULL");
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

#[test]
fn each_answer_command_writes_its_own_record_where_both_have_the_same_question() {
    let host = Host::after(2);
    host.execute(
        "INSERT INTO refinement_questions SELECT * FROM clarification_questions WHERE question_id = 'Q1';
         INSERT INTO refinement_choices SELECT * FROM clarification_choices WHERE question_id = 'Q1'",
    );
    for (command, text) in
        [("update_clarification_answer", "first"), ("update_refinement_answer", "second")]
    {
        host.call(
            command,
            json!({ "questionId": "Q1", "answerChoice": "custom", "answerText": text }),
        )
        .unwrap();
    }
    let updates = json!([{ "question_id": "Q1", "verdict": "vague" }]);
    host.call("update_clarification_verdicts", json!({ "updates": updates })).unwrap();
    let rows =
        [&host.get("clarifications")["questions"][0], &host.get("refinements")["questions"][2]]
            .map(|row| json!([row["answer_text"], row["answer_verdict"]]));
    assert_eq!(rows, [json!(["first", "vague"]), json!(["second", "vague"])]);
    assert!(host.call("update_refinement_answer", json!({ "questionId": "Q2" })).is_err());
}

#[test]
fn a_batch_of_verdicts_may_be_empty_or_name_a_question_that_is_not_there() {
    let judge = |host: &Host, ids: &[&str]| {
        let updates: Vec<_> =
            ids.iter().map(|id| json!({ "question_id": id, "verdict": "clear" })).collect();
        host.call("update_clarification_verdicts", json!({ "updates": updates })).unwrap();
    };
    judge(&Host::after(0), &["Q1"]);
    let host = Host::after(1);
    let before = host.get("clarifications");
    judge(&host, &[]);
    judge(&host, &["Q9"]);
    assert_eq!(host.get("clarifications"), before);
    judge(&host, &["Q9", "Q2"]);
    assert_eq!(host.get("clarifications")["questions"][1]["answer_verdict"], "clear");
}

#[test]
fn a_key_of_the_library_names_the_same_skill_as_its_id() {
    let (host, key) = (Host::after(1), "skill-builder:own:Travel expenses");
    let call = |command, arguments| ipc::invoke(&host.window, command, arguments).unwrap();
    call(
        "update_clarification_answer",
        json!({ "skillId": key, "questionId": "Q1", "answerChoice": "B" }),
    );
    assert_eq!(stored_answer(&host.sandbox, "Q1"), "B");
    assert_eq!(call("plugin:clarify|find_skill", json!({ "skill": key })), "/skills/1");
    assert_eq!(
        first_question(&host.plugin("get_project", json!({})).unwrap())["answer"]["source"],
        "chosen"
    );
}

#[test]
fn a_save_keeps_unknown_columns_and_nested_refinements_which_can_be_answered() {
    let host = Host::after(1);
    host.execute(
        "UPDATE clarifications SET eval_at = 77, eval_answered_count = 2;
         INSERT INTO clarification_notes VALUES (1, 41, 5, 'flag', ' A note ', '');
         INSERT INTO clarification_questions VALUES (1, 'R1.1', 1, 'Q1', 9, 'Deputy', 'Who stands in?', 0, 'custom', ' Kim ', NULL, NULL, NULL)",
    );
    let mut wanted = host.get("clarifications");
    assert_eq!([&wanted["eval_at"], &wanted["notes"][0]["note_id"]], [77, 41]);
    assert!(
        wanted.get("scope_reason").is_none() && wanted["questions"][1].get("refinements").is_none()
    );
    let view = host.plugin("get_project", json!({})).unwrap();
    assert_eq!(first_question(&view)["refinements"][0]["answer"]["text"], "Kim");

    host.answer("Q2", Some("A"), None).unwrap();
    let now = host.get("clarifications");
    (wanted["questions"][1]["answer_choice"], wanted["updated_at"]) =
        (json!("A"), now["updated_at"].clone());
    assert_eq!(now, wanted);
    let nested = json!({ "questionId": "R1.1", "answerChoice": "custom", "answerText": "Lee" });
    host.call("update_clarification_answer", nested).unwrap();
    assert_eq!(stored_answer(&host.sandbox, "R1.1"), "custom: Lee");
}

#[test]
fn an_edit_of_decisions_counts_them_again_as_skill_builder_does() {
    let host = Host::after(3);
    host.execute(
        "UPDATE decisions SET contradictory_inputs_state = NULL, conflicts_resolved = 4;
         UPDATE decision_items SET status = 'needs-review', title = ' Spaced ', ordinal = 10 + ordinal * 5",
    );
    let mut wanted = host.get("decisions");
    for (at, status, state, conflicts) in
        [(0, "revised", "active", 0), (1, "conflict-resolved", "revised", 1)]
    {
        (wanted["items"][at]["status"], wanted["items"][at]["decision"]) =
            (json!(status), json!("So be it. "));
        host.call("save_decisions_edit", json!({ "items": wanted["items"] })).unwrap();
        let now = host.get("decisions");
        (wanted["contradictory_inputs_state"], wanted["conflicts_resolved"]) =
            (json!(state), json!(conflicts));
        wanted["updated_at"] = now["updated_at"].clone();
        assert_eq!(now, wanted);
    }
}

#[test]
fn steps_are_disabled_as_skill_builder_does_it_and_wherever_an_agent_has_raised_a_guard() {
    for (sql, wanted) in [
        ("UPDATE decisions SET contradictory_inputs_state = 'active'", json!([])),
        ("UPDATE decisions SET decision_count = 0", json!([3])),
        ("DELETE FROM decision_items", json!([3])),
        ("UPDATE decisions SET scope_recommendation = 1", json!([3])),
        ("UPDATE refinements SET scope_recommendation = 1", json!([1, 2, 3])),
        ("UPDATE clarifications SET warning_code = 'scope_guard_triggered'", json!([1, 2, 3])),
    ] {
        let host = Host::after(3);
        host.execute(&format!("UPDATE decision_items SET status = 'resolved'; {sql}"));
        assert_eq!(host.get("disabled_steps"), wanted, "{sql}");
    }
}

#[test]
fn the_must_answer_questions_alone_let_the_person_continue() {
    let host = Host::after(2);
    host.execute("UPDATE refinement_questions SET must_answer = 1");
    let may = |host: &Host| {
        let view = host.plugin("get_project", json!({})).unwrap();
        json!([view["controls"]["can_continue"], view["check"]["ready"]])
    };
    assert_eq!([may(&Host::after(0)), may(&host)], [json!([false, false]), json!([false, false])]);
    host.answer("Q1", Some("B"), None).unwrap();
    assert_eq!(may(&host), json!([true, false]));
}

#[test]
fn a_follow_up_needs_no_choices() {
    let research =
        std::fs::read_to_string(repository().join("fixtures/skill-builder/research.json")).unwrap();
    let skill = Skill::default().with_output("1", Part::Questions, &research, 1).unwrap().0;
    let questions = json!([
        { "id": "R1.1", "title": "Limit", "text": "What is the limit?", "choices": [] },
        { "id": "R2.1", "title": "Scans", "text": "Do scans count?", "choices": [{ "id": "A", "text": "Yes" }] },
    ]);
    let output = json!({ "refinements_json": { "sections": [{ "id": 1, "title": "More", "questions": questions }] } });
    let (new, left_out) = skill.with_output("1", Part::Questions, &output.to_string(), 2).unwrap();
    assert_eq!(
        each(&json!(new.refinements)["questions"], "question_id"),
        ["R1.1", "R2.1"],
        "{left_out:?}"
    );
}

#[test]
fn the_project_has_its_name_and_no_message_speaks_of_files_or_lines() {
    let host = Host::after(3);
    host.execute(
        "UPDATE clarifications SET question_count = 1; UPDATE decisions SET decision_count = 7",
    );
    let view = host.plugin("get_project", json!({})).unwrap();
    assert_eq!(
        (&view["name"], &view["files"]["warnings"]),
        (&json!("Travel expenses"), &json!([]))
    );

    assert_eq!(host.plugin("get_record", json!({})).unwrap()[0]["credit"], "Written by the agent");

    let mut said = Vec::new();
    ["Q1", "Q2"].iter().for_each(|id| drop(host.answer(id, Some("A"), None).unwrap()));
    let asked = first_question(&view);
    let asked = json!({ "key": asked["key"], "id": "Q1", "title": asked["title"], "text": asked["text"], "choices": [] });
    let request = json!({ "kind": "letters", "choices": ["Z"], "text": "" });
    said.extend(
        [
            host.answer("Q9", Some("A"), None),
            host.plugin(
                "answer",
                json!({ "file": QUESTIONS, "question": asked, "request": request }),
            ),
            host.plugin(
                "settle_decision",
                json!({ "file": DECISIONS, "decision": "D2", "settlement": { "decision": "" } }),
            ),
            Host::after(0).answer("Q1", Some("A"), None),
            ipc::invoke(
                &host.window,
                "update_clarification_answer",
                json!({ "skillId": "99", "questionId": "Q1" }),
            ),
            Host::after(0)
                .call("save_decisions_edit", json!({ "items": [{ "decision_id": "D1" }] })),
        ]
        .map(Result::unwrap_err),
    );
    for sql in [
        "UPDATE clarification_questions SET answer_choice = 'Z' WHERE question_id = 'Q3'",
        "DELETE FROM clarification_questions WHERE question_id = 'Q4'",
        "UPDATE clarification_questions SET answer_choice = NULL WHERE question_id = 'Q1'",
        "UPDATE clarification_questions SET answer_choice = 'B' WHERE question_id = 'Q2'",
        "UPDATE clarifications SET error_message = 'It broke', scope_recommendation = 1",
        "UPDATE decisions SET contradictory_inputs_state = 'odd'",
        "DELETE FROM clarification_questions WHERE question_id > 'Q2'",
        "DELETE FROM clarifications; DELETE FROM refinements; DELETE FROM decisions",
    ] {
        host.execute(sql);
        let view = host.plugin("get_project", json!({})).unwrap();
        let (check, files) = (&view["check"], &view["files"]);
        said.extend(
            [
                &check["warnings"],
                &check["next_step"],
                &files["warnings"],
                &view["controls"]["sentence"],
            ]
            .map(Clone::clone),
        );
        said.extend(
            [&files["questions"][0]["problem"], &files["decisions"]["problem"]].map(Clone::clone),
        );
        said.extend(list(&check["blockers"]).map(|blocker| blocker["summary"].clone()));
    }
    host.execute("DROP TABLE decisions");
    said.push(host.answer("Q1", Some("A"), None).unwrap_err());
    let words = ["file", "line ", ".json", "folder", "/skills"];
    let is_technical = |text: &String| words.iter().any(|word| text.contains(word));
    assert_eq!(
        String::from_iter(said.iter().map(|each| format!("{each}\n")).filter(is_technical)),
        ""
    );
}
