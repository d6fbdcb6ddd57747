//! A change of style is no change: the record follows it to the new keys and wording.

use std::collections::HashMap;

use super::{About, Alias, Guard, Kept, Ledger, Says, offered_to};
use crate::model::{AnswerSource, Document, Question, QuestionContent, content_of};
use crate::text::{fingerprint, hex, unstyled};

fn hash_in(key: &str) -> u64 {
    u64::from_str_radix(content_of(key), 16).unwrap_or_default()
}

impl Ledger {
    pub(crate) fn restylings(&self, document: &Document) -> Vec<Alias> {
        let present = document.by_key();
        let words = [About::Answer, About::Draft, About::Wait, About::Guard, About::Offer]
            .into_iter()
            .flat_map(|about| self.all(about));
        let done = self.stacks.undo.iter().chain(&self.stacks.redo);
        let undoable = done.flat_map(|done| &done.changes).flat_map(|change| &change.before);
        let recorded =
            words.chain(self.shelved.values().flatten()).chain(undoable).filter_map(|said| {
                match &said.says {
                    Says::Waits { question, .. } | Says::Guards(Guard::MustAnswer(question)) => {
                        Some(question)
                    }
                    says => Some(&says.given()?.question),
                }
            });
        let mut gone: HashMap<u64, Vec<QuestionContent>> = HashMap::new();
        for old in recorded {
            let key = offered_to(&old.key).unwrap_or(&old.key);
            if !present.contains_key(key) {
                let alike = gone.entry(old.hash(0, unstyled)).or_default();
                let is_new = alike.iter().all(|known| known.key != key);
                alike.extend(is_new.then(|| QuestionContent { key: key.into(), ..old.clone() }));
            }
        }

        let mut aliases = Vec::new();
        // Each with its parent's hash, as it is now and as it is on record.
        let mut pending: Vec<(&Question, [u64; 2])> =
            document.top_questions().chain(&document.slotless).map(|top| (top, [0; 2])).collect();
        while let Some((question, parents)) = pending.pop() {
            let is_new = !gone.is_empty() && self.answer(&question.key).is_none();
            let alike = is_new.then(|| gone.get_mut(&question.asked().hash(0, unstyled))).flatten();
            let fits = |old: &QuestionContent| {
                let is_in_place = parents.iter().any(|parent| {
                    hex(old.hash(parent ^ question.subject, fingerprint)) == content_of(&old.key)
                });
                let is_same_copy = old.key.contains('~') == question.key.contains('~')
                    && (!old.key.contains('~') || old.id == question.id);
                is_in_place && is_same_copy && content_of(&old.key) != content_of(&question.key)
            };
            let old = alike.and_then(|alike| Some(alike.remove(alike.iter().position(fits)?)));
            let from = old.as_ref().map_or(&question.key, |old| &old.key);
            let kept = self.answer(from);
            let said = kept.and_then(|kept| kept.answer);
            if old.is_some() || kept.is_some_and(|kept| is_outdated(kept, question)) {
                let restyled = question.reply().filter(|_| question.holds(said));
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
                // A choice that says something else now is not what was picked.
                let relettered = said
                    .map(|said| question.reply_for(&question.answer_for(said, AnswerSource::File)));
                let is_same = |new: &_| said.is_some_and(|said| said.says_the_same_as(new));
                let answer = restyled.or(relettered.filter(is_same)).or(said.cloned());
                aliases.push(Alias { from: from.clone(), question: Some(asked), answer });
            }
            pending.extend(
                question
                    .refinements
                    .iter()
                    .map(|child| (child, [hash_in(&question.key), hash_in(from)])),
            );
        }
        aliases
    }
}

/// For a letter that was typed into the file, the order of the choices counts too.
fn is_outdated(kept: Kept, question: &Question) -> bool {
    kept.is_found()
        && kept.answer.is_some()
        && kept.is_reordered_in(question)
        && question.holds(kept.answer)
}

impl Kept<'_> {
    pub(super) fn is_reordered_in(self, question: &Question) -> bool {
        let mut pairs = self.question.choices.iter().zip(&question.choices);
        !pairs.all(|(old, new)| *old == new.text || unstyled(old, 0) == unstyled(&new.text, 0))
    }
}
