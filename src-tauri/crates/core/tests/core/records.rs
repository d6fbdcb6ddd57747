//! With a host's records, a save changes the one row that it is about.

use clarify_core::records::{DecisionRow, Decisions, Part, QuestionRow, Questions, Skill};
use clarify_core::{ParsedFile, Settlement};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::*;

fn record(rows: &[(&str, i64, Option<&str>)]) -> Option<Questions> {
    let row = |&(id, ordinal, answer): &(&str, i64, Option<&str>)| QuestionRow {
        question_id: id.into(),
        ordinal,
        title: format!("About {id}"),
        text: format!("What of {id}?"),
        answer_choice: answer.map(|_| "custom".into()),
        answer_text: answer.map(Into::into),
        ..QuestionRow::default()
    };
    Some(Questions { questions: rows.iter().map(row).collect(), ..Questions::default() })
}

fn answers(skill: &Skill) -> Vec<Option<&str>> {
    let records = skill.clarifications.iter().chain(&skill.refinements);
    records.flat_map(|record| &record.questions).map(|row| row.answer_text.as_deref()).collect()
}

#[test]
fn rows_with_the_same_id_and_text_keep_their_own_answers() {
    let skill = Skill {
        clarifications: record(&[("Q1", 2, Some("b")), ("Q2", 1, Some("c")), ("Q1", 0, Some("a"))]),
        refinements: record(&[("Q1", 1, Some("d")), ("Q2", 0, Some("e"))]),
        decisions: None,
    };
    let file = read(skill.text(Part::Questions).unwrap());
    assert_eq!(file.document.questions().count(), 5);
    for question in file.document.questions() {
        let edited = answered(&file, &question.key, answer("", "new"));
        let saved = skill.with_text("1", Part::Questions, edited.bytes(), 1).unwrap();
        let old = question.answer.as_ref().map(|answer| &*answer.text);
        let wanted =
            answers(&skill).into_iter().map(|was| if was == old { Some("new") } else { was });
        assert_eq!(answers(&saved), wanted.collect::<Vec<_>>());
    }
}

#[test]
fn settling_a_decision_leaves_the_other_rows_as_they_were() {
    let row = |id: &str, ordinal, status: &str| DecisionRow {
        decision_id: id.into(),
        ordinal,
        decision: " With spaces. ".into(),
        status: status.into(),
        ..DecisionRow::default()
    };
    let items =
        vec![row("D1", 10, "needs-review"), row("D2", 20, "Resolved"), row("D3", 35, "own")];
    let decisions = Decisions { items: items.clone(), decision_count: 3, ..Decisions::default() };
    let skill = Skill { decisions: Some(decisions), ..Skill::default() };
    let settlement = Settlement { decision: Some("Settled.".into()), implication: None };
    let edited = read(skill.text(Part::Decisions).unwrap()).with_settled(0, &settlement).unwrap();
    let saved = skill.with_text("1", Part::Decisions, edited.bytes(), 1).unwrap();
    let saved = saved.decisions.unwrap().items;
    assert_eq!((&*saved[0].decision, saved[0].ordinal, &saved[1..]), ("Settled.", 10, &items[1..]));
}

/// Few values, so that they repeat.
fn words() -> impl Strategy<Value = &'static str> {
    select(&["", "Yes", " spaced ", "two\r\nlines", "**“é”**", "B", "TBD"][..])
}

fn question_row(depth: u32) -> BoxedStrategy<Value> {
    let nested = if depth == 0 {
        Just(Vec::new()).boxed()
    } else {
        vec(question_row(depth - 1), 0..3).boxed()
    };
    let id = select(&["Q1", "Q2", " Q3", "R1.1", "R1.1a", "R9.1", ""][..]);
    let choice = (words(), -2..2i64).prop_map(|(text, ordinal)| json!({ "choice_id": format!("c{ordinal}"), "ordinal": ordinal, "text": text, "is_other": false, "weight": 1.5 }));
    (id, [-3..3i64, 0..3], [words(), words(), words()], vec(choice, 0..3), nested)
        .prop_map(|(id, [ordinal, section], [title, text, answer], choices, nested)| {
            json!({ "question_id": id, "section_id": section, "ordinal": ordinal, "title": title, "text": text, "must_answer": ordinal > 0,
                "answer_text": answer, "choices": choices, "refinements": nested, "asked_by": { "model": null } })
        })
        .boxed()
}

