//! One undo for all that the person does, in whichever file.

use std::path::{Path, PathBuf};

use clarify_core::journal::{Author, Ledger, Reversal};
use clarify_core::{QuestionContent, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::Project;
use super::write::Save;
use crate::documents::text_of;

/// What an undo or a redo changed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Undone {
    pub file: String,
    pub changed: Vec<QuestionContent>,
    /// What the operation did, if it was not about answers. With neither, the file has changed
    /// since, and was left alone.
    pub summary: Option<String>,
}

impl Project {
    /// Takes back the last operation in this file, and returns the questions that changed.
    pub fn undo(&self, path: &Path) -> Result<Vec<QuestionContent>> {
        self.undo_in(path, false).map(|undone| undone.changed)
    }

    pub fn redo(&self, path: &Path) -> Result<Vec<QuestionContent>> {
        self.undo_in(path, true).map(|redone| redone.changed)
    }

    /// With the deleted files, which have left the project once the person let them go.
    pub(super) fn documents_ever(&self) -> Vec<PathBuf> {
        let is_deleted = |path: &PathBuf| {
            !self.members.are_named
                && !self.storage.exists(path)
                && !self.storage.has_twin(path)
                && !self.has_document(path)
        };
        let deleted = self.storage.journals.under(self.dir()).into_iter().filter(is_deleted);
        self.documents().cloned().chain(deleted).collect()
    }

    /// Undoes or redoes the project's last operation. Null where there is none.
    pub fn undo_last(&self, is_redo: bool) -> Result<Option<Undone>> {
        let paths = self.documents_ever();
        let ledger =
            |path: &PathBuf| self.storage.journals.ledger(&self.storage.documents.real_path(path));
        let ledgers = paths.iter().map(ledger).collect::<Result<Vec<_>>>()?;
        let (author, mut undone) = (self.author(), None);
        for at in Ledger::next_in_line(&ledgers, is_redo) {
            undone = Some(self.with_document(&paths[at]).reverse(&author, &paths[at], is_redo)?);
        }
        Ok(undone)
    }

    pub fn undo_in(&self, path: &Path, is_redo: bool) -> Result<Undone> {
        self.reverse(&self.author(), path, is_redo)
    }

    fn reverse(&self, author: &Author, path: &Path, is_redo: bool) -> Result<Undone> {
        self.edit_in(author, path, |snapshot| {
            let Reversal { file, act, deeds, changed, summary } =
                snapshot.ledger.reversal(is_redo, snapshot.existing()?)?;
            Ok((
                Save { file, act, ..Save::of(deeds) }.undoable(),
                Undone { file: text_of(path), changed, summary },
            ))
        })
    }
}
