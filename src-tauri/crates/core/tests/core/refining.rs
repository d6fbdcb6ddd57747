use clarify_core::ParsedFile;
use clarify_core::refine::{Proposals, RoundReport};
use serde_json::{Value, json};

use crate::support::*;

fn refinement(id: &str, parent: &str, title: &str) -> Value {
    json!({ "id": id, "parent_question_id": parent, "title": title, "text": "It changes the design.", "recommendation": "B",
        "choices": [{ "id": "A", "text": "Yes" }, { "id": "B", "text": "No" }] })
}

fn merged(file: &ParsedFile, reply: &str) -> (ParsedFile, RoundReport) {
    file.with_refinements(&Proposals::read(reply, &file.document).unwrap()).unwrap()
}

#[test]
fn markdown_gets_the_canonical_form_and_the_new_count() {
    let file = read(
        "---\r\nrefinement_count: 0 # so far\r\n---\r\n### Q1: T\r\n**Answer:** yes\r\n\r\n---\r\n",
    );
    let (file, report) = merged(&file, &json!([refinement("R1.1", "Q1", "Always?")]).to_string());
    let wanted = "---\nrefinement_count: 1 # so far\n---\n### Q1: T\n**Answer:** yes\n\n#### Refinements\n\n##### R1.1: Always?\nIt changes the design.\n\n\
        A. Yes\nB. No\nC. Other (please specify)\n\n**Recommendation:** B\n\n**Answer:**\n\n---\n";
    assert_eq!(file.text(), wanted.replace('\n', "\r\n"));
    assert_eq!(
        report.message,
        "Detailed research complete: 1 refinements added across 1 sections."
    );
}

#[test]
fn a_merge_only_adds_renumbers_and_is_idempotent() {
    let reply = json!([
        refinement("R1.1", "Q1", "Gifts too? [MUST ANSWER]"),
        refinement("R1.2a", "R1.2", "Who splits a bundle?"),
        refinement("R9.9", "Q4", "Weekends too?"),
        refinement("R9.9a", "R9.9", "Holidays too?"),
        refinement("", "R1.1a", "Who sets the fee?"),
    ])
    .to_string();
    let json = fixture(RETURNS);
    for file in [json.converted(clarify_core::Syntax::Markdown).unwrap().file, json] {
        let (once, report) = merged(&file, &reply);
        assert_eq!(report.added_ids, ["R1.3", "R1.1b", "R1.2a", "R4.1", "R4.1a"]);
        assert_eq!(
            (report.refinement_count, report.section_count, diagnostics(&once)),
            (8, 2, vec![])
        );
        let mut new_lines = once.text().lines();
        let old_lines = file.text().lines().filter(|line| !line.contains("refinement_count"));
        assert!(
            old_lines
                .map(|line| line.trim_end_matches(']'))
                .all(|old| new_lines.any(|new| new.starts_with(old)))
        );

        let (twice, report) = merged(&once, &reply);
        assert_eq!((twice.text(), report.added, report.repeats), (once.text(), 0, 5));
    }
}

#[test]
fn repeats_are_dropped_unless_a_number_a_negation_or_a_subject_differs() {
    let cases = [
        ("Refund new orders within 30 days?", true),
        ("REFUND the new orders within 30 days", true),
        ("Always refund new orders within 30 days?", true),
        ("Refund new orders within 60 days?", false),
        ("Never refund new orders within 30 days?", false),
        ("Don't refund new orders within 30 days?", false),
        ("Refund old orders within 30 days?", false),
        ("New orders refund within 30 days?", false),
        ("Refund new C# orders within 30 days?", false),
        ("Refund new orders within > 30 days?", false),
    ];
    for (title, is_repeat) in cases {
        let reply = json!([
            refinement("R2.1", "Q2", "Refund new orders within 30 days?"),
            refinement("R2.2", "Q2", title),
            refinement("R3.1", "Q3", title)
        ]);
        assert_eq!(
            merged(&fixture(RETURNS), &reply.to_string()).1.added,
            if is_repeat { 2 } else { 3 },
            "{title}"
        );
    }
}

#[test]
fn each_object_is_checked_and_an_agent_cannot_answer() {
    let with = |key: &str, value: Value| {
        let mut object = refinement("R2.1", "Q2", "Fit");
        object[key] = value;
        object
    };
    let reply = json!([
        with("answer_choice", "A".into()),
        with("title", "".into()),
        with("choices", json!([])),
        with("recommendation", "F".into()),
        with("parent_question_id", "Q77".into()),
        3
    ]);
    let (file, report) = merged(&fixture(RETURNS), &reply.to_string());
    assert_eq!((report.added, report.warnings.len()), (1, 7));
    assert!(file.document.question("R2.1").unwrap().open);
}

#[test]
fn the_array_is_found_in_a_fence_or_after_a_sentence_and_rubbish_is_refused() {
    let document = fixture(RETURNS).document;
    let array = json!([refinement("R2.1", "Q2", "Fit")]).to_string();
    for reply in [
        format!("```json\n{array}\n```"),
        format!("I looked at [Q2] and [1]:\n{array}\nHope that helps."),
        "Nothing to add: []".into(),
    ] {
        assert!(Proposals::read(&reply, &document).is_ok(), "{reply}");
    }
    for reply in [
        "",
        "Sorry, I cannot.",
        &array[..array.len() - 2],
        r#"[{"title": "x", "refinements": []"#,
        r#"[{"a": 1}]"#,
    ] {
        assert!(Proposals::read(reply, &document).is_err(), "{reply}");
    }
}

#[test]
fn a_renumbering_while_the_agent_ran_misplaces_nothing() {
    let asked = read("### Q1: Cats\n**Answer:** x\n### Q2: Dogs\n**Answer:** y\n");
    let proposals = Proposals::read(
        &json!([refinement("R1.1", "Q1", "Indoors?")]).to_string(),
        &asked.document,
    )
    .unwrap();
    let (file, _) = read("### Q1: Dogs\n**Answer:** y\n### Q2: Cats\n**Answer:** x\n")
        .with_refinements(&proposals)
        .unwrap();
    assert_eq!(
        outline(&file),
        "#\nQ1 Dogs [] >- =|y\nQ2 Cats [] >- =|x\n  R2.1 Indoors? [ABC*] >B =-"
    );
}

#[test]
fn a_reply_that_breaks_the_rules_is_merged_with_warnings() {
    let object = |(title, choices): (&str, usize)| {
        let choices = ["Red", "Blue", "Green", "Grey", "Pink"][..choices]
            .iter()
            .chain(&["Other (please specify)"]);
        json!({"parent_question_id": "Q2", "title": title, "text": title, "choices": choices.collect::<Vec<_>>()})
    };
    let reply = json!([("Roof", 5), ("Door", 2), ("Wall", 2), ("Gate", 2)].map(object));
    let (_, report) = merged(&fixture(RETURNS), &reply.to_string());
    assert_eq!(report.added, 4);
    assert_eq!(
        report.warnings,
        [
            "“Roof” has 5 choices; it should have two to four, and Other.",
            "Q2 got 4 refinements; a question should get at most three."
        ]
    );
}
