//! Answers and settlements that were given in one version of a file, written into another.

use crate::formats::ParsedFile;
use crate::model::{AnswerSource, Decision, DecisionStatus, Question, Settlement};
use crate::text::same_words;

impl ParsedFile {
    /// With each answer that `given` has changed since `base`, where it asks the very same question.
    /// The same goes for a decision, where its own is still as in `base`.
    pub fn with_answers_of(&self, given: &Self, base: Option<&Self>) -> Option<Self> {
        let (own, before) = (self.document.by_key(), base.map(|base| base.document.by_key()));
        let carried = |question: &Question| {
            let (own, reply) = (*own.get(&*question.key)?, question.reply());
            let earlier = before.as_ref().and_then(|all| all.get(&*question.key)?.reply());
            (reply != earlier && reply != own.reply())
                .then(|| (&*own.key, reply.map(|reply| own.answer_for(&reply, AnswerSource::File))))
        };
        let answered = self
            .with_answers(&Vec::from_iter(given.document.questions().filter_map(carried)))
            .ok()?;
        let earlier = base.map_or(&[][..], |base| &base.document.decisions);
        given.document.decisions.iter().try_fold(answered, |file, new| {
            let old = earlier.iter().find(|old| old.subject == new.subject).map(Decision::gist);
            let is_changed = old.as_ref().is_some_and(|old| *old != new.gist());
            let is_untouched = |own: &Decision| is_changed && Some(own.gist()) == old;
            match file.document.decisions.iter().position(is_untouched) {
                None => Some(file),
                Some(at) if new.status == DecisionStatus::NeedsReview => {
                    file.with_reopened(at).ok()
                }
                Some(at) => {
                    let [decision, implication] =
                        [&new.decision, &new.implication].map(|text| Some(text.clone()));
                    file.with_settled(at, &Settlement { decision, implication }).ok()
                }
            }
        })
    }

    /// Whether nothing but its answers has changed since `base`.
    pub(super) fn only_answers(&self, base: &Self) -> bool {
        let blanked = self.blanked().zip(base.blanked());
        blanked.is_some_and(|(own, base)| same_words(own.text(), base.text()))
    }

    /// The same, where settling decisions may have changed it too.
    pub fn only_answers_and_settles(&self, base: &Self) -> bool {
        let carried = || base.with_answers_of(self, Some(base));
        self.only_answers(base) || carried().is_some_and(|all| same_words(all.text(), self.text()))
    }

    fn blanked(&self) -> Option<Self> {
        let new = self.new_answers();
        let answers = self
            .document
            .questions()
            .filter_map(|q| Some(new(&q.key, None, &q.answer.as_ref()?.text)));
        self.answered(answers.collect::<Vec<_>>().into_iter()).ok()
    }
}
