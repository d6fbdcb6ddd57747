//! A record follows its document to a new path. A copy starts with none, since its original is
//! still there.

use std::path::{Path, PathBuf};

use clarify_core::journal::Event;
use clarify_core::{Document, Error, ParsedFile, syntax_of};

use crate::documents::text_of;
use crate::journals::{Access, has_left};
use crate::storage::Storage;

impl Storage {
    /// Finds the records of those of `found` that have none, and tells whether there was one.
    pub(crate) fn follow_moves<'a>(&self, found: impl Iterator<Item = &'a PathBuf>) -> bool {
        if self.journals.are_none() || !self.documents.has_moves() {
            return false;
        }
        // A request never moves, and must not be given the answers to another.
        let movable = found.filter(|path| !path.starts_with(&self.requests));
        movable.filter_map(|path| self.follow(&self.documents.real_path(path))).count() > 0
    }

    fn follow(&self, path: &Path) -> Option<()> {
        let has_journal = self.journals.stamp(path).is_some_and(|stamp| stamp.length > 0);
        let own = has_journal.then(|| self.journals.state(path).ok()).flatten();
        if has_journal && !own.as_ref().is_some_and(|own| has_left(own, path)) {
            return None;
        }
        let file = ParsedFile::read_as(self.documents.read(path).ok()?, syntax_of(path));
        let document = file.map(|file| file.document).unwrap_or_default();
        let Some(from) = self.former_path(path, &document) else {
            // What had left is back, or something new has its name.
            let is_back = own?.kinship(&document).0 > 0;
            let (mut journal, _) = self.journals.open(path, Access::Write).ok()?;
            journal
                .record(
                    (!is_back)
                        .then_some(Event::Closed)
                        .into_iter()
                        .chain([Event::Moved { document: text_of(path) }]),
                )
                .ok()?;
            drop(journal);
            self.journals.catalog(path, &self.journals.state(path).ok()?, &*self.documents);
            return Some(());
        };
        tracing::info!(from = %from.display(), to = %path.display(), "moved");
        self.journals.carry(&from, path, &*self.documents).ok()?;

        // Where a whole folder has moved, so has what asks nothing itself, or was deleted from it.
        let folders = from.ancestors().zip(path.ancestors()).skip(1);
        let mut below = from.ancestors().zip(path.ancestors());
        let moved = folders.take_while(|(old, _)| {
            below.next().is_some_and(|(old, new)| old.file_name() == new.file_name())
                && self.is_gone(old)
        });
        if let Some((old, new)) = moved.last() {
            for other in self.journals.under(old, &*self.documents) {
                let _ = self.journals.carry(
                    &other,
                    &new.join(other.strip_prefix(old).ok()?),
                    &*self.documents,
                );
            }
        }
        Some(())
    }

    /// A path on record was a real one. After a change of letter case it may still open, and is real no more.
    fn is_gone(&self, path: &Path) -> bool {
        matches!(self.documents.stamp(path), Err(Error::NotFound(_)))
            || self.documents.real_path(path).as_os_str() != path.as_os_str()
    }

    /// By its folder, which tells even of a file that was rewritten, or else by its questions.
    fn former_path(&self, path: &Path, document: &Document) -> Option<PathBuf> {
        let folder = self.documents.identity(path.parent()?);
        let neighbours = self.journals.marked(folder.as_deref().into_iter());
        let candidates = self.journals.marked(document.marks().chain(folder.as_deref()));
        let likeness = |old: PathBuf| {
            let state = self.journals.state(&old).ok().filter(|state| !has_left(state, &old))?;
            let (is_neighbour, has_name) =
                (neighbours.contains(&old), old.file_name() == path.file_name());
            let (shared, is_half) = state.kinship(document);
            let is_kin =
                (is_neighbour && has_name) || (is_half && (shared > 1 || is_neighbour || has_name));
            let written = self.journals.stamp(&old)?.modified;
            is_kin.then_some((is_neighbour && has_name, shared, has_name, written, old))
        };
        let gone = candidates
            .into_iter()
            .filter(|old| syntax_of(old) == syntax_of(path) && self.is_gone(old));
        gone.filter_map(likeness).max().map(|(.., old)| old)
    }
}
