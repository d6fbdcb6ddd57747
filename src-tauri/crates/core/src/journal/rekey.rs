//! An answer that is still in the file, under a question whose key has changed, is not lost.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::Kept;
use crate::model::{AnswerContent, AnswerSource, Question, content_of};
use crate::text::{Likeness, Words};

/// For each answer that was found, the key of the record that it carries on. Each record goes on once.
pub(super) fn predecessors(
    found: &[(&Question, AnswerContent)],
    gone: Vec<Kept>,
) -> Vec<Option<String>> {
    let mut predecessors = vec![None; found.len()];

    // The same question and answer: it has gained or lost a copy, or a copy's heading has changed.
    let mut same: HashMap<(&str, Option<u64>), Vec<usize>> = HashMap::new();
    for (at, (question, reply)) in found.iter().enumerate().rev().filter(|_| !gone.is_empty()) {
        same.entry((content_of(&question.key), Some(reply.gist()))).or_default().push(at);
    }
    let mut reworded = Vec::new();
    for kept in gone {
        let wanted = (content_of(&kept.question.key), kept.answer.map(AnswerContent::gist));
        match same.get_mut(&wanted).and_then(Vec::pop) {
            Some(at) => predecessors[at] = Some(kept.question.key.clone()),
            None => reworded.push(kept),
        }
    }

    // New wording needs the person's consent for their own answer, but not for somebody else's.
    let alike = LazyCell::new(|| Likeness::among(found.iter().map(|(q, _)| q.asked().words())));
    for kept in reworded.into_iter().filter(|kept| kept.source == AnswerSource::File) {
        let says_the_same = |reply: &AnswerContent| {
            kept.answer.is_some_and(|old| {
                old.text == reply.text
                    && Words::of(&old.in_words()).likeness(&Words::of(&reply.in_words())) >= 0.6
            })
        };
        let mut candidates = alike.best(&kept.question.words(), 0.5).into_iter().map(|(at, _)| at);
        if let Some(at) =
            candidates.find(|&at| predecessors[at].is_none() && says_the_same(&found[at].1))
        {
            predecessors[at] = Some(kept.question.key.clone());
        }
    }
    predecessors
}
