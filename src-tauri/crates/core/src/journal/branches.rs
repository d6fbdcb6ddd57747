//! An answer that git holds on another line of history is elsewhere, and not lost.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{About, Given, Kept, Ledger, Said, Sighting};
use crate::formats::ParsedFile;
use crate::model::{AnswerContent, Document, QuestionContent, Syntax};
use crate::text::unstyled;

/// What one line of git's history says to the question with this key. Null where nothing was ever said there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InForce {
    pub(super) key: String,
    pub(super) said: Option<Said>,
}

/// One version of a file.
#[derive(Debug, Clone, Default)]
pub struct Version {
    /// By their questions' keys.
    answers: HashMap<String, Option<AnswerContent>>,
    /// Each key by the question's hash with no style, since a branch may have been reformatted.
    /// Null where several have that hash.
    keys: HashMap<u64, Option<String>>,
    guards: HashSet<String>,
}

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
        let answers = document.answerable().map(|q| (q.key.clone(), q.reply())).collect();
        let mut keys = HashMap::new();
        for question in document.answerable() {
            let key = keys.entry(question.asked().hash(question.subject, unstyled));
            key.and_modify(|key| *key = None).or_insert(Some(question.key.clone()));
        }
        Self { answers, keys, guards: document.guard_names() }
    }

    fn answer_to(&self, question: &QuestionContent) -> Option<&Option<AnswerContent>> {
        let restyled = || self.answers.get(self.keys.get(&question.hash(0, unstyled))?.as_ref()?);
        self.answers.get(&question.key).or_else(restyled)
    }

    fn holds(&self, kept: Kept) -> bool {
        self.answer_to(kept.question).is_some_and(|own| {
            own.as_ref().map(AnswerContent::gist) == kept.answer.map(AnswerContent::gist)
        })
    }
}

impl Branches {
    /// Whether another line has it, and this one never had.
    fn is_elsewhere(&self, has: impl Fn(&Version) -> bool) -> bool {
        !has(&self.committed)
            && self.others.iter().any(|other| has(&other.tip) && !other.since_fork.iter().any(&has))
    }

    pub(super) fn are_elsewhere(&self, keys: &[&String]) -> bool {
        self.is_elsewhere(|version| keys.iter().all(|key| version.answers.contains_key(*key)))
    }

    pub(super) fn has_guard_elsewhere(&self, name: &str) -> bool {
        self.is_elsewhere(|version| version.guards.contains(name))
    }
}

impl Ledger {
    /// Whether git has moved since the last look at something that is on record, or is about to be.
    pub fn is_new_checkout(&self, stamp: &str, document: Option<&Document>) -> bool {
        let asks = document.is_some_and(Document::is_worth_a_record);
        self.checkout.as_deref() != Some(stamp) && (self.place.is_some() || asks)
    }

    /// Whether git may explain what the document lacks.
    pub fn needs_branches(&self, document: Option<&Document>) -> bool {
        let gone = Document::default();
        let document = document.unwrap_or(&gone);
        !self.shelved.is_empty()
            || self.recovery(document).losses().next().is_some()
            || self.missed_questions(document).is_some()
            || !self.lowered(document).is_empty()
    }

    /// Whether a branch with this tip could explain anything that the checked-out commit does not.
    pub fn is_of_interest(&self, tip: &Version, committed: &Version) -> bool {
        let shelved = self.shelved.values().flatten().filter_map(Said::kept);
        let mut listed = self.listed.iter().flat_map(|(listed, _)| listed.keys());
        self.all_kept(About::Answer)
            .chain(shelved)
            .any(|kept| tip.holds(kept) && !committed.holds(kept))
            || listed
                .any(|key| tip.answers.contains_key(key) && !committed.answers.contains_key(key))
            || tip
                .guards
                .difference(&committed.guards)
                .any(|name| self.said(About::Guard, name).is_some())
    }

    /// The record of a new checkout, with the answers that hold there.
    pub(crate) fn switching(
        &self,
        document: &Document,
        stamp: &str,
        branches: Option<&Branches>,
    ) -> Option<Sighting> {
        let answers = |branches| {
            let answered = self.all_kept(About::Answer).map(|kept| &kept.question.key);
            let keys: BTreeSet<_> = answered.chain(self.shelved.keys()).collect();
            let in_file = Version::of(document);
            keys.into_iter().filter_map(|key| self.in_force(key, &in_file, branches)).collect()
        };
        self.is_new_checkout(stamp, Some(document)).then(|| Sighting::Checkout {
            stamp: stamp.into(),
            answers: branches.map(answers).unwrap_or_default(),
        })
    }

    /// Null where that is the answer on record already.
    fn in_force(&self, key: &str, in_file: &Version, branches: &Branches) -> Option<InForce> {
        let current = self.answer(key);
        let shelved = self.shelved.get(key).into_iter().flatten().filter_map(Said::kept);
        let mut all: Vec<Kept> = shelved.chain(current).collect();
        all.sort_by_key(|kept| std::cmp::Reverse(kept.credit.sequence));
        let latest = *all.first()?;
        let is_current = |kept: Kept| current.is_some_and(|own| std::ptr::eq(own.said, kept.said));
        let holds_here = |&(at, kept): &(usize, Kept)| {
            let may_hold = at == 0 || is_current(kept) || branches.committed.holds(kept);
            in_file.holds(kept)
                || (may_hold && !branches.is_elsewhere(|version| version.holds(kept)))
        };
        if let Some((_, kept)) = all.into_iter().enumerate().find(holds_here) {
            return (!is_current(kept))
                .then(|| InForce { key: key.into(), said: Some(kept.said.clone()) });
        }
        // What was said before the lines parted still holds on this one, as whoever's it was.
        let committed = branches.committed.answer_to(latest.question).cloned().flatten();
        let said = committed.and_then(|answer| self.said_before(latest.question, answer));
        (current.is_some() || said.is_some()).then(|| InForce { key: key.into(), said })
    }

    pub(super) fn switch(&mut self, stamp: String, answers: Vec<InForce>) {
        self.checkout = Some(stamp);
        for InForce { key, said } in answers {
            // Undoing must not carry an answer from one line to another.
            (self.stacks.undo, self.stacks.redo) = Default::default();
            self.hear_again();
            said.iter().filter_map(|said| said.says.given()).for_each(|given| self.unshelve(given));
            for leaving in self.set_heads(&About::Answer.named(&key), Vec::from_iter(said)) {
                leaving.says.given().into_iter().for_each(|given| self.unshelve(given));
                self.shelved.entry(key.clone()).or_default().push(leaving);
            }
        }
    }

    pub(super) fn shelved_with(
        &self,
        key: &str,
        answer: Option<&AnswerContent>,
    ) -> Option<Kept<'_>> {
        self.shelved.get(key)?.iter().filter_map(Said::kept).find(|kept| kept.answer == answer)
    }

    pub(super) fn unshelve(&mut self, given: &Given) {
        let Some(shelf) = self.shelved.get_mut(&given.question.key) else { return };
        shelf.retain(|said| said.kept().is_some_and(|kept| kept.answer != given.answer.as_ref()));
        if shelf.is_empty() {
            self.shelved.remove(&given.question.key);
        }
    }
}
