//! What a person does to decisions, and to the blockers that they may overrule.

use std::path::{Path, PathBuf};

use clarify_core::rules::{GuardState, draft_decisions};
use clarify_core::{Decision, Document, Error, ExportFormat, Flag, Result, Settlement, count};
use serde::Deserialize;
use specta::Type;

use crate::Project;
use crate::look::Content;
use crate::write::Edit;

/// A blocker that the person sets aside.
#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Dismissal {
    /// Keeps the scope, and turns its guard off in the files.
    Scope,
    /// Goes on despite the error in the metadata.
    Error,
    /// The answers do not contradict each other. `question` is either side's id or key.
    Contradiction { question: String },
}

impl Project {
    /// Settles or overrides the decision with this id or key, and returns it with the guard.
    pub fn settle(
        &self,
        path: &Path,
        decision: &str,
        settlement: &Settlement,
    ) -> Result<(Decision, GuardState)> {
        self.edit(path, |look| {
            let file = look.file()?;
            let position = file.document.decision_position(decision)?;
            let edited = file.with_settled(position, settlement)?;
            let (old, new) =
                (&file.document.decisions[position], edited.document.decisions[position].clone());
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
            Ok((Edit::of_file(edited, note), (new, guard)))
        })
    }

    /// Clears the contradiction guard where no decision is marked for review.
    pub fn confirm_decisions(&self, path: &Path) -> Result<()> {
        self.edit(path, |look| {
            Ok((
                Edit::of_file(
                    look.file()?.with_decisions_confirmed()?,
                    "Confirmed the decisions.".into(),
                ),
                (),
            ))
        })
    }

    /// Writes draft decisions beside the clarifications.
    pub fn draft_decisions(&self) -> Result<(PathBuf, Document)> {
        let clarifications = self.clarifications_file()?;
        let questions = self.read(clarifications)?.document;
        let path =
            self.decisions.clone().unwrap_or_else(|| clarifications.with_file_name("decisions.md"));
        let drafts = self.with_document(&path).edit(&path, |look| {
            let existing = if matches!(look.content, Content::Missing) {
                None
            } else {
                Some(&look.file()?.document)
            };
            let file = draft_decisions(&questions, existing)?;
            let drafts = file.document.clone();
            Ok((
                Edit::of_file(
                    file,
                    format!("Drafted {}.", count(drafts.decisions.len(), "decision")),
                ),
                drafts,
            ))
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

    pub fn dismiss(&self, dismissal: &Dismissal) -> Result<()> {
        if let Dismissal::Contradiction { question } = dismissal {
            return self.edit(self.clarifications_file()?, |look| {
                let evaluation = look
                    .evaluation
                    .as_ref()
                    .ok_or_else(|| Error::NotFound("there is no evaluation".into()))?;
                Ok((
                    Edit::of_events(
                        [evaluation.waiver(look.file()?.document.question(question)?)?],
                    ),
                    (),
                ))
            });
        }
        let mut was_blocked = false;
        for path in self.documents() {
            was_blocked |= self.edit(path, |look| {
                let Ok(file) = look.file() else { return Ok((Edit::default(), false)) };
                Ok(
                    match (
                        dismissal,
                        &file.document.flags.scope_recommendation,
                        &file.document.error,
                    ) {
                        (Dismissal::Scope, Flag::On, _) => (
                            Edit::of_file(
                                file.with_scope_kept()?,
                                "Kept the scope against the agent's advice.".into(),
                            ),
                            true,
                        ),
                        (Dismissal::Error, _, Some(error)) => {
                            (Edit::of_events([error.waiver()]), true)
                        }
                        _ => (Edit::default(), false),
                    },
                )
            })?;
        }
        was_blocked
            .then_some(())
            .ok_or_else(|| Error::NotFound("nothing of that kind blocks this project".into()))
    }
}
