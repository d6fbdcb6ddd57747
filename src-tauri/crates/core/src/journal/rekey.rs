//! An answer that is still in the file, under a question whose key has changed, is not lost.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::Kept;
use crate::model::{AnswerContent, Question, content_of};
use crate::text::{Likeness, Words};

/// Where an answer that was found comes from.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// That of the record which it carries on. Each record goes on once.
    pub key: Option<String>,
    /// Its question has taken the place of one that was answered.
    pub is_reworded: bool,
}

/// `is_new` tells whether the question with a key was never seen before.
pub(super) fn origins(
    found: &[(&Question, AnswerContent)],
    gone: Vec<Kept>,
    is_new: impl Fn(&str) -> bool,
) -> Vec<Origin> {
    let mut origins = vec![Origin::default(); found.len()];

    // The same question and answer: it has gained or lost a copy, or a copy's heading has changed.
    let mut same: HashMap<(&str, Option<u64>), Vec<usize>> = HashMap::new();
    for (at, (question, reply)) in found.iter().enumerate().rev().filter(|_| !gone.is_empty()) {
        same.entry((content_of(&question.key), Some(reply.gist()))).or_default().push(at);
    }
    let mut reworded = Vec::new();
    for kept in gone {
        let wanted = (content_of(&kept.question.key), kept.answer.map(AnswerContent::gist));
        match same.get_mut(&wanted).and_then(Vec::pop) {
            Some(at) => origins[at].key = Some(kept.question.key.clone()),
            None => reworded.push(kept),
        }
    }

    let is_copy: Vec<_> = origins.iter().map(|origin| origin.key.is_some()).collect();
    let alike = LazyCell::new(|| Likeness::among(found.iter().map(|(q, _)| q.asked().words())));
    let by_id: LazyCell<HashMap<_, _>, _> =
        LazyCell::new(|| found.iter().enumerate().map(|(at, (q, _))| (&q.id, at)).collect());
    for kept in reworded {
        let candidates = alike.best(&kept.question.words(), 0.35);
        let says_the_same = |at: usize| {
            kept.answer.is_some_and(|old| {
                let reply = &found[at].1;
                old.text == reply.text
                    && Words::of(&old.in_words()).likeness(&Words::of(&reply.in_words())) >= 0.6
            })
        };
        // The person's own answer waits for them to place it. Anyone else's record follows.
        let follows = |&&(at, likeness): &&(usize, f32)| {
            likeness >= 0.5 && origins[at].key.is_none() && says_the_same(at)
        };
        let heir = candidates.iter().filter(|_| kept.is_found()).find(follows);
        if let Some(&(at, _)) = heir {
            origins[at].key = Some(kept.question.key.clone());
        }
        let may_be = |at: &usize| !is_copy[*at] && is_new(&found[*at].0.key);
        let likeliest = heir.into_iter().chain(&candidates).map(|(at, _)| *at).find(may_be);
        let in_place = || by_id.get(&kept.question.id).copied().filter(may_be);
        if let Some(at) = likeliest.or_else(in_place) {
            origins[at].is_reworded = true;
        }
    }
    origins
}
