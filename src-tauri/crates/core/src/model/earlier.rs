//! What was said before: in another place, or in this one and since replaced.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnswerContent, AnswerSource};

/// An answer that the same question was given elsewhere.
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

/// An answer as it was sent. It is blank where a Send took the one before it away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SentAnswer {
    pub answer: AnswerContent,
    pub source: AnswerSource,
    pub by: Option<String>,
    /// When it was given, or else first sent. RFC 3339, in UTC.
    pub time: String,
    /// An agent has gone on from it, or one on another computer may have.
    pub was_received: bool,
}

/// A decision's words at one time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Wording {
    pub decision: String,
    pub implication: String,
}

/// Whose word something is, and since when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signed {
    pub by: Option<String>,
    pub time: String,
}
