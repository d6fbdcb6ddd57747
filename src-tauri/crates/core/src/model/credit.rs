//! Who gave an answer.

use schemars::JsonSchema;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Answer, AnswerContent, Question};

#[derive(Debug, Clone, PartialEq, serde::Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[non_exhaustive]
pub struct EarlierAnswer {
    pub answer: AnswerContent,
    /// When it was given, or first seen. RFC 3339, in UTC.
    pub time: String,
    pub by: Option<String>,
    /// The file's name within the project, and the question's id there.
    pub file: String,
    pub id: String,
}

// Programs build `Answer` from its three fields, so only its JSON can gain one.
#[derive(serde::Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename = "Answer")]
pub(super) struct CreditedAnswer {
    choices: Vec<String>,
    /// The note or the free text, without the choice's own words.
    text: String,
    source: super::AnswerSource,
    /// Null where it was only found in the file.
    by: Option<String>,
}

impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_map(None)?;
        macro_rules! add {
            ($($field:ident)*) => { $(members.serialize_entry(stringify!($field), &self.$field)?;)* };
        }
        let credited = self.answer.clone().map(|Answer { choices, text, source }| CreditedAnswer {
            choices: choices.into_iter().map(Into::into).collect(),
            text,
            source,
            by: self.answered_by.clone(),
        });
        add!(id key title text must_answer optional choices multiple recommendation);
        members.serialize_entry("answer", &credited)?;
        add!(possible_answer open refinements consolidated_from context remarks line draft);
        add!(non_answer sent waiting_on defers novelty verdict needs_attention unconfirmed earlier_answer);
        members.end()
    }
}
