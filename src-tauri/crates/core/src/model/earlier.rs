//! An answer that the same question was given elsewhere.

use schemars::JsonSchema;
use serde::Serialize;

use super::AnswerContent;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct EarlierAnswer {
    pub answer: AnswerContent,
    /// When it was given, or first seen. RFC 3339, in UTC.
    pub time: String,
    pub by: Option<String>,
    /// The file's name within the project, and the question's id there.
    pub file: String,
    pub id: String,
}
