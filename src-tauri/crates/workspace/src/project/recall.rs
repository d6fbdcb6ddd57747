//! Gathers the answers that a project's questions were given before.

use std::path::Path;

use clarify_core::Recollections;
use clarify_core::journal::JournalState;
use clarify_core::recall::Memory;

use super::{Project, ReadOptions};
use crate::discovery::names::aidlc_folder_of;
use crate::discovery::{Index, MISSION};
use crate::documents::text_of;
use crate::journals::time_of;

impl Project {
    /// Adds those of files that are gone, or that this project was opened without.
    pub(super) fn recall_others(&self, recollections: &mut Recollections) {
        self.other_records().for_each(|(name, state)| recollections.add(&name, &state));
    }

    fn other_records(&self) -> impl Iterator<Item = (String, JournalState)> {
        let Self { members, storage } = self;
        let is_beside = |path: &Path| {
            self.documents().any(|own| own.parent() == path.parent())
                || path.parent() == Some(&members.dir.join(MISSION))
                || aidlc_folder_of(path).is_some_and(|folder| folder.parent() == Some(&members.dir))
        };
        let recorded = storage.journals.under(&members.dir, &*storage.documents).into_iter();
        let others = recorded.filter(move |path| !self.has_document(path) && is_beside(path));
        others.filter_map(|path| Some((self.name_of(&path), storage.journals.state(&path).ok()?)))
    }

    /// Adds all that the person has answered or decided here.
    pub(crate) fn remember(&self, memory: &mut Memory) {
        for path in self.documents() {
            let Ok(snapshot) =
                self.lock(path, ReadOptions::READ, None).map(|locked| locked.snapshot)
            else {
                continue;
            };
            let name = if self.is_request() { text_of(path) } else { self.name_of(path) };
            memory.add_record(&name, &snapshot.state, self.is_request());
            if let Some((file, written)) = snapshot.file.ok().zip(self.written(path)) {
                memory.add_document(
                    &name,
                    &self.linked(file.document),
                    &snapshot.state,
                    &time_of(written),
                );
            }
        }
        self.other_records().for_each(|(name, state)| memory.add_record(&name, &state, false));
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
