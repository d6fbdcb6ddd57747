//! What skill-builder's agents write.

use serde_json::{Value, json};

use crate::sandbox::{KITES, NONE, Sandbox, each, repository};

const JSON: &str = "context/clarifications.json";

fn output(name: &str) -> String {
    std::fs::read_to_string(repository().join("fixtures/skill-builder").join(name)).unwrap()
}

fn with(file: &str, text: impl ToString) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(file, text.to_string());
    sandbox
}

/// Each question's id, with those of its refinements in brackets.
fn outline(sandbox: &Sandbox, file: &str) -> String {
    fn family(question: &Value) -> String {
        let below: Vec<_> =
            question["refinements"].as_array().unwrap().iter().map(family).collect();
        format!("{}[{}]", question["id"].as_str().unwrap(), below.join(" ")).replace("[]", "")
    }
    let shown = sandbox.json(0, &["show", file]);
    let questions = shown["sections"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|section| section["questions"].as_array().unwrap());
    questions.map(family).collect::<Vec<_>>().join(" ")
}

fn asking(id: &str) -> Value {
    json!({ "id": id, "title": id, "text": format!("What of {id}?"), "choices": ["Yes", "No"], "answer_choice": null, "answer_text": null })
}

#[test]
fn an_envelope_is_read_and_answered_in_place() {
    let sandbox = with(JSON, output("research.json"));
    assert_eq!(sandbox.blockers(&[]), ["must_answer_open", "gate_insufficient"]);
    sandbox.choose(JSON, "Q1", "B");
    let answered = output("research.json")
        .replacen("choice\": null", "choice\": \"B\"", 1)
        .replacen("text\": null", "text\": \"Finance\"", 1);
    assert_eq!(sandbox.read(JSON), answered);
    assert_eq!(outline(&with(JSON, output("detailed-research.json")), JSON), "Q4[R4.1] R1.1");
}

#[test]
fn a_detailed_envelope_adds_its_questions_and_refinements_once_to_either_form() {
    let sandbox = with(JSON, output("research.json"));
    std::fs::create_dir(sandbox.path("markdown")).unwrap();
    sandbox.json(0, &["convert", JSON, "-o", "markdown/clarifications.md"]);
    sandbox.write(
        "reply.txt",
        format!("Here it is:\n```json\n{}```\n", output("detailed-research.json")),
    );
    for (dir, file) in [(".", JSON), ("markdown", "markdown/clarifications.md")] {
        sandbox.choose(file, "Q3", "B");
        let merge = || sandbox.json(0, &["refine", "merge", dir, "reply.txt"]);
        assert_eq!(merge()["added_ids"], json!(["Q4", "R1.1", "R4.1"]));
        assert_eq!(merge()["added_ids"], json!([]));
        assert_eq!(outline(&sandbox, file), "Q1[R1.1] Q2 Q3 Q4[R4.1]");
        assert_eq!(
            each(&sandbox.json(0, &["show", file])["sections"], "title"),
            ["Approval", "Payment", "Currencies"]
        );
        assert_eq!(sandbox.lost(dir), NONE);
    }
}

#[test]
fn a_research_envelope_brings_only_what_is_new_and_never_an_answer() {
    let sandbox = with("clarifications.md", KITES);
    sandbox.write(
        "reply.json",
        output("research.json").replace("\"answer_choice\": null", "\"answer_choice\": \"A\""),
    );
    assert_eq!(
        sandbox.json(0, &["refine", "merge", ".", "reply.json"])["added_ids"],
        json!(["Q3", "Q4", "Q5"])
    );
    assert_eq!(sandbox.check(".")["progress"]["answered"], 0);
    assert_eq!(sandbox.check(".")["blockers"][0]["ids"], json!(["Q3"]));
}

