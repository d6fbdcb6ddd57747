//! What a person does to decisions.

use std::path::{Path, PathBuf};

use clarify_core::check::GuardState;
use clarify_core::journal::Event;
use clarify_core::{
    Decision, DecisionStatus, Document, ExportFormat, Flag, ParsedFile, RemovedDecision, Result,
    Settlement, Snapshot, Summary, count, draft_decisions, limits,
};

use super::Project;
use super::write::{Save, new_operation};

impl Project {
    /// Settles or overrides the decision with this id or key, and returns it with the guard. One
    /// that a rewrite removed is put back.
    pub fn settle(
        &self,
        path: &Path,
        decision: &str,
        settlement: &Settlement,
    ) -> Result<(Decision, GuardState)> {
        self.settle_in(&new_operation(), path, decision, settlement, false)
    }

    /// With `is_upheld`, the person has seen what contradicts it.
    pub(super) fn settle_in(
        &self,
        operation: &str,
        path: &Path,
        decision: &str,
        settlement: &Settlement,
        is_upheld: bool,
    ) -> Result<(Decision, GuardState)> {
        let settled = self.edit_in(operation, path, |snapshot| {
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
            let is_side = old.status == DecisionStatus::NeedsReview
                && old.reopened.is_none()
                && file.document.flags.contradictory_inputs == Flag::On;
            let events = [
                Some(new.settlement_record()),
                old.reopened
                    .as_ref()
                    .map(|_| Event::Reopened { decision: old.key.clone(), reason: None }),
                (is_side && new.key == old.key && !is_upheld).then(|| new.as_written_record()),
                (is_upheld && old.settled_as_written).then(|| new.upheld_record()),
                Some(Event::Noted { message: note }),
                Some(new.topic_record(&edited.document)),
            ];
            let events = events.into_iter().flatten();
            let save = Save { file: Some(edited), ..Save::of_events(events) }.undoable();
            Ok((save, (new, guard)))
        })?;
        // Settled in the same words, it holds for the answers as they are now.
        if let Some(questions) =
            self.clarifications_file().ok().filter(|path| self.storage.exists(path))
        {
            self.edit_in(operation, questions, |Snapshot { file, state, .. }| {
                let reaffirmed = file
                    .as_ref()
                    .ok()
                    .and_then(|file| state.reaffirmation(&settled.0, &file.document));
                Ok((Save::of_events(reaffirmed), ()))
            })?;
        }
        Ok(settled)
    }

    /// Marks a decision for review. With a reason, it is sent back for the agent to revise.
    pub fn reopen(&self, path: &Path, decision: &str, reason: &str) -> Result<Decision> {
        self.reopen_in(&new_operation(), path, decision, reason)
    }

    pub(super) fn reopen_in(
        &self,
        operation: &str,
        path: &Path,
        decision: &str,
        reason: &str,
    ) -> Result<Decision> {
        let reason = reason.trim();
        limits::check_answer(reason)?;
        self.edit_in(operation, path, |snapshot| {
            let file = snapshot.file()?;
            let position = file.document.decision_position(decision)?;
            let (edited, Decision { id, key, title, subject, .. }) =
                (file.with_reopened(position)?, &file.document.decisions[position]);
            let message = match reason {
                "" => format!("Reopened {id}, {title}."),
                reason => format!("Sent back {id}, {title}: {reason}"),
            };
            let events = [
                Event::Settled { subject: subject.clone(), settlement: None },
                Event::Reopened { decision: key.clone(), reason: Some(reason.into()) },
                Event::Noted { message },
            ];
            let mut reopened = edited.document.decisions[position].clone();
            reopened.reopened = Some(reason.into());
            Ok((Save { file: Some(edited), ..Save::of_events(events) }.undoable(), reopened))
        })
    }

    /// Keeps the words for a decision that are still being typed, or discards them.
    pub fn keep_settlement_draft(
        &self,
        path: &Path,
        subject: String,
        settlement: Option<Settlement>,
    ) -> Result<()> {
        self.keep_typed(path, settlement.is_some(), Event::Settling { subject, settlement })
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
        let questions = self.clarifications_file().and_then(|path| self.read(path)).ok();
        let mut summary = Summary::default();
        summary.project = self.name();
        summary.date = jiff::Zoned::now().strftime("%-d %B %Y").to_string();
        summary.owner = self.storage.person().unwrap_or_default();
        summary.questions = questions.as_ref().map(|file| &file.document);
        Ok(summary.export(&self.linked(document), format))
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
