use clarify_core::{ParsedFile, Syntax};

use crate::support::*;

fn content(file: &ParsedFile) -> Vec<String> {
    let questions = file.document.questions().map(|q| {
        format!(
            "{} {} {} {:?} {:?}",
            q.id,
            q.key,
            q.must_answer,
            q.reply(),
            q.recommendation_in_words()
        )
    });
    questions
        .chain(
            file.document
                .decisions
                .iter()
                .map(|d| format!("{} {} {:?}", d.key, d.original_question, d.status)),
        )
        .collect()
}

#[track_caller]
pub fn check_there_and_back(file: &ParsedFile) {
    let other = if file.document.syntax == Syntax::Json { Syntax::Markdown } else { Syntax::Json };
    let there = file.converted(other).unwrap().file;
    assert_eq!(content(&there), content(file));
    assert_eq!(there.document.flags, file.document.flags);
    assert_eq!(content(&there.converted(file.document.syntax).unwrap().file), content(file));
}

#[test]
fn no_question_answer_or_decision_is_lost() {
    let projects = [
        "projects/support-routing/context/decisions.md",
        "projects/company-operations/context/clarifications.md",
    ];
    for name in [
        BILLING,
        RETURNS,
        "odd/boxes.md",
        "odd/labelled.md",
        "odd/compact.json",
        "odd/decisions-loose.md",
    ]
    .into_iter()
    .chain(projects)
    {
        check_there_and_back(&fixture(name));
    }
}

#[test]
fn what_the_other_form_cannot_hold_is_named() {
    assert_eq!(fixture(BILLING).converted(Syntax::Json).unwrap().not_carried, [""; 0]);
    assert_eq!(
        fixture("odd/compact.json").converted(Syntax::Markdown).unwrap().not_carried,
        [
            "These keys: x-owner.",
            "Choice ids, which become letters: Q1.",
            "Which choice is Other: Q1."
        ]
    );
}

#[test]
fn text_that_looks_like_structure_and_odd_ids_survive() {
    let file = read(
        r#"{"sections": [{"title": "S", "questions": [{"id": "first", "title": "T", "text": "a\n### Q9: x\nA. no\n**Answer:** y",
        "refinements": [{"id": "sub", "title": "U", "answer_text": "A. no"}]}]}]}"#,
    );
    let conversion = file.converted(Syntax::Markdown).unwrap();
    assert_eq!(outline(&conversion.file), "# S\nQ1 T [] >- =-\n  R1.1 U [] >- =|A. no");
    assert_eq!(conversion.not_carried, ["The ids first (now Q1), sub (now R1.1)."]);
}

#[test]
fn a_status_is_written_as_the_schema_names_it() {
    let file = read(
        "### D1: T\n- **Status:** Needs Review (ask Finance)\n### D2: U\nProse.\n### D3: V\n- **Status:** later",
    );
    let conversion = file.converted(Syntax::Json).unwrap();
    let json: serde_json::Value = serde_json::from_str(conversion.file.text()).unwrap();
    assert_eq!(
        [0, 1, 2].map(|at| json["decisions"][at]["status"].clone()),
        ["needs-review", "missing", "unknown"]
    );
    assert_eq!(conversion.not_carried, ["The wording of these statuses: D1, D3."]);
}
