//! What a person does to decisions.

use std::path::{Path, PathBuf};

use clarify_core::check::GuardState;
use clarify_core::journal::{About, Author, Deed, Desk, Says};
use clarify_core::{
    Decision, Document, Result, Revision, Settlement, Snapshot, count, draft_decisions,
};

use super::Project;
use super::write::Save;

impl Project {
    /// Settles or overrides the decision with this id or key, and returns it with the guard. One
    /// that a rewrite removed is put back.
    pub fn settle(
        &self,
        path: &Path,
        decision: &str,
        settlement: &Settlement,
    ) -> Result<(Decision, GuardState)> {
        let author = self.author();
        let settled = self.edit_in(&author, path, |snapshot| {
            let mut revision = Revision::of(snapshot.file()?);
            let settled = revision.settle(decision, settlement, false)?;
            let guard = GuardState::from(&revision.file.document.flags.contradictory_inputs);
            Ok((revision.into(), (settled, guard)))
        })?;
        self.reaffirm(&author, std::slice::from_ref(&settled.0))?;
        Ok(settled)
    }

    /// A decision that was settled in the same words holds for the answers as they are now.
    pub(super) fn reaffirm(&self, author: &Author, settled: &[Decision]) -> Result<()> {
        let questions = self.clarifications_file().ok().filter(|path| self.storage.exists(path));
        questions.map_or(Ok(()), |path| {
            self.edit_in(author, path, |snapshot| {
                Ok((Save::of(reaffirmations(snapshot, settled)), ()))
            })
        })
    }

    /// Marks a decision for review. With a reason, it is sent back for the agent to revise.
    pub fn reopen(&self, path: &Path, decision: &str, reason: &str) -> Result<Decision> {
        self.edit(path, |snapshot| {
            let mut revision = Revision::of(snapshot.file()?);
            let reopened = revision.reopen(decision, reason)?;
            Ok((revision.into(), reopened))
        })
    }

    /// Keeps the words for a decision that are still being typed, or discards them.
    pub fn keep_settlement_draft(
        &self,
        path: &Path,
        subject: String,
        settlement: Option<Settlement>,
    ) -> Result<()> {
        let discarded = Desk::Discarded(About::Settling.named(&subject));
        let typed =
            settlement.map(|settlement| Desk::Typed(Says::Settling { subject, settlement }));
        self.keep_typed(path, typed.unwrap_or(discarded))
    }

    /// Clears the contradiction guard where no decision is marked for review.
    pub fn confirm_decisions(&self, path: &Path) -> Result<()> {
        self.edit(path, |snapshot| {
            Ok((
                Save::of_file(
                    snapshot.file()?.with_decisions_confirmed()?,
                    "Confirmed the decisions.".into(),
                )
                .undoable(),
                (),
            ))
        })
    }

    /// Writes draft decisions beside the clarifications.
    pub fn draft_decisions(&self) -> Result<(PathBuf, Document)> {
        let clarifications = self.clarifications_file()?;
        let questions = self.read(clarifications)?.document;
        let path = self
            .members
            .decisions
            .clone()
            .unwrap_or_else(|| clarifications.with_file_name("decisions.md"));
        let drafts = self.with_document(&path).edit(&path, |snapshot| {
            let file =
                draft_decisions(&questions, snapshot.existing()?.map(|file| &file.document))?;
            let drafts = file.document.clone();
            let note = format!("Drafted {}.", count(drafts.decisions.len(), "decision"));
            Ok((Save::of_file(file, note), drafts))
        })?;
        Ok((path, drafts))
    }
}

pub(super) fn reaffirmations(questions: &Snapshot, settled: &[Decision]) -> Vec<Deed> {
    let Ok(file) = &questions.file else { return Vec::new() };
    let each = settled
        .iter()
        .filter_map(|decision| questions.ledger.reaffirmation(decision, &file.document));
    each.flatten().collect()
}

impl From<Revision<'_>> for Save {
    fn from(Revision { file, deeds, .. }: Revision) -> Self {
        Self { file: Some(file), ..Self::of(deeds) }.undoable()
    }
}