#[test]
fn an_envelope_that_is_misshapen_or_raises_a_guard_adds_nothing() {
    let (sandbox, whole) = (with(JSON, output("research.json")), output("detailed-research.json"));
    let guarded = whole
        .replace("\"title\": \"Expenses\"", "\"warning\": { \"code\": \"scope_guard_triggered\" }");
    let around = whole.replacen('{', r#"{ "metadata": { "scope_recommendation": true },"#, 1);
    let (as_text, twice) = (
        json!({ "refinements_json": whole }).to_string(),
        format!(r#"{{ "research_output": {whole} }}"#),
    );
    for reply in [&whole[..whole.len() * 3 / 4], &guarded, &around, &as_text, &twice] {
        sandbox.write("reply.txt", reply);
        sandbox.json(1, &["refine", "merge", ".", "reply.txt"]);
        assert_eq!(sandbox.read(JSON), output("research.json"));
    }
}

#[test]
fn a_list_or_a_part_of_the_wrong_shape_blocks() {
    let (hidden, whole) = (asking("R1.1"), json!({ "questions": [asking("Q1")] }));
    for document in [
        json!({ "sections": [], "refinements": [hidden, null] }),
        json!({ "sections": [], "refinements": { "Q1": [hidden] } }),
        json!({ "sections": [{ "refinements": hidden }] }),
        json!({ "refinements_json": whole.to_string() }),
        json!({ "research_output": { "research_output": whole } }),
    ] {
        assert!(
            with(JSON, &document).blockers(&[]).contains(&"guard_unknown".into()),
            "{document}"
        );
    }
}

#[test]
fn a_follow_up_whose_parent_is_in_doubt_is_left_out_and_other_choices_make_another_question() {
    let sandbox =
        with(JSON, json!({ "sections": [{ "questions": [asking("Q1"), asking("Q2")] }] }));
    let (mut renumbered, mut other) = (asking("Q2"), asking("Q2"));
    (renumbered["id"], other["id"], other["choices"]) =
        (json!("Q1"), json!("Q3"), json!(["Soon", "Late"]));
    sandbox.write("reply.json", json!({ "sections": [{ "questions": [renumbered, asking("R1.1"), other, asking("R3.1")] }] }).to_string());
    let report = sandbox.json(0, &["refine", "merge", ".", "reply.json"]);
    assert!(report["warnings"].to_string().contains("names several questions"));
    assert_eq!(outline(&sandbox, JSON), "Q1 Q2 Q3[R3.1]");
}

#[test]
fn refinements_in_a_flat_list_stand_under_their_parents() {
    let mut named = asking("follow-up");
    named["parent_question_id"] = json!("Q2");
    let (tops, flat) =
        ([asking("Q1"), asking("Q2")], [asking("R1.1a"), asking("R1.1"), named, asking("R9.1")]);
    for document in [
        json!({ "sections": [{ "questions": ([&tops[..], &flat].concat()) }] }),
        json!({ "sections": [{ "questions": tops, "refinements": flat }] }),
        json!({ "sections": [{ "questions": tops }], "refinements": flat }),
    ] {
        let sandbox = with(JSON, format!("{document:#}"));
        assert_eq!(outline(&sandbox, JSON), "Q1[R1.1[R1.1a]] Q2[follow-up] R9.1");
        sandbox.choose(JSON, "R1.1", "B");
        assert_eq!(sandbox.question(JSON, "R1.1")["answer"]["choices"], json!(["B"]));
    }
}

#[test]
fn a_contradiction_counts_where_it_is_stored_or_named_only_in_its_reason() {
    let answered = |id| {
        let mut question = asking(id);
        question["answer_choice"] = json!("A");
        question
    };
    let mut questions = json!([answered("Q1"), answered("Q4")]);
    let beside = with(JSON, json!({ "questions": questions }));
    let verdict = json!({ "question_id": "Q1", "verdict": "contradictory", "reason": "Q1 conflicts with Q4" });
    beside.write_rested("answer-evaluation.json", json!({ "per_question": [verdict] }).to_string());
    (questions[0]["answer_verdict"], questions[0]["answer_verdict_reason"]) =
        (verdict["verdict"].clone(), verdict["reason"].clone());
    for sandbox in [beside, with(JSON, json!({ "questions": questions }))] {
        assert_eq!(sandbox.blockers(&[]), ["contradiction"]);
        assert_eq!(sandbox.question(JSON, "Q4")["verdict"]["contradicts"], json!(["Q1"]));
        sandbox.choose(JSON, "Q4", "B");
        assert_eq!(sandbox.blockers(&[]), NONE);
    }
}

#[test]
fn a_review_goes_onto_the_questions_where_they_keep_verdicts() {
    let sandbox = with(
        JSON,
        output("research.json")
            .replace("\"must_answer\"", "\"answer_verdict\": null, \"must_answer\""),
    );
    sandbox.say(JSON, "Q1", "Depends on the size");
    sandbox.json(0, &["evaluate", "--agent", &crate::sandbox::agent()]);
    assert!(
        sandbox.read(JSON).contains("\"answer_verdict\": \"vague\"")
            && !sandbox.path("answer-evaluation.json").exists()
    );
    assert_eq!(sandbox.question(JSON, "Q1")["verdict"]["current"], true);
}

#[test]
fn the_scope_warning_is_the_guard() {
    let metadata = json!({ "question_count": 0, "warning": { "code": "scope_guard_triggered", "message": "Split it in two." } });
    let document = json!({ "metadata": metadata, "sections": [] });
    for text in [
        json!({ "research_output": document }),
        json!({ "warning": metadata["warning"], "sections": [] }),
        document,
    ] {
        let sandbox = with(JSON, text);
        let blocker = sandbox.check(".")["blockers"][0].take();
        assert_eq!(
            (&blocker["code"], &blocker["detail"]),
            (&json!("scope_recommendation"), &json!("Split it in two."))
        );
        sandbox.run(&["dismiss", "--scope"]);
        assert_eq!(sandbox.check(".")["guards"]["scope_recommendation"], "off");
    }
}

#[test]
fn converted_sections_have_integer_ids() {
    let sandbox = with("kites.md", format!("## Parts\n\n{KITES}"));
    sandbox.json(0, &["convert", "kites.md", "-o", "kites.json"]);
    assert_eq!(
        serde_json::from_str::<Value>(&sandbox.read("kites.json")).unwrap()["sections"][0]["id"],
        1
    );
}
