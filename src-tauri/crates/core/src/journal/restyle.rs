//! A change of style is no change: the record follows it to the new keys and wording.

use std::collections::HashMap;

use super::state::{RecordedAnswer, set};
use super::{Event, JournalState};
use crate::model::{AnswerContent, AnswerSource, Document, Question, QuestionContent, content_of};
use crate::text::{fingerprint, hex, unstyled};

fn hash_in(key: &str) -> u64 {
    u64::from_str_radix(content_of(key), 16).unwrap_or_default()
}

impl JournalState {
    pub(crate) fn restylings(&self, document: &Document) -> Vec<Event> {
        let present = document.by_key();
        let kept = self.kept.values().map(|kept| &kept.question);
        let recorded = kept
            .chain(self.drafts.values().map(|(question, _)| question))
            .chain(self.waiting.values().map(|wait| &wait.question));
        let mut gone: HashMap<u64, Vec<&QuestionContent>> = HashMap::new();
        for old in recorded.filter(|old| !present.contains_key(old.key.as_str())) {
            let alike = gone.entry(old.hash(0, unstyled)).or_default();
            alike.extend(alike.iter().all(|known| known.key != old.key).then_some(old));
        }

        let mut events = Vec::new();
        // Each with its parent's hash, as it is now and as it is on record.
        let mut pending: Vec<(&Question, [u64; 2])> =
            document.top_questions().chain(&document.slotless).map(|top| (top, [0; 2])).collect();
        while let Some((question, parents)) = pending.pop() {
            let is_new = !gone.is_empty() && !self.kept.contains_key(&question.key);
            let alike = is_new.then(|| gone.get_mut(&question.asked().hash(0, unstyled))).flatten();
            let fits = |old: &&QuestionContent| {
                let is_in_place = parents.iter().any(|parent| {
                    hex(old.hash(parent ^ question.subject, fingerprint)) == content_of(&old.key)
                });
                let is_same_copy = old.key.contains('~') == question.key.contains('~')
                    && (!old.key.contains('~') || old.id == question.id);
                is_in_place && is_same_copy && content_of(&old.key) != content_of(&question.key)
            };
            let old = alike.and_then(|alike| Some(alike.remove(alike.iter().position(fits)?)));
            let from = old.map_or(&question.key, |old| &old.key);
            let kept = self.kept.get(from);
            let said = kept.and_then(|kept| kept.answer.as_ref());
            if old.is_some() || kept.is_some_and(|kept| is_outdated(kept, question)) {
                let restyled = question
                    .reply()
                    .filter(|_| said.is_some_and(|said| says_the_same(question, said)));
                let mut asked = question.asked();
                // Where the file says something else, the order on record tells whether a letter was kept.
                if let Some(kept) = kept.filter(|_| restyled.is_none()) {
                    let position = |text: &String| {
                        kept.question
                            .choices
                            .iter()
                            .position(|old| unstyled(old, 0) == unstyled(text, 0))
                    };
                    asked.choices.sort_by_cached_key(position);
                }
                let answer = restyled.or_else(|| {
                    said.map(|said| {
                        question.reply_for(&question.answer_for(said, AnswerSource::File))
                    })
                });
                events.push(Event::Reread { from: from.clone(), question: Some(asked), answer });
            }
            pending.extend(
                question
                    .refinements
                    .iter()
                    .map(|child| (child, [hash_in(&question.key), hash_in(from)])),
            );
        }
        events
    }

    pub(super) fn apply_rereading(
        &mut self,
        from: &str,
        question: Option<QuestionContent>,
        answer: Option<AnswerContent>,
    ) {
        self.early_keys.remove(from);
        let kept = self.kept.remove(from);
        let Some(question) = question else { return };
        let to = &question.key;
        let old = kept.as_ref().and_then(|kept| kept.answer.clone());
        let [was, is] = [&old, &answer].map(|answer| AnswerContent::fingerprint(answer.as_ref()));
        self.sending.reword(from, to, [&was, &is]);
        let evaluated = self.evaluation.iter_mut().flat_map(|(_, anchors)| anchors.values_mut());
        for anchor in evaluated
            .chain(self.decisions.values_mut().flatten())
            .filter(|anchor| anchor.key == from)
        {
            anchor.key.clone_from(to);
            if anchor.answer == was {
                anchor.answer.clone_from(&is);
            }
        }
        self.undo
            .iter_mut()
            .chain(&mut self.redo)
            .for_each(|undoable| undoable.reword(from, &question, &old, &answer));
        for ids in self.seen.iter_mut() {
            let id = ids.remove(from);
            ids.extend(id.map(|id| (to.clone(), id)));
        }
        self.rekey_colleagues(from, &question);
        let draft =
            self.drafts.remove(from).map(|(_, draft)| (to.clone(), (question.clone(), draft)));
        self.drafts.extend(draft);
        set(
            &mut self.kept,
            to.clone(),
            kept.map(|kept| RecordedAnswer { question: question.clone(), answer, ..kept }),
        );
    }
}

fn says_the_same(question: &Question, said: &AnswerContent) -> bool {
    question.reply().is_some_and(|reply| reply.unstyled() == said.unstyled())
        && !question.lacks_a_pick_of(said)
}

/// The file has the answer in another style. For a typed letter, the order of the choices counts too.
fn is_outdated(kept: &RecordedAnswer, question: &Question) -> bool {
    let Some(said) = &kept.answer else { return false };
    if question.holds(Some(said)) {
        return kept.source == AnswerSource::File && kept.is_reordered_in(question);
    }
    says_the_same(question, said)
}

impl RecordedAnswer {
    pub(super) fn is_reordered_in(&self, question: &Question) -> bool {
        !self
            .question
            .choices
            .iter()
            .zip(&question.choices)
            .all(|(old, new)| *old == new.text || unstyled(old, 0) == unstyled(&new.text, 0))
    }
}
