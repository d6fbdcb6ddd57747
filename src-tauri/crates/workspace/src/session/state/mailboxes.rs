//! Shared repositories, where a receipt or a fetch changes a project with no change to its files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::State;
use crate::discovery::Index;
use crate::mailbox::{ASKED, SENT, unlinked};

impl State {
    /// The ids of the projects in those that have changed.
    pub(super) fn poll_mailboxes(&mut self) -> HashSet<String> {
        self.open_shared_requests();
        let mailboxes = &self.workspace.storage.mailboxes;
        let tops = self.roots.iter().flat_map(Index::shared_tops);
        let now: HashMap<_, _> = tops.map(|top| (top.clone(), mailboxes.at(&top))).collect();
        let before = std::mem::replace(&mut self.mailboxes, now.clone());
        let is_same = |top: &&PathBuf| {
            before.get(*top).zip(now.get(*top)).is_some_and(|(old, new)| Arc::ptr_eq(old, new))
        };
        let changed: Vec<_> = before.keys().chain(now.keys()).filter(|top| !is_same(top)).collect();
        if changed.is_empty() {
            return HashSet::new();
        }
        changed.iter().for_each(|top| self.watches.expect(&top.join(SENT).join("any")));
        let mut ids = self.regroup();
        let within = self.projects.iter().filter(|(_, watched)| {
            changed.iter().any(|top| watched.project.dir().starts_with(top))
        });
        ids.extend(within.map(|(id, _)| id.clone()));
        ids
    }

    /// The folders of requests that nothing else brings: where only a part of the repository is open,
    /// or an agent of this computer has asked there.
    pub(super) fn shared_requests(&self) -> Vec<PathBuf> {
        let storage = &self.workspace.storage;
        let opened = || self.roots.iter().filter(|index| !storage.holds_requests(index.root()));
        let around = opened().filter_map(|index| storage.shared_top(index.root())).map(Into::into);
        let folders =
            around.chain(storage.mailboxes.asked_in()).filter_map(|top| unlinked(&top, ASKED).ok());
        folders.filter(|folder| !opened().any(|index| folder.starts_with(index.named()))).collect()
    }

    pub(super) fn open_shared_requests(&mut self) {
        for folder in self.shows_requests.then(|| self.shared_requests()).into_iter().flatten() {
            if self.roots.iter().all(|index| index.named() != folder) {
                // It comes with the first request.
                let _ = self.open(&folder, false);
            }
        }
    }
}
