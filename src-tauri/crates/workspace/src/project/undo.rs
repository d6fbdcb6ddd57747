//! One undo for all that the person does, in whichever file.

use std::path::{Path, PathBuf};

use clarify_core::journal::{Event, JournalState, WriteKind};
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

    /// Undoes or redoes the project's last operation. Null where there is none.
    pub fn undo_last(&self, is_redo: bool) -> Result<Option<Undone>> {
        // A deleted file has left the project once its answers are dismissed.
        let recorded = self.storage.journals.under(self.dir(), &*self.storage.documents);
        let is_deleted = |path: &&PathBuf| {
            !self.members.are_named && !self.storage.exists(path) && !self.has_document(path)
        };
        let paths: Vec<&PathBuf> =
            self.documents().chain(recorded.iter().filter(is_deleted)).collect();
        let state =
            |path: &&PathBuf| self.storage.journals.state(&self.storage.documents.real_path(path));
        let states = paths.iter().map(state).collect::<Result<Vec<_>>>()?;
        let kind = if is_redo { WriteKind::Redo } else { WriteKind::Undo };
        let next = JournalState::next_in_line(&Vec::from_iter(&states), kind);
        let mut undone = None;
        for at in next {
            for _ in 0..states[at].parts_of_next(kind) {
                undone = Some(self.with_document(paths[at]).undo_in(paths[at], is_redo)?);
            }
        }
        Ok(undone)
    }

    pub fn undo_in(&self, path: &Path, is_redo: bool) -> Result<Undone> {
        let action = if is_redo { WriteKind::Redo } else { WriteKind::Undo };
        self.edit(path, |snapshot| {
            let reversal = snapshot.state.reversal(action, snapshot.existing()?)?;
            let verb = if is_redo { "Redid" } else { "Undid" };
            let note = reversal
                .summary
                .as_ref()
                .map(|summary| Event::Noted { message: format!("{verb}: {summary}") });
            let mut save = Save::of_events(note);
            match reversal.file.or_else(|| snapshot.file().ok().cloned()) {
                Some(file) => {
                    (save.file, save.answers) = (Some(file), Some((action, reversal.changes)))
                }
                None => save.events.extend([
                    Event::Write { action, changes: Vec::new() },
                    Event::Saved { digest: String::new() },
                ]),
            }
            Ok((
                save,
                Undone {
                    file: text_of(path),
                    changed: reversal.changed,
                    summary: reversal.summary,
                },
            ))
        })
    }
}
