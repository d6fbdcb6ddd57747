//! A record follows its document to a new path. A copy starts with none, since its original is
//! still there.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use clarify_core::journal::Place;
use clarify_core::{Document, Error, ParsedFile, earlier_twin, later_twin, syntax_of};

use crate::storage::Storage;

/// By mark, the documents on record that are gone. Thousands of projects may ask the same standard
/// question, so one look serves all that were found together.
#[derive(Default)]
pub(crate) struct Vanished(HashMap<String, Vec<PathBuf>>);

impl Storage {
    /// Finds the records of those of `found` that have none, and tells whether there was one.
    pub(crate) fn follow_moves<'a>(
        &self,
        found: impl Iterator<Item = &'a PathBuf>,
        vanished: &mut Vanished,
    ) -> bool {
        if self.journals.are_none() || !self.documents.has_moves() {
            return false;
        }
        // A request never moves, and must not be given the answers to another.
        let movable = found.filter(|path| !self.is_request(path));
        movable.filter_map(|path| self.follow(&self.documents.real_path(path), vanished)).count()
            > 0
    }

    fn follow(&self, path: &Path, vanished: &mut Vanished) -> Option<()> {
        let has_left = || self.journals.ledger(path).is_ok_and(|own| own.has_left(path));
        if self.journals.stamp(path).is_some() && !has_left() {
            return None;
        }
        let file = ParsedFile::read_as(self.documents.read(path).ok()?, syntax_of(path));
        let document = file.map(|file| file.document).unwrap_or_default();
        let (from, place) = self.former_path(path, &document, vanished)?;
        tracing::info!(from = %from.display(), to = %path.display(), "moved");
        let repository = place.repository.clone();
        self.journals.carry(&from, place);

        // Where a whole folder has moved, so has what asks nothing itself, or was deleted from it.
        let folders = from.ancestors().zip(path.ancestors()).skip(1);
        let mut below = from.ancestors().zip(path.ancestors());
        let moved = folders.take_while(|(old, _)| {
            below.next().is_some_and(|(old, new)| old.file_name() == new.file_name())
                && self.is_gone(old)
        });
        if let Some((old, new)) = moved.last() {
            for other in self.journals.under(old) {
                let moved = new.join(other.strip_prefix(old).ok()?);
                self.journals.carry(&other, self.place_of(&moved, repository.clone()));
            }
        }
        Some(())
    }

    /// A path on record was a real one. After a change of letter case it may still open, and is real no more.
    fn is_gone(&self, path: &Path) -> bool {
        matches!(self.documents.stamp(path), Err(Error::NotFound(_)))
            || self.documents.real_path(path).as_os_str() != path.as_os_str()
    }

    /// By its folder, which tells even of a file that was rewritten, or else by its questions,
    /// unless those were asked in an unrelated repository. It comes with the new place.
    fn former_path(
        &self,
        path: &Path,
        document: &Document,
        vanished: &mut Vanished,
    ) -> Option<(PathBuf, Place)> {
        let folder = self.documents.identity(path.parent()?);
        let neighbours = self.journals.marked(folder.as_deref().into_iter());
        let mut candidates = BTreeSet::new();
        for mark in document.marks().chain(folder.as_deref()) {
            let gone = vanished.0.entry(mark.into()).or_insert_with(|| {
                let marked = self.journals.marked([mark].into_iter()).into_iter();
                marked.filter(|old| self.is_gone(old) && !self.has_twin(old)).collect()
            });
            candidates.extend(gone.iter().cloned());
        }
        let likeness = |old: PathBuf| {
            let ledger = self.journals.ledger(&old).ok().filter(|ledger| !ledger.has_left(&old))?;
            let (is_neighbour, has_name) =
                (neighbours.contains(&old), old.file_stem() == path.file_stem());
            let (shared, is_half) = ledger.kinship(document);
            let is_kin =
                (is_neighbour && has_name) || (is_half && (shared > 1 || is_neighbour || has_name));
            let was = ledger.place().filter(|_| is_kin)?;
            let place = self.place_of(path, self.documents.repository(path, &was.repository));
            let rank = (
                is_neighbour && has_name,
                shared,
                has_name,
                self.journals.stamp(&old)?.modified,
                old,
            );
            (!was.is_foreign_to(&place)).then_some((rank, place))
        };
        let is_elsewhere = |old: &PathBuf| self.journals.path(old) != self.journals.path(path);
        let gone = candidates.into_iter().filter(is_elsewhere);
        let best = gone.filter_map(likeness).max_by(|(left, _), (right, _)| left.cmp(right));
        best.map(|((.., old), place)| (old, place))
    }

    /// Whether the same document is there in its other form.
    pub(crate) fn has_twin(&self, path: &Path) -> bool {
        let twin = earlier_twin(path).unwrap_or_else(|| later_twin(path));
        self.exists(&twin) && !self.is_gone(&twin)
    }
}
