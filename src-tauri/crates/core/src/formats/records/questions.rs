use serde_json::{Value, json};

use super::{
    ChoiceRow, NoteRow, QuestionRow, Questions, ROW, Round, SectionRow, Skill, after, filled,
    in_order, set_flag,
};
use crate::formats::ParsedFile;
use crate::formats::clarifications_json::object_of;
use crate::model::{Choice, Document, Flag, Note, Question, Section, flags, is_refinement};
use crate::syntax::json::{Json, Node, Object, pretty};

/// A row's record, and its position there and then in each list of refinements on the way to it.
type Place = (Round, Vec<usize>);

fn place_of(object: &Object) -> Option<Place> {
    serde_json::from_str(object.get(ROW)?.raw()).ok()
}

impl Skill {
    fn row_mut(&mut self, (round, path): &Place) -> Option<&mut QuestionRow> {
        let (&first, further) = path.split_first()?;
        let top = self.record_mut(*round).as_mut()?.questions.get_mut(first)?;
        further.iter().try_fold(top, |row, &at| row.refinements.as_mut()?.get_mut(at))
    }
}

impl ParsedFile {
    /// Of a document that was printed from records, the questions with this id in one of them.
    pub(crate) fn rows_named(&self, round: Round, id: &str) -> Vec<&Question> {
        let json = Json::new(self.text());
        let is_meant = |question: &&Question| {
            question.id == id.trim()
                && place_of(&object_of(&json, question)).is_some_and(|(own, _)| own == round)
        };
        self.document.questions().filter(is_meant).collect()
    }
}

/// Every member that Clarify may set is there, so that setting one moves nothing.
fn question(round: Round, above: &[usize], (at, row): (usize, &QuestionRow)) -> Value {
    let choice = |(_, row): (_, &ChoiceRow)| json!({ "id": row.choice_id, "text": row.text, "is_other": row.is_other });
    let choices: Value =
        in_order(&row.choices, |row| row.ordinal).into_iter().map(choice).collect();
    let path = [above, &[at]].concat();
    let nested = in_order(row.refinements.as_deref().unwrap_or_default(), |row| row.ordinal);
    let nested: Value = nested.into_iter().map(|each| question(round, &path, each)).collect();
    json!({ "id": row.question_id, ROW: (round, path), "parent_question_id": row.parent_question_id, "title": row.title,
            "text": row.text, "must_answer": row.must_answer, "choices": choices, "recommendation": row.recommendation,
            "answer_choice": row.answer_choice, "answer_text": row.answer_text,
            "answer_verdict": row.answer_verdict, "answer_verdict_reason": row.answer_verdict_reason, "refinements": nested })
}

/// A question whose section has no row gets one with no title.
fn sections(record: &Questions) -> Vec<Value> {
    let rows = in_order(&record.sections, |row| row.ordinal).into_iter();
    let mut sections: Vec<_> =
        rows.map(|(_, row)| (row.section_id, Some(row), Vec::new())).collect();
    for (at, row) in in_order(&record.questions, |row| row.ordinal) {
        let printed = question(Round::Clarifications, &[], (at, row));
        match sections.iter_mut().find(|(id, ..)| *id == row.section_id) {
            Some((.., questions)) => questions.push(printed),
            None => sections.push((row.section_id, None, vec![printed])),
        }
    }
    let section = |(id, row, questions): (i64, Option<&SectionRow>, Vec<Value>)| json!({ "id": id, "title": row.map(|row| &row.title), "description": row.map(|row| &row.description), "questions": questions });
    sections.into_iter().map(section).collect()
}

/// With no counts: they tell of a file that was cut short, and hosts do not keep them current.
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
        .map(|each| question(Round::Refinements, &[], each));
    let notes =
        skill.question_records().flat_map(|record| in_order(&record.notes, |row| row.ordinal));
    let notes = notes
        .map(|(_, row)| json!({ "type": row.note_type, "title": row.title, "body": row.body }));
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
    let is_new = skill.question_records().next().is_none();
    let blank = Questions {
        skill_id: skill_id.into(),
        version: "1".into(),
        title: document.title.clone(),
        created_at: now,
        ..Questions::default()
    };
    if is_new {
        skill.clarifications = Some(with_remarks(blank.clone(), document));
    }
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
        let place = place_of(&object).filter(|_| !is_new).unwrap_or_else(|| {
            let refines = depth > 0 || is_refinement(&question.id);
            let round = if refines { Round::Refinements } else { Round::Clarifications };
            let record = skill.record_mut(round).get_or_insert_with(|| blank.clone());
            (round, vec![add(record, round, section, question, &object)])
        });
        let Some(row) = skill.row_mut(&place) else { continue };
        let field = |key| object.get(key).and_then(Node::text).map(Into::into);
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
        ..NoteRow::default()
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

/// Returns the position of the new row.
fn add(
    record: &mut Questions,
    round: Round,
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
            ..SectionRow::default()
        });
        record.section_count += 1;
    }
    let choice = |(choice, ordinal): (&Choice, i64)| ChoiceRow {
        choice_id: choice.id.to_string(),
        ordinal,
        text: choice.text.clone(),
        is_other: choice.is_other,
        ..ChoiceRow::default()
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
        // skill-builder's own type for these rows cannot do without the list.
        refinements: (round == Round::Clarifications).then(Vec::new),
        ..QuestionRow::default()
    });
    record.question_count += 1;
    record.must_answer_count += i64::from(question.must_answer);
    record.refinement_count += i64::from(is_refinement(&question.id));
    record.questions.len() - 1
}
