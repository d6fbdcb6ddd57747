//! An answer that git holds on another line of history is elsewhere, and not lost.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::state::RecordedAnswer;
use super::{Event, InForce, JournalState};
use crate::formats::ParsedFile;
use crate::model::{AnswerContent, Document, Syntax};

/// The questions of one version of a file by their keys, and their answers.
#[derive(Debug, Clone, Default)]
pub struct Version(HashMap<String, Option<AnswerContent>>);

/// What git has of a file.
#[derive(Debug, Default)]
pub struct Branches {
    pub committed: Version,
    pub others: Vec<OtherBranch>,
}

#[derive(Debug)]
pub struct OtherBranch {
    pub tip: Version,
    /// The versions on the line that is checked out, from where the two parted.
    pub since_fork: Vec<Version>,
}

impl Version {
    pub fn read(bytes: Vec<u8>, syntax: Option<Syntax>) -> Self {
        ParsedFile::read_as(bytes, syntax).map(|file| Self::of(&file.document)).unwrap_or_default()
    }

    fn of(document: &Document) -> Self {
        Self(
            document
                .answerable()
                .map(|question| (question.key.clone(), question.reply()))
                .collect(),
        )
    }

    fn holds(&self, kept: &RecordedAnswer) -> bool {
        let words = |answer: &Option<AnswerContent>| answer.as_ref().map(AnswerContent::unstyled);
        self.0.get(&kept.question.key).is_some_and(|own| words(own) == words(&kept.answer))
    }
}

impl Branches {
    /// Whether another line has it, and this one never had.
    fn is_elsewhere(&self, has: impl Fn(&Version) -> bool) -> bool {
        !has(&self.committed)
            && self.others.iter().any(|other| has(&other.tip) && !other.since_fork.iter().any(&has))
    }

    pub(super) fn are_elsewhere(&self, keys: &[&String]) -> bool {
        self.is_elsewhere(|version| keys.iter().all(|key| version.0.contains_key(*key)))
    }
}

impl JournalState {
    /// Whether git has moved since the last look, and may explain what the document lacks.
    pub fn needs_branches(&self, document: Option<&Document>, checkout: &str) -> bool {
        let document = document.map_or_else(|| Cow::Owned(Document::default()), Cow::Borrowed);
        self.checkout.as_deref() != Some(checkout)
            && (!self.shelved.is_empty()
                || self.recovery(&document).losses().next().is_some()
                || self.missed_questions(&document).is_some())
    }

    /// The record of a new checkout, with the answers that hold there.
    pub(crate) fn switching(
        &self,
        document: &Document,
        checkout: &str,
        branches: Option<&Branches>,
    ) -> Option<Event> {
        let is_new = self.checkout.as_deref() != Some(checkout)
            && (self.has_stakes()
                || !self.shelved.is_empty()
                || document.questions().next().is_some());
        let answers = |branches| {
            let (keys, in_file) = (
                self.kept.keys().chain(self.shelved.keys()).collect::<BTreeSet<_>>(),
                Version::of(document),
            );
            keys.into_iter().filter_map(|key| self.in_force(key, &in_file, branches)).collect()
        };
        is_new.then(|| Event::Switched {
            checkout: checkout.into(),
            answers: branches.map(answers).unwrap_or_default(),
        })
    }

    /// Null where that is the answer on record already.
    fn in_force(&self, key: &str, in_file: &Version, branches: &Branches) -> Option<InForce> {
        let current = self.kept.get(key);
        let mut said: Vec<&RecordedAnswer> =
            self.shelved.get(key).into_iter().flatten().chain(current).collect();
        said.sort_by_key(|kept| std::cmp::Reverse(kept.sequence));
        let (latest, is_current) = (*said.first()?, |kept: &RecordedAnswer| {
            current.is_some_and(|current| std::ptr::eq(current, kept))
        });
        let holds_here = |&(at, kept): &(usize, &RecordedAnswer)| {
            let may_hold = at == 0 || is_current(kept) || branches.committed.holds(kept);
            in_file.holds(kept)
                || (may_hold && !branches.is_elsewhere(|version| version.holds(kept)))
        };
        let question = latest.question.clone();
        if let Some((_, kept)) = said.into_iter().enumerate().find(holds_here) {
            return (!is_current(kept)).then(|| InForce {
                question,
                answer: kept.answer.clone(),
                is_said: true,
            });
        }
        // What the person said before the lines parted is still guarded on this one.
        let committed = branches.committed.0.get(key).cloned().flatten();
        let answer = committed.filter(|answer| latest.replaced.contains(&answer.unstyled()));
        (current.is_some() || answer.is_some()).then(|| InForce {
            question,
            is_said: answer.is_some(),
            answer,
        })
    }

    pub(super) fn switch(&mut self, checkout: String, answers: Vec<InForce>) {
        self.checkout = Some(checkout);
        for InForce { question, answer, is_said } in answers {
            // Undoing must not carry an answer from one line to another.
            (self.undo, self.redo) = Default::default();
            let key = question.key.clone();
            let returning = is_said.then(|| self.unshelve(&key, answer.as_ref())).flatten();
            let leaving = self.kept.remove(&key);
            let like = leaving
                .as_ref()
                .or(self.shelved.get(&key).and_then(|shelf| shelf.last()))
                .filter(|_| is_said);
            let earlier = like.map(|like| RecordedAnswer {
                question,
                answer,
                replaced: Vec::new(),
                rival: None,
                sequence: 0,
                ..like.clone()
            });
            self.kept.extend(returning.or(earlier).map(|kept| (key.clone(), kept)));
            if let Some(leaving) = leaving {
                self.unshelve(&key, leaving.answer.as_ref());
                self.shelved.entry(key).or_default().push(leaving);
            }
        }
    }

    pub(super) fn unshelve(
        &mut self,
        key: &str,
        answer: Option<&AnswerContent>,
    ) -> Option<RecordedAnswer> {
        let shelf = self.shelved.get_mut(key)?;
        let kept = shelf.remove(shelf.iter().position(|kept| kept.answer.as_ref() == answer)?);
        if shelf.is_empty() {
            self.shelved.remove(key);
        }
        Some(kept)
    }
}
