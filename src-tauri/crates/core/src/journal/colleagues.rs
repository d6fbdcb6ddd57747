//! What was handed to colleagues, and those of their answers that are not in the file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{About, Deed, Given, Ledger, Note, Said, Says};
use crate::model::{AnswerContent, AnswerSource, ChoiceId, QuestionContent};
use crate::text::digest;

/// A question as a colleague was shown it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Handed {
    pub(crate) question: QuestionContent,
    /// One for each choice.
    pub(crate) letters: Vec<ChoiceId>,
    pub(crate) multiple: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Handoff {
    /// By which a reply names it.
    pub(crate) code: String,
    pub(crate) to: String,
    pub(crate) questions: Vec<Handed>,
    /// The text of the choice that was shown as recommended, by the question's key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) recommended: BTreeMap<String, String>,
}

/// Null for a key that is no offer's.
pub(crate) fn offered_to(key: &str) -> Option<&str> {
    key.split_once('@').map(|(question, _)| question)
}

pub(crate) fn offer_key(question: &str, colleague: &str) -> String {
    format!("{question}@{}", digest(colleague.to_lowercase().as_bytes()))
}

impl Deed {
    /// An answer that could not be placed is on record beside the question's own, under the
    /// question's key and a mark for the colleague.
    pub(crate) fn offer(question: QuestionContent, answer: AnswerContent, colleague: &str) -> Self {
        let question = QuestionContent { key: offer_key(&question.key, colleague), ..question };
        Self::say(Says::Offer(Given::new(question, Some(answer), AnswerSource::Colleague)))
    }

    /// The colleague says that the question is not theirs to answer.
    pub(crate) fn pass(question: QuestionContent, note: &str) -> [Self; 2] {
        let message = format!("Not theirs to answer. {note}").trim_end().into();
        [
            Self::End(About::Wait.named(&question.key)),
            Self::Note(Note { message, question: Some(question) }),
        ]
    }
}

impl Ledger {
    pub fn has_handoff(&self, code: &str) -> bool {
        self.said(About::Handoff, code).is_some()
    }

    /// The latest last.
    pub(crate) fn handoffs(&self) -> Vec<&Handoff> {
        let mut all: Vec<&Said> = self.all(About::Handoff).collect();
        all.sort_by_key(|said| said.credit.sequence);
        all.into_iter()
            .filter_map(|said| if let Says::HandsOff(own) = &said.says { Some(own) } else { None })
            .collect()
    }

    pub(crate) fn has_handed(&self, key: &str, to: &str) -> bool {
        self.all(About::Handoff).any(|said| {
            matches!(&said.says, Says::HandsOff(sent)
                if sent.to == to && sent.questions.iter().any(|handed| handed.question.key == key))
        })
    }

    /// Whom the question with this key waits on, and since when.
    pub(crate) fn wait(&self, key: &str) -> Option<(&String, &String)> {
        let said = self.said(About::Wait, key)?;
        if let Says::Waits { on, .. } = &said.says { Some((on, &said.credit.time)) } else { None }
    }

    /// Whether or not the file still holds it.
    pub(crate) fn has_answer(&self, key: &str) -> bool {
        self.answer(key).is_some_and(|kept| kept.answer.is_some())
    }
}
