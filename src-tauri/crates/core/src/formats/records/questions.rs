use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};

use super::{
    ChoiceRow, NoteRow, QuestionRow, Questions, SectionRow, Skill, filled, in_order, set_flag,
};
use crate::formats::ParsedFile;
use crate::formats::clarifications_json::object_of;
use crate::model::{Choice, Document, Flag, Note, Question, Section, flags};
use crate::syntax::json::{Json, Node, Object, pretty};

/// Every member that Clarify may set is there, so that setting one moves nothing.
fn question(row: &QuestionRow) -> Value {
    let choice = |row: &ChoiceRow| json!({ "id": row.choice_id, "text": row.text, "is_other": row.is_other });
    let choices: Value =
        in_order(&row.choices, |row| row.ordinal).into_iter().map(choice).collect();
    json!({ "id": row.question_id, "parent_question_id": row.parent_question_id, "title": row.title, "text": row.text,
            "must_answer": row.must_answer, "choices": choices, "recommendation": row.recommendation,
            "answer_choice": row.answer_choice, "answer_text": row.answer_text,
            "answer_verdict": row.answer_verdict, "answer_verdict_reason": row.answer_verdict_reason })
}

/// Each section's id and row, and its questions' positions. A question whose section has
/// no row gets one with none.
type Sections<'a> = Vec<(i64, Option<&'a SectionRow>, Vec<usize>)>;

fn by_ordinal(record: &Questions) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..record.questions.len());
    positions.sort_by_key(|&at| record.questions[at].ordinal);
    positions
}

fn by_section(record: &Questions) -> Sections<'_> {
    let rows = in_order(&record.sections, |row| row.ordinal).into_iter();
    let mut sections: Sections = rows.map(|row| (row.section_id, Some(row), Vec::new())).collect();
    for at in by_ordinal(record) {
        let own = record.questions[at].section_id;
        match sections.iter_mut().find(|(id, ..)| *id == own) {
            Some((.., positions)) => positions.push(at),
            None => sections.push((own, None, vec![at])),
        }
    }
    sections
}

fn sections(record: &Questions) -> Vec<Value> {
    let section = |(id, row, positions): (i64, Option<&SectionRow>, Vec<usize>)| {
        let questions: Value =
            positions.iter().map(|&at| question(&record.questions[at])).collect();
        json!({ "id": id, "title": row.map(|row| &row.title), "description": row.map(|row| &row.description), "questions": questions })
    };
    by_section(record).into_iter().map(section).collect()
}

/// By id and text, whether each such row is a refinement and its position. Rows that are alike
/// are told apart by the order in which they are printed.
fn places(skill: &Skill) -> HashMap<(String, String), VecDeque<(bool, usize)>> {
    let mut places: HashMap<_, VecDeque<_>> = HashMap::new();
    for (is_refinement, record) in [(false, &skill.clarifications), (true, &skill.refinements)] {
        let Some(record) = record else { continue };
        let in_sections = || by_section(record).into_iter().flat_map(|(.., rows)| rows).collect();
        for at in if is_refinement { by_ordinal(record) } else { in_sections() } {
            let QuestionRow { question_id, text, .. } = &record.questions[at];
            let alike = places.entry((question_id.trim().into(), text.trim().into()));
            alike.or_default().push_back((is_refinement, at));
        }
    }
    places
}

pub(super) fn print(skill: &Skill) -> Option<String> {
    let first = skill.question_records().next()?;
    let said = |field: fn(&Questions) -> &Option<String>| {
        skill.question_records().find_map(|record| field(record).as_ref())
    };
    let guarding = skill
        .question_records()
        .find(|record| record.warning_code.as_deref() == Some(flags::SCOPE_WARNING));
    let warned = guarding
        .or(skill.question_records().find(|record| record.warning_message.is_some()))
        .unwrap_or(first);
    let metadata = json!({
        "title": first.title,
        "question_count": skill.clarifications.as_ref().map(|record| record.question_count),
        "scope_recommendation": skill.question_records().any(|record| record.scope_recommendation == Some(true)),
        "scope_reason": said(|record| &record.scope_reason),
        "scope_next_action": said(|record| &record.scope_next_action),
        "warning": { "code": warned.warning_code, "message": warned.warning_message },
        "error": { "code": said(|record| &record.error_code), "message": said(|record| &record.error_message) },
    });
    let refinements = skill
        .refinements
        .iter()
        .flat_map(|record| in_order(&record.questions, |row| row.ordinal))
        .map(question);
    let notes =
        skill.question_records().flat_map(|record| in_order(&record.notes, |row| row.ordinal));
    let notes =
        notes.map(|row| json!({ "type": row.note_type, "title": row.title, "body": row.body }));
    Some(pretty(&json!({
        "version": first.version,
        "metadata": metadata,
        "sections": Value::from_iter(skill.clarifications.iter().flat_map(sections)),
        "refinements": Value::from_iter(refinements),
        "notes": Value::from_iter(notes),
    })))
}

