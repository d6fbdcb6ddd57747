//! The canonical form, which new JSON is written in and the schema is made from. Reading is more
//! lenient than this.

use schemars::JsonSchema;
use serde::Serialize;

use crate::formats::question::allows_several;
use crate::model::{Asker, Document, Flag, Notice, Question};

/// `clarifications.json`.
#[derive(Serialize, JsonSchema)]
pub struct ClarificationsFile {
    version: String,
    metadata: ClarificationsMetadata,
    sections: Vec<SectionObject>,
    #[serde(default)]
    notes: Vec<NoteItem>,
}

#[derive(Serialize, JsonSchema)]
struct ClarificationsMetadata {
    #[serde(default)]
    title: String,
    question_count: usize,
    section_count: usize,
    refinement_count: usize,
    #[serde(default)]
    must_answer_count: usize,
    #[serde(default)]
    priority_questions: Vec<String>,
    #[serde(default)]
    duplicates_removed: u32,
    /// True when the scope is too broad. It blocks every later step.
    #[serde(default)]
    scope_recommendation: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<Notice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Notice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    clarify_request: Option<Asker>,
}

#[derive(Serialize, JsonSchema)]
struct SectionObject {
    #[schemars(with = "String", extend("type" = ["string", "integer"]))]
    id: u32,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    questions: Vec<QuestionObject>,
}

/// A question or a refinement.
#[derive(Serialize, JsonSchema)]
pub struct QuestionObject {
    /// `Q1`, `R1.1` or `R1.1a`.
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_question_id: Option<String>,
    title: String,
    text: String,
    choices: Vec<ChoiceObject>,
    /// Whether several choices can be picked. Without it, the question's wording tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    multiple: Option<bool>,
    /// `B`, or `B — why`.
    #[serde(skip_serializing_if = "Option::is_none")]
    recommendation: Option<String>,
    must_answer: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    consolidated_from: Vec<String>,
    /// A choice's id, or `custom` for free text.
    answer_choice: Option<String>,
    answer_text: Option<String>,
    #[serde(default)]
    refinements: Vec<QuestionObject>,
}

#[derive(Serialize, JsonSchema)]
struct ChoiceObject {
    id: String,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    is_other: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum NoteItem {
    Titled {
        #[serde(rename = "type")]
        kind: String,
        title: String,
        body: String,
    },
    Plain(String),
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

impl QuestionObject {
    /// With blank answers.
    pub(crate) fn of(question: &Question, parent: Option<&Question>) -> Self {
        let choices = question.choices.iter();
        Self {
            id: question.id.clone(),
            parent_question_id: parent.map(|parent| parent.id.clone()),
            title: question.title.clone(),
            text: question.text.clone(),
            choices: choices
                .map(|c| ChoiceObject {
                    id: c.letter.to_string(),
                    text: c.text.clone(),
                    description: filled(&c.description),
                    is_other: c.is_other,
                })
                .collect(),
            multiple: Some(question.multiple)
                .filter(|several| *several != allows_several(&question.title, &question.text)),
            recommendation: question.recommendation_in_words(),
            must_answer: question.must_answer,
            consolidated_from: question.consolidated_from.clone(),
            answer_choice: None,
            answer_text: None,
            refinements: question.refinements.iter().map(|r| Self::of(r, Some(question))).collect(),
        }
    }
}

impl ClarificationsFile {
    /// With blank answers.
    pub(crate) fn of(document: &Document) -> Self {
        let must_answer = document.top_questions().filter(|question| question.must_answer);
        let priority_questions: Vec<_> = must_answer.map(|question| question.id.clone()).collect();
        let is_stub = document.questions().next().is_none();
        let sections =
            document.sections.iter().filter(|_| !is_stub).zip(1..).map(|(section, number)| {
                SectionObject {
                    id: number,
                    title: section.title.clone(),
                    description: filled(&section.intro),
                    questions: section
                        .questions
                        .iter()
                        .map(|q| QuestionObject::of(q, None))
                        .collect(),
                }
            });
        let sections: Vec<_> = sections.collect();
        let notes = document.notes.iter().cloned().map(|note| match note.title.as_str() {
            "" => NoteItem::Plain(note.body),
            _ => NoteItem::Titled {
                kind: filled(&note.kind).unwrap_or_else(|| "note".into()),
                title: note.title,
                body: note.body,
            },
        });
        let metadata = ClarificationsMetadata {
            title: document.title.clone(),
            question_count: document.top_questions().count(),
            section_count: sections.iter().filter(|section| !section.title.is_empty()).count(),
            refinement_count: document.refinement_count(),
            must_answer_count: priority_questions.len(),
            priority_questions,
            duplicates_removed: document.duplicates_removed(),
            scope_recommendation: document.flags.scope_recommendation == Flag::On,
            scope_reason: filled(&document.scope_advice),
            warning: document.warning.clone(),
            error: document.error.clone(),
            clarify_request: document.asker.clone(),
        };
        Self { version: "1".into(), metadata, sections, notes: notes.collect() }
    }
}
