//! The projects that were found and are yet to be read, so that a large folder shows its first
//! rows at once.

use std::collections::{BinaryHeap, HashSet};
use std::time::SystemTime;

use crate::discovery::Vanished;

/// So many are read under one lock.
const PART: usize = 100;

/// When its files were last written, and its id.
type Unread = (Option<SystemTime>, String);

#[derive(Default)]
pub(super) struct Backlog {
    projects: BinaryHeap<Unread>,
    parts_taken: usize,
    pub vanished: Vanished,
}

impl Backlog {
    pub fn add(&mut self, projects: impl Iterator<Item = Unread>) {
        self.projects.extend(projects);
        (self.parts_taken, self.vanished) = Default::default();
    }

    pub fn is_empty(&self) -> bool {
        self.projects.is_empty()
    }

    /// The newest few, and whether to tell of the inbox after them. That sorts all of it, so only each
    /// time that it has doubled.
    pub fn take(&mut self) -> (HashSet<String>, bool) {
        let part: HashSet<_> =
            std::iter::from_fn(|| self.projects.pop()).take(PART).map(|(_, id)| id).collect();
        self.parts_taken += usize::from(!part.is_empty());
        let is_worth_telling =
            !part.is_empty() && (self.is_empty() || self.parts_taken.is_power_of_two());
        (part, is_worth_telling)
    }
}