fn records() -> impl Strategy<Value = Value> {
    let questions = || {
        (vec(question_row(2), 1..4), words()).prop_map(|(rows, title)| {
            json!({ "skill_id": "1", "version": "7", "title": title, "question_count": 9, "section_count": 0, "refinement_count": 3,
                "must_answer_count": 5, "created_at": 1, "updated_at": 2, "eval_at": 3, "eval_empty_count": null, "questions": rows,
                "sections": [{ "section_id": 1, "ordinal": 4, "title": title, "icon": "star" }],
                "notes": [{ "note_id": 8, "ordinal": 6, "note_type": "flag", "title": title, "body": " " }] })
        })
    };
    let status = select(&["resolved", "needs-review", "Needs Review", "revised", "own"][..]);
    let decision = (-3..3i64, [words(), words(), words()], status).prop_map(|(ordinal, [title, decision, implication], status)| {
        json!({ "decision_id": format!("D{ordinal}"), "ordinal": ordinal, "title": title, "original_question": title,
            "decision": decision, "implication": implication, "status": status, "owner": "Dana" })
    });
    (questions(), questions(), vec(decision, 1..5), select(&["active", "inactive", "revised", "odd"][..])).prop_map(|(first, second, items, state)| {
        json!({ "clarifications": first, "refinements": second, "decisions": { "skill_id": "1", "version": "7", "round": 0, "decision_count": 0,
            "conflicts_resolved": 4, "contradictory_inputs_state": state, "created_at": 1, "updated_at": 2, "items": items, "model": "any" } })
    })
}

/// The paths at which two values differ, but for the time of the change.
fn differences(old: &Value, new: &Value, path: &str) -> Vec<String> {
    let within = |step: String, old, new| differences(old, new, &format!("{path}/{step}"));
    match (old, new) {
        _ if old == new || path.ends_with("updated_at") => Vec::new(),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).flat_map(|at| within(at.to_string(), &a[at], &b[at])).collect()
        }
        (Value::Object(a), Value::Object(b)) => {
            let keys = a.keys().chain(b.keys().filter(|key| !a.contains_key(*key)));
            keys.flat_map(|key| within(key.clone(), &old[key], &new[key])).collect()
        }
        _ => vec![path.into()],
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_round_trip_is_exact_and_an_edit_changes_one_row(given in records(), pick: Index) {
        let skill: Skill = serde_json::from_value(given.clone()).unwrap();
        let [questions, decisions] = [Part::Questions, Part::Decisions].map(|part| read(skill.text(part).unwrap()));
        let saved = |part, file: &ParsedFile| json!(skill.with_text("1", part, file.bytes(), 9).unwrap());
        prop_assert_eq!(&saved(Part::Questions, &questions), &given);
        prop_assert_eq!(&saved(Part::Decisions, &decisions), &given);

        let all: Vec<_> = questions.document.questions().collect();
        let new = saved(Part::Questions, &answered(&questions, &pick.get(&all).key, answer("", "New")));
        let changed = differences(&given, &new, "");
        let row = changed[0].strip_suffix("/answer_text").unwrap();
        prop_assert_eq!(&changed[1..], [format!("{row}/answer_choice")]);
        let again = read(serde_json::from_value::<Skill>(new).unwrap().text(Part::Questions).unwrap());
        prop_assert_eq!(answer_of(again.document.question(&pick.get(&all).key).unwrap()), "|New");

        let words = Settlement { decision: Some("New".into()), implication: None };
        let new = saved(Part::Decisions, &decisions.with_settled(pick.index(decisions.document.decisions.len()), &words).unwrap());
        let changed = differences(&given, &new, "");
        let row = changed.iter().find_map(|path| path.strip_suffix("/decision")).unwrap();
        let allowed = [format!("{row}/decision"), format!("{row}/status"), "/decisions/contradictory_inputs_state".into()];
        prop_assert!(changed.iter().all(|path| allowed.contains(path)), "{changed:?}");
    }
}
