//! The journals in the data folder, one a document. They are found and opened only here.

mod cache;
mod file;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use clarify_core::journal::{Event, JournalState, Record};
use clarify_core::{Result, digest};
pub(crate) use file::{Access, Journal};

use crate::documents::{Stamp, files};

/// A document is named with its links followed, so that every path to it shares one journal.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Journals(pub PathBuf);

impl Journals {
    fn path(&self, document: &Path) -> PathBuf {
        self.0.join(format!("{}.jsonl", digest(document.as_os_str().as_encoded_bytes())))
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

    /// The documents that have a journal.
    pub fn documents(&self) -> impl Iterator<Item = PathBuf> {
        let journals =
            fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        journals.filter(|path| path.extension().is_some_and(|end| end == "jsonl")).filter_map(
            |path| {
                let first = BufReader::new(File::open(path).ok()?).lines().next()?.ok()?;
                match serde_json::from_str::<Record>(&first).ok()?.event {
                    Event::Started { document } => Some(document.into()),
                    _ => None,
                }
            },
        )
    }
}