pub(super) fn take(skill: &mut Skill, skill_id: &str, file: &ParsedFile, now: i64) {
    let (document, json, before) = (&file.document, Json::new(file.text()), skill.clone());
    let blank = Questions {
        skill_id: skill_id.into(),
        version: "1".into(),
        title: document.title.clone(),
        created_at: now,
        ..Questions::default()
    };
    if skill.question_records().next().is_none() {
        skill.clarifications = Some(with_remarks(blank.clone(), document));
    }
    let mut places = places(skill);
    let mut all = Vec::new();
    for (section, number) in document.sections.iter().zip(1..) {
        all.extend(
            section
                .questions
                .iter()
                .flat_map(|top| top.family().enumerate())
                .map(|each| ((section, number), each)),
        );
    }
    all.sort_by_key(|(_, (_, question))| question.line);
    for (section, (depth, question)) in all {
        let object = object_of(&json, question);
        let place =
            places.get_mut(&(object.text("id"), object.text("text"))).and_then(VecDeque::pop_front);
        let is_refinement = place
            .map_or(depth > 0 || question.id.starts_with('R'), |(is_refinement, _)| is_refinement);
        let record = if is_refinement { &mut skill.refinements } else { &mut skill.clarifications };
        let record = record.get_or_insert_with(|| blank.clone());
        let at = place.map_or_else(|| add(record, section, question, &object), |(_, at)| at);
        let field = |key| object.get(key).and_then(Node::text).map(Into::into);
        let row = &mut record.questions[at];
        (row.answer_choice, row.answer_text) = (field("answer_choice"), field("answer_text"));
        (row.answer_verdict, row.answer_verdict_reason) =
            (field("answer_verdict"), field("answer_verdict_reason"));
    }
    for (record, old) in [
        (&mut skill.clarifications, before.clarifications),
        (&mut skill.refinements, before.refinements),
    ] {
        let Some(record) = record else { continue };
        if document.flags.scope_recommendation == Flag::Off {
            set_flag(&mut record.scope_recommendation, false);
            if record.warning_code.as_deref() == Some(flags::SCOPE_WARNING) {
                record.warning_code = document.warning.as_ref().map(|warning| warning.code.clone());
            }
        }
        if Some(&*record) != old.as_ref() {
            record.updated_at = now;
        }
    }
}

/// Sets all that the agent says besides its questions.
pub(crate) fn with_remarks(record: Questions, document: &Document) -> Questions {
    let note = |(note, ordinal): (&Note, i64)| NoteRow {
        ordinal,
        note_type: note.kind.clone(),
        title: note.title.clone(),
        body: note.body.clone(),
    };
    let [(warning_code, warning_message), (error_code, error_message)] =
        [&document.warning, &document.error]
            .map(|notice| notice.clone().map(|notice| (notice.code, notice.message)).unzip());
    Questions {
        scope_recommendation: Some(document.flags.scope_recommendation == Flag::On),
        scope_reason: document.metadata.text("scope_reason"),
        scope_next_action: document.metadata.text("scope_next_action"),
        notes: document.notes.iter().zip(0..).map(note).collect(),
        warning_code,
        warning_message,
        error_code,
        error_message,
        ..record
    }
}

fn after(ordinals: impl Iterator<Item = i64>) -> i64 {
    ordinals.max().map_or(0, |last| last.saturating_add(1))
}

/// Returns the position of the new row.
fn add(
    record: &mut Questions,
    (section, number): (&Section, i64),
    question: &Question,
    object: &Object,
) -> usize {
    let section_id = section.id.parse().unwrap_or(number);
    if record.sections.iter().all(|row| row.section_id != section_id) {
        let ordinal = after(record.sections.iter().map(|row| row.ordinal));
        record.sections.push(SectionRow {
            section_id,
            ordinal,
            title: section.title.clone(),
            description: filled(&section.intro),
        });
        record.section_count += 1;
    }
    let choice = |(choice, ordinal): (&Choice, i64)| ChoiceRow {
        choice_id: choice.id.to_string(),
        ordinal,
        text: choice.text.clone(),
        is_other: choice.is_other,
    };
    record.questions.push(QuestionRow {
        question_id: question.id.clone(),
        section_id,
        ordinal: after(record.questions.iter().map(|row| row.ordinal)),
        title: question.title.clone(),
        text: question.text.clone(),
        must_answer: question.must_answer,
        recommendation: filled(&object.text("recommendation")),
        choices: question.choices.iter().zip(0..).map(choice).collect(),
        ..QuestionRow::default()
    });
    record.question_count += 1;
    record.must_answer_count += i64::from(question.must_answer);
    record.refinement_count += i64::from(question.id.starts_with('R'));
    record.questions.len() - 1
}
