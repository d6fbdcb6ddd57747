//! Where a document is, and what tells that one at a new path is the one that a journal is about.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{About, Ledger, Record, Sighting};
use crate::model::{Document, content_of};

/// A journal is found by its lowest keys, so by any rewrite that keeps one of them.
const MARKS: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub path: String,
    /// What stays the same when its folder is moved, and differs for a copy.
    pub folder: Option<String>,
    /// The ids of its repository. Worktrees and clones share at least one. Empty where it is not known.
    pub repository: Vec<String>,
}

impl Place {
    /// Whether the two are known to be in different folders, and in repositories that have nothing to do with each other.
    pub fn is_foreign_to(&self, other: &Self) -> bool {
        let are_known = !self.repository.is_empty() && !other.repository.is_empty();
        let is_shared = self.repository.iter().any(|id| other.repository.contains(id));
        are_known && !is_shared && self.folder != other.folder
    }
}

impl Ledger {
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Whether the document has moved on from this path. Going over to JSON is no move.
    pub fn has_left(&self, path: &Path) -> bool {
        let bare = |path: &Path| path.with_extension("");
        self.place.as_ref().is_some_and(|place| bare(place.path.as_ref()) != bare(path))
    }

    /// The records for what is found at a place: this document, or another that has taken its path.
    pub(crate) fn placing(&self, place: &Place, document: Option<&Document>) -> Vec<Record> {
        let is_forgotten = self.place.as_ref().is_some_and(|old| old.is_foreign_to(place));
        let is_another = |found| self.has_left(place.path.as_ref()) && self.kinship(found).0 == 0;
        let is_closed = is_forgotten || document.is_some_and(is_another);
        let is_new = match &self.place {
            Some(old) => old != place && (document.is_some() || is_forgotten),
            None => document.is_some_and(Document::is_worth_a_record),
        };
        let closed = is_closed.then_some(Record::Closed { is_forgotten });
        closed
            .into_iter()
            .chain(is_new.then(|| Record::Saw(Sighting::Place(place.clone()))))
            .collect()
    }

    fn contents(&self) -> BTreeSet<&str> {
        let listed = self.listed.iter().flat_map(|(listed, _)| listed.keys());
        let answered = self.all_kept(About::Answer).map(|kept| &kept.question.key);
        listed.chain(answered).map(|key| content_of(key)).collect()
    }

    /// By what it can be found: its folder, its repository, and a few of its questions' keys, each
    /// as `Document::marks` gives it.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        let place =
            self.place.iter().flat_map(|place| place.folder.iter().chain(&place.repository));
        place.map(String::as_str).chain(self.contents().into_iter().take(MARKS))
    }

    /// How many questions it shares with the document, and whether that is half of both.
    pub fn kinship(&self, document: &Document) -> (usize, bool) {
        let (own, theirs) = (self.contents(), document.marks().collect::<BTreeSet<_>>());
        let shared = own.intersection(&theirs).count();
        // With no list, only the questions that were answered are known.
        let total = if self.listed.is_some() { own.len().max(theirs.len()) } else { own.len() };
        (shared, shared > 0 && 2 * shared >= total)
    }
}

impl Document {
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.answerable().map(|question| content_of(&question.key))
    }
}
