//! Gathers the answers that a project's questions were given before.

use std::path::Path;

use clarify_core::Recollections;

use super::{Project, ReadOptions};
use crate::discovery::Index;
use crate::discovery::names::aidlc_folder_of;

impl Project {
    /// Adds those of files that are gone, or that this project was opened without.
    pub(super) fn recall_others(&self, recollections: &mut Recollections) {
        let Self { members, storage } = self;
        let recorded = storage.journals.under(&members.dir, &*storage.documents);
        let is_beside = |path: &Path| {
            self.documents().any(|own| own.parent() == path.parent())
                || aidlc_folder_of(path).is_some_and(|folder| folder.parent() == Some(&members.dir))
        };
        for path in recorded.iter().filter(|path| !self.has_document(path) && is_beside(path)) {
            storage
                .journals
                .state(path)
                .iter()
                .for_each(|state| recollections.add(&self.name_of(path), state));
        }
    }

    /// For a project that was found from one of its files, and may have more.
    pub(super) fn recall_around(&self, path: &Path) -> Recollections {
        let index =
            aidlc_folder_of(path).and_then(|folder| Index::of_tree(folder, &self.storage).ok());
        let mut whole = self.clone();
        if let Some(index) = index.map(Index::scanned) {
            whole.members.questions =
                index.projects().into_iter().flat_map(|members| members.questions).collect();
            whole.members.dir = index.root().parent().unwrap_or(index.root()).into();
        }
        let mut recollections = Recollections::default();
        for other in &whole.members.questions {
            whole.lock(other, ReadOptions::GLANCE, None).iter().for_each(|locked| {
                recollections.add(&whole.name_of(other), &locked.snapshot.state)
            });
        }
        whole.recall_others(&mut recollections);
        recollections
    }
}
