//! What a person does to decisions.

use std::path::{Path, PathBuf};

use clarify_core::check::GuardState;
use clarify_core::journal::Event;
use clarify_core::{
    Decision, Document, ExportFormat, ParsedFile, RemovedDecision, Result, Settlement, count,
    draft_decisions,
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
        self.edit(path, |snapshot| {
            let file = snapshot.file()?;
            if let Some(removed) = file.document.removed_decision(decision) {
                return put_back(file, removed, settlement);
            }
            let position = file.document.decision_position(decision)?;
            let edited = file.with_settled(position, settlement)?;
            let (old, mut new) =
                (&file.document.decisions[position], edited.document.decisions[position].clone());
            new.subject.clone_from(&old.subject);
            let mut note = format!("Settled {}, {}: {}", new.id, new.title, new.decision);
            for (name, old, new) in [
                ("decision", &old.decision, &new.decision),
                ("implication", &old.implication, &new.implication),
            ] {
                note.extend(
                    (old != new).then(|| format!("\nThe {name} was “{old}”, and is now “{new}”.")),
                );
            }
            let guard = GuardState::from(&edited.document.flags.contradictory_inputs);
            let events = [
                new.settlement_record(),
                Event::Noted { message: note },
                new.topic_record(&edited.document),
            ];
            let save = Save { file: Some(edited), ..Save::of_events(events) }.undoable();
            Ok((save, (new, guard)))
        })
    }

    /// Keeps the words for a decision that are still being typed, or discards them.
    pub fn keep_settlement_draft(
        &self,
        path: &Path,
        subject: String,
        settlement: Option<Settlement>,
    ) -> Result<()> {
        self.journal(path)?.append_unsynced(Event::Settling { subject, settlement })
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

    pub fn export_decisions(&self, format: ExportFormat) -> Result<String> {
        let path = self.decisions_file()?;
        let document = self.read(path)?.document;
        document
            .require(clarify_core::Kind::Decisions)
            .map_err(|error| error.in_file(self.name_of(path)))?;
        Ok(clarify_core::export_decisions(&self.name(), &document, format))
    }
}

fn put_back(
    file: &ParsedFile,
    removed: &RemovedDecision,
    words: &Settlement,
) -> Result<(Save, (Decision, GuardState))> {
    let restored = file.with_decision_restored(removed)?;
    let last = file.document.decisions.len();
    let edited = restored.with_settled(last, words)?;
    let new = edited.document.decisions[last].clone();
    let note =
        Event::Noted { message: format!("Put back {}, {}: {}", new.id, new.title, new.decision) };
    let (events, guard) = (
        [new.settlement_record(), note],
        GuardState::from(&edited.document.flags.contradictory_inputs),
    );
    Ok((Save { file: Some(edited), ..Save::of_events(events) }.undoable(), (new, guard)))
}
