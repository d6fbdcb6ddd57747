//! Answers that were given in one version of a file, written into another.

use crate::formats::ParsedFile;
use crate::model::{AnswerSource, Question};
use crate::text::same_words;

impl ParsedFile {
    /// With each answer that `given` has changed since `base`, where it asks the very same question.
    pub fn with_answers_of(&self, given: &Self, base: Option<&Self>) -> Option<Self> {
        let (own, before) = (self.document.by_key(), base.map(|base| base.document.by_key()));
        let carried = |question: &Question| {
            let (own, reply) = (*own.get(&*question.key)?, question.reply());
            let earlier = before.as_ref().and_then(|all| all.get(&*question.key)?.reply());
            (reply != earlier && reply != own.reply())
                .then(|| (&*own.key, reply.map(|reply| own.answer_for(&reply, AnswerSource::File))))
        };
        self.with_answers(&Vec::from_iter(given.document.questions().filter_map(carried))).ok()
    }

    /// Whether nothing but its answers has changed since `base`.
    pub fn only_answers(&self, base: &Self) -> bool {
        let blanked = self.blanked().zip(base.blanked());
        blanked.is_some_and(|(own, base)| same_words(own.text(), base.text()))
    }

    fn blanked(&self) -> Option<Self> {
        let answers = self
            .document
            .questions()
            .filter_map(|q| Some((&*q.key, None, &*q.answer.as_ref()?.text)));
        self.answered(answers.collect::<Vec<_>>().into_iter()).ok()
    }
}
