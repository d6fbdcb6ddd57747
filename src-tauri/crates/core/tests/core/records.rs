//! With a host's records, a save changes the one row that it is about.

use clarify_core::Settlement;
use clarify_core::records::{DecisionRow, Decisions, Part, QuestionRow, Questions, Skill};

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
