//! Answers that pass the question on. An agent takes them for answers, so the window offers to
//! mark the question as waiting instead. It is a hint, in English only, and blocks nothing.

use crate::model::{AnswerSource, Question};
use crate::text::pattern;

impl Question {
    pub(crate) fn seems_to_defer(&self) -> bool {
        let Some(answer) = &self.answer else { return false };
        let is_own_words = answer.source != AnswerSource::Autofilled
            && answer.choices.iter().all(|id| self.is_other(id));
        let deferral = || {
            pattern!(concat!(
                r"(?i-u)\b(?:(?:i|we) (?:don't|dont|do not) know|no idea|not (?:sure|me|my (?:call|area))",
                r"|(?:would|might) know|(?:can|will) (?:confirm|tell) (?:this|that|you)",
                r"|(?:need to|have to|please|let me|i'll) (?:ask|check with))\b|^(?:ask|check with) ",
            ))
        };
        is_own_words && deferral().is_match(&answer.text.replace('’', "'"))
    }
}
