//! What a person writes in an answer's place when they cannot answer. It stands in the file as plain
//! words, so that any agent reads it as what it is.

use schemars::JsonSchema;
use serde::Serialize;

use super::{AnswerContent, Question};
use crate::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum NonAnswer {
    /// Those words, or a question back.
    NotUnderstood,
    NoneFit,
    NotApplicable,
}

impl NonAnswer {
    pub const ALL: [Self; 3] = [Self::NotUnderstood, Self::NoneFit, Self::NotApplicable];

    pub fn words(self) -> &'static str {
        match self {
            Self::NotUnderstood => "I don't understand.",
            Self::NoneFit => "None of these fit.",
            Self::NotApplicable => "Not applicable.",
        }
    }

    /// Saying what would fit, or why it does not apply, is an answer.
    fn of(text: &str) -> Option<Self> {
        let said = text.trim_end_matches(['.', '!', ' ']).to_lowercase().replace('’', "'");
        let is_lost = |lead: &&str| said.starts_with(lead);
        let asks_back = || {
            text.ends_with(['?', '？', '؟']) && !pattern!(r"\w{2}[.!]\s|[。！\n]").is_match(text)
        };
        match said.as_str() {
            "none of these fit" | "none of these fits" => Some(Self::NoneFit),
            "not applicable" | "n/a" => Some(Self::NotApplicable),
            _ => (["i don't understand", "i dont understand", "i do not understand"]
                .iter()
                .any(is_lost)
                || asks_back())
            .then_some(Self::NotUnderstood),
        }
    }
}

impl AnswerContent {
    pub(crate) fn non_answer(&self) -> Option<NonAnswer> {
        NonAnswer::of(&self.text).filter(|_| self.choices.is_empty())
    }
}

impl Question {
    pub(crate) fn find_non_answer(&self) -> Option<NonAnswer> {
        let answer = self.answer.as_ref()?;
        let is_own_words = answer.choices.iter().all(|id| self.is_other(id));
        is_own_words.then(|| NonAnswer::of(&answer.text)).flatten()
    }

    /// Whether there is something to build on.
    pub(crate) fn is_answered(&self) -> bool {
        !self.open && self.non_answer.is_none()
    }
}
