//! What was handed to colleagues, and those of their answers that are not in the file.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::JournalState;
use super::operation::Entry;
use super::state::RecordedAnswer;
use crate::model::{AnswerContent, AnswerSource, ChoiceId, QuestionContent};
use crate::text::digest;

/// A reply to an older one is no longer known.
const HANDOFFS: usize = 200;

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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wait {
    pub question: QuestionContent,
    pub on: String,
    pub since: String,
}

/// An answer that could not be placed is an offer. It is on record beside the question's own, under
/// the question's key and a mark for the colleague.
pub(crate) fn offer_key(question: &str, colleague: &str) -> String {
    format!("{question}@{}", digest(colleague.to_lowercase().as_bytes()))
}

/// Null for a key that is no offer's.
pub(crate) fn offered_to(key: &str) -> Option<&str> {
    key.split_once('@').map(|(question, _)| question)
}

impl JournalState {
    pub fn has_handoff(&self, code: &str) -> bool {
        self.handoffs.iter().any(|handoff| handoff.code == code)
    }

    /// Whether or not the file still holds it.
    pub(crate) fn has_answer(&self, key: &str) -> bool {
        self.kept.get(key).is_some_and(|kept| kept.answer.is_some())
    }

    pub(super) fn answers_under(&mut self, key: &str) -> &mut HashMap<String, RecordedAnswer> {
        if offered_to(key).is_some() { &mut self.offers } else { &mut self.kept }
    }

    pub(super) fn hand_off(&mut self, handoff: Handoff) {
        self.handoffs.retain(|earlier| earlier.code != handoff.code);
        self.handoffs.push(handoff);
        self.handoffs.drain(..self.handoffs.len().saturating_sub(HANDOFFS));
    }

    pub(super) fn offer(&mut self, question: QuestionContent, answer: AnswerContent) {
        self.end_wait(&question.key);
        let by = self.operation.as_ref().and_then(|operation| operation.by.clone());
        let key = offer_key(&question.key, &by.unwrap_or_default());
        let earlier = self.offers.get(&key).cloned();
        self.remember(Entry::Answer(key.clone(), earlier));
        self.keep(QuestionContent { key, ..question }, Some(answer), AnswerSource::Colleague);
    }

    pub(super) fn end_wait(&mut self, key: &str) {
        let wait = self.waiting.remove(key);
        self.remember(Entry::Wait(key.into(), wait));
    }

    /// Follows a question to its new key. What the colleague saw of it stays as it was.
    pub(super) fn rekey_colleagues(&mut self, from: &str, question: &QuestionContent) {
        let to = &question.key;
        let wait =
            self.waiting.remove(from).map(|wait| Wait { question: question.clone(), ..wait });
        self.waiting.extend(wait.map(|wait| (to.clone(), wait)));
        let handed = self.handoffs.iter_mut().flat_map(|handoff| &mut handoff.questions);
        handed
            .filter(|handed| handed.question.key == from)
            .for_each(|handed| handed.question.key.clone_from(to));
        let moved: Vec<_> =
            self.offers.extract_if(|key, _| offered_to(key) == Some(from)).collect();
        for (key, mut offer) in moved {
            offer.question.key = key.replacen(from, to, 1);
            self.offers.insert(offer.question.key.clone(), offer);
        }
    }
}
