//! The records, with skill-builder's own names. Times are milliseconds since 1970. Each row's `others`
//! are the members that Clarify does not know, and gives back as they came.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The clarifications, or the refinements.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Questions {
    pub skill_id: String,
    pub version: String,
    pub title: String,
    pub question_count: i64,
    pub section_count: i64,
    pub refinement_count: i64,
    pub must_answer_count: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope_recommendation: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope_reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope_next_action: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning_code: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning_message: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eval_verdict: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eval_reasoning: Option<String>,
    pub created_at: i64,
    pub updated_at: i64,
    pub sections: Vec<SectionRow>,
    pub questions: Vec<QuestionRow>,
    pub notes: Vec<NoteRow>,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectionRow {
    pub section_id: i64,
    pub ordinal: i64,
    pub title: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionRow {
    pub question_id: String,
    pub section_id: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent_question_id: Option<String>,
    pub ordinal: i64,
    pub title: String,
    pub text: String,
    pub must_answer: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_choice: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recommendation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_verdict: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_verdict_reason: Option<String>,
    pub choices: Vec<ChoiceRow>,
    /// Where the host nests them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refinements: Option<Vec<QuestionRow>>,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChoiceRow {
    pub choice_id: String,
    pub ordinal: i64,
    pub text: String,
    pub is_other: bool,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoteRow {
    pub ordinal: i64,
    pub note_type: String,
    pub title: String,
    pub body: String,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

/// `contradictory_inputs_state` is `active`, `inactive` or `revised`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decisions {
    pub skill_id: String,
    pub version: String,
    pub round: i64,
    pub decision_count: i64,
    pub conflicts_resolved: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contradictory_inputs_state: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope_recommendation: Option<bool>,
    pub created_at: i64,
    pub updated_at: i64,
    pub items: Vec<DecisionRow>,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecisionRow {
    pub decision_id: String,
    pub ordinal: i64,
    pub title: String,
    pub original_question: String,
    pub decision: String,
    pub implication: String,
    pub status: String,
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

/// A verdict that is null is taken away.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerdictUpdate {
    pub question_id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What is null stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecisionEdit {
    pub decision_id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub implication: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
}
