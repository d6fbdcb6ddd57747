//! What tells that a document at a new path is the one that a record is about.

use std::collections::BTreeSet;

use super::JournalState;
use crate::model::{Document, content_of};

/// A record is found by its lowest keys, so by any rewrite that keeps one of them.
const MARKS: usize = 6;

impl JournalState {
    fn contents(&self) -> BTreeSet<&str> {
        let listed = self.listed.iter().flat_map(|(listed, _)| listed.keys());
        listed.chain(self.kept.keys()).map(|key| content_of(key)).collect()
    }

    /// A few of its questions' keys, each as `Document::marks` gives it.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.contents().into_iter().take(MARKS)
    }

    /// How many questions it shares with the document, and whether that is half of both.
    pub fn kinship(&self, document: &Document) -> (usize, bool) {
        let (own, theirs) = (self.contents(), document.marks().collect::<BTreeSet<_>>());
        let shared = own.intersection(&theirs).count();
        // The first release kept no list, so its records know only the questions that were answered.
        let total = if self.listed.is_some() { own.len().max(theirs.len()) } else { own.len() };
        (shared, shared > 0 && 2 * shared >= total)
    }

    /// The document's path, if it has ever moved.
    pub fn moved_to(&self) -> Option<&str> {
        self.moved_to.as_deref()
    }
}

impl Document {
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.answerable().map(|question| content_of(&question.key))
    }
}
