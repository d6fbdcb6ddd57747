//! The journals in the data folder, one a document. They are found and opened only here.

mod cache;
mod catalog;
mod file;
mod lines;

use std::path::{Path, PathBuf};

use catalog::Catalog;
use clarify_core::journal::{Event, JournalState};
use clarify_core::{Result, digest};
pub(crate) use file::{Access, Journal, now, time_of};

use crate::documents::{Documents, Stamp, files, text_of};

/// A document is named with its links followed, so that every path to it shares one journal.
#[derive(Debug, Clone)]
pub(crate) struct Journals {
    folder: PathBuf,
    catalog: Catalog,
}

fn name_of(document: &Path) -> String {
    digest(document.as_os_str().as_encoded_bytes())
}

impl Journals {
    pub fn within(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("journals"), catalog: Catalog::at(data_dir.join("catalog")) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, document: &Path) -> PathBuf {
        self.folder.join(name_of(document) + ".jsonl")
    }

    /// Null where the document has no journal.
    pub fn stamp(&self, document: &Path) -> Option<Stamp> {
        files::stamp(&self.path(document)).ok()
    }

    pub fn open(&self, document: &Path, access: Access) -> Result<(Journal, JournalState)> {
        Journal::open(self.path(document), document, access)
    }

    pub fn state(&self, document: &Path) -> Result<JournalState> {
        Ok(self.open(document, Access::Read)?.1)
    }

    /// Lets go of what is on record for a path, before a new document takes it.
    pub fn close(&self, document: &Path) -> Result<()> {
        if self.stamp(document).is_none() {
            return Ok(());
        }
        self.open(document, Access::Write)?.0.record([Event::Closed])
    }

    /// The documents in or below a folder that have a journal, and have not moved away.
    pub fn under(&self, folder: &Path, documents: &dyn Documents) -> Vec<PathBuf> {
        self.catalog.update(&self.folder, |journal| {
            let (document, state) = Journal::identify(journal)?;
            Some((marks(&document, &state, documents), document))
        });
        self.catalog.under(folder)
    }

    /// The documents that were in the folder with this identity, or had one of these keys.
    pub fn marked<'a>(&self, marks: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
        self.catalog.marked(marks)
    }

    pub fn are_none(&self) -> bool {
        self.catalog.is_empty()
    }

    /// Notes by what the document can be found again.
    pub fn catalog(&self, document: &Path, state: &JournalState, documents: &dyn Documents) {
        if self.stamp(document).is_some() {
            self.catalog.add(
                &name_of(document),
                Some((marks(document, state, documents), document.into())),
            );
        }
    }

    /// Gives the document at `to` the record of the one that was at `from`. That keeps its own too,
    /// since it may only be out of reach for a while.
    pub fn carry(&self, from: &Path, to: &Path, documents: &dyn Documents) -> Result<()> {
        let (mut old, state) = self.open(from, Access::Write)?;
        let (mut new, own) = self.open(to, Access::Write)?;
        if has_left(&state, from) || !(new.is_empty() || has_left(&own, to)) {
            return Ok(());
        }
        new.continue_from(&mut old, Event::Moved { document: text_of(to) })?;
        self.catalog(to, &state, documents);
        self.catalog.add(&name_of(from), None);
        Ok(())
    }
}

pub(crate) fn has_left(state: &JournalState, document: &Path) -> bool {
    state.moved_to().is_some_and(|place| place != text_of(document))
}

fn marks(document: &Path, state: &JournalState, documents: &dyn Documents) -> Vec<String> {
    let folder = document.parent().and_then(|folder| documents.identity(folder));
    folder.into_iter().chain(state.marks().map(Into::into)).collect()
}
