//! The journals in the data folder, one a document. They are found and opened only here.

mod cache;
mod catalog;
mod file;
mod importing;
mod lines;
mod stamps;
mod v1;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use catalog::Catalog;
use clarify_core::journal::{Ledger, Place, Record, Sighting};
use clarify_core::{Result, digest, earlier_twin};
pub(crate) use file::{Access, Journal};
pub(crate) use stamps::{now, random_id, time_of};

use crate::documents::{Stamp, files};

/// By a document's new path, its old one and its place.
type Moves = HashMap<PathBuf, (PathBuf, Place)>;

/// A document is named with its links followed, so that every path to it shares one journal.
#[derive(Debug, Clone)]
pub(crate) struct Journals {
    folder: PathBuf,
    catalog: Catalog,
    /// Those that could not be put on record. They are followed all the same.
    unstored_moves: Arc<Mutex<Moves>>,
}

/// A JSON file and its Markdown twin are one document.
fn name_of(document: &Path) -> String {
    let twin = earlier_twin(document);
    digest(twin.as_deref().unwrap_or(document).as_os_str().as_encoded_bytes())
}

fn names_of(document: &Path) -> impl Iterator<Item = String> {
    [name_of(document)].into_iter().chain(v1::name_of_json(document))
}

impl Journals {
    pub fn within(data_dir: &Path) -> Self {
        let (folder, catalog) = (data_dir.join("journals"), Catalog::at(data_dir.join("catalog")));
        Self { folder, catalog, unstored_moves: Arc::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, document: &Path) -> PathBuf {
        self.folder.join(name_of(document) + ".jsonl")
    }

    /// Higher than any that was given before.
    pub fn next_order(&self) -> u64 {
        stamps::next_order(&self.folder.with_file_name("order"))
    }

    fn moves(&self) -> MutexGuard<'_, Moves> {
        self.unstored_moves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Null where the document has no journal.
    pub fn stamp(&self, document: &Path) -> Option<Stamp> {
        let former = self.moves().get(document).map(|(from, _)| from.clone());
        let stamp = |name| files::stamp(&self.folder.join(name + ".jsonl")).ok();
        names_of(former.as_deref().unwrap_or(document))
            .filter_map(stamp)
            .find(|stamp| stamp.length > 0)
    }

    pub fn open(&self, document: &Path, access: Access) -> Result<(Journal, Ledger)> {
        let moved = self.moves().get(document).cloned();
        if let Some((from, place)) = moved {
            if let Err(error) = self.store_move(&from, &place) {
                let (journal, mut ledger) = Journal::open(self.path(&from), &from, Access::Read)?;
                ledger.apply(Record::Saw(Sighting::Place(place)), "");
                return if access == Access::Write { Err(error) } else { Ok((journal, ledger)) };
            }
            self.moves().remove(document);
        }
        Journal::open(self.path(document), document, access)
    }

    pub fn ledger(&self, document: &Path) -> Result<Ledger> {
        Ok(self.open(document, Access::Read)?.1)
    }

    /// Lets go of what is on record for a path, before a new document takes it.
    pub fn close(&self, document: &Path) -> Result<()> {
        if self.stamp(document).is_none() {
            return Ok(());
        }
        self.open(document, Access::Write)?.0.record([Record::Closed { is_forgotten: false }])
    }

    fn updated_catalog(&self) -> &Catalog {
        self.catalog.update(&self.folder, |name, journal| {
            let ledger = Journal::identify(journal)?;
            let document = PathBuf::from(&ledger.place()?.path);
            let is_own = names_of(&document).any(|own| own == name);
            is_own.then(|| (ledger.marks().map(Into::into).collect(), document))
        });
        &self.catalog
    }

    /// The documents in or below a folder that have a journal, and have not moved away.
    pub fn under(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut found, moves) = (self.updated_catalog().under(folder), self.moves());
        found.retain(|path| moves.values().all(|(from, _)| from != path));
        found.extend(moves.keys().filter(|path| path.starts_with(folder)).cloned());
        found.sort();
        found.dedup();
        found
    }

    /// The documents that had one of these among `Ledger::marks`.
    pub fn marked<'a>(&self, marks: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
        self.catalog.marked(marks)
    }

    /// It also brings what `marked` knows up to date.
    pub fn are_none(&self) -> bool {
        self.updated_catalog().is_empty()
    }

    /// Notes by what the document can be found again.
    pub fn catalog(&self, document: &Path, ledger: &Ledger) {
        if self.stamp(document).is_some() {
            let marks = ledger.marks().map(Into::into).collect();
            self.catalog.add(&name_of(document), Some((marks, document.into())));
        }
    }

    /// Gives the document at a new place the journal of the one that was at `from`.
    pub fn carry(&self, from: &Path, place: Place) {
        if self.store_move(from, &place).is_err() {
            self.moves().insert(place.path.clone().into(), (from.into(), place));
        }
    }

    /// The old path keeps its journal too, since the document may only be out of reach for a while.
    fn store_move(&self, from: &Path, place: &Place) -> Result<()> {
        let to = Path::new(&place.path);
        let (mut old, mut ledger) = Journal::open(self.path(from), from, Access::Write)?;
        let (mut new, own) = Journal::open(self.path(to), to, Access::Write)?;
        if ledger.has_left(from) || !(new.is_empty() || own.has_left(to)) {
            return Ok(());
        }
        new.continue_from(&mut old, place.clone())?;
        ledger.apply(Record::Saw(Sighting::Place(place.clone())), "");
        self.catalog(to, &ledger);
        names_of(from).for_each(|name| self.catalog.add(&name, None));
        Ok(())
    }
}
