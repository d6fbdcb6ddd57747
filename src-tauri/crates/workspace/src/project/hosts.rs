//! What a host's own screens do: they write the fields of a record as they are, and run steps again.

use std::collections::HashSet;

use clarify_core::journal::{Event, Loss, Recovery, WriteKind};
use clarify_core::records::{DecisionEdit, VerdictUpdate};
use clarify_core::{Document, Error, Evaluation, Result, Settlement};

use super::Project;
use super::write::{Save, new_operation};

const RERUN: &str = "The step was run again on purpose.";

impl Project {
    /// Sets `answer_choice` and `answer_text`. With neither, the answer is cleared.
    pub fn answer_verbatim(
        &self,
        question: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<()> {
        self.edit(self.clarifications_file()?, |snapshot| {
            let (file, change) = snapshot.file()?.with_answer_fields(question, choice, text)?;
            let answers = change.map(|change| (WriteKind::Answer, vec![change]));
            Ok((
                Save {
                    file: Some(file),
                    is_undoable: answers.is_some(),
                    answers,
                    ..Save::default()
                },
                (),
            ))
        })
    }

    /// Writes verdicts onto their questions. They are about the answers in `judged`, or else today's.
    pub fn store_verdicts(
        &self,
        updates: &[VerdictUpdate],
        judged: Option<&Document>,
    ) -> Result<()> {
        self.edit(self.clarifications_file()?, |snapshot| {
            let file = snapshot.file()?.with_verdicts(updates)?;
            let judged = judged.unwrap_or(&file.document);
            let is_in_place = |id: &String, key: &String| {
                file.document.question(id).is_ok_and(|now| now.key == *key)
            };
            if !judged.questions().all(|old| is_in_place(&old.id, &old.key)) {
                return Err(Error::QuestionChanged(
                    "the questions were rewritten meanwhile".into(),
                ));
            }
            let about = Evaluation::with_stored(None, &file.document)
                .map(|evaluation| evaluation.about(judged));
            let mut save = Save::of_file(file.clone(), "Had the answers evaluated.".into());
            save.events.extend(about);
            Ok((save, ()))
        })
    }

    /// In one operation. A decision that no longer needs review is settled, in the person's name.
    pub fn edit_decisions(&self, edits: &[DecisionEdit]) -> Result<()> {
        let (path, operation) = (self.decisions_file()?, new_operation());
        let file = self.read(path)?;
        let changed = file.changed_by(edits).map_err(|error| error.in_file(self.name_of(path)))?;
        for (edit, settles) in changed {
            if settles {
                let words = Settlement {
                    decision: edit.decision.clone(),
                    implication: edit.implication.clone(),
                };
                self.settle_in(&operation, path, &edit.decision_id, &words, false)?;
            }
            self.edit_in(&operation, path, |snapshot| {
                let (old, new) = (snapshot.file()?, snapshot.file()?.with_decision_fields(edit)?);
                let note = format!("Edited {}.", edit.decision_id);
                Ok((
                    if new.text() == old.text() {
                        Save::default()
                    } else {
                        Save::of_file(new, note).undoable()
                    },
                    (),
                ))
            })?;
        }
        Ok(())
    }

    /// Runs `delete`, and lets go of the answers and settlements that went with what it deleted.
    pub fn rerun<T>(&self, delete: impl FnOnce() -> T) -> Result<T> {
        // This look also puts on record what the history lacks so far.
        let before = self.view().files;
        let earlier = before
            .all_files()
            .flat_map(|file| missing(&file.recovery, file.document.as_ref()))
            .map(|(name, _)| name);
        let earlier: HashSet<String> = earlier.collect();
        let (deleted, operation, project) = (delete(), new_operation(), self.without_hold());
        for path in self.documents() {
            project.edit_in(&operation, path, |snapshot| {
                let events = match &snapshot.file {
                    Ok(file) => {
                        let missing = missing(&snapshot.recovery, Some(&file.document)).into_iter();
                        missing
                            .filter(|(name, _)| !earlier.contains(name))
                            .map(|(_, event)| event)
                            .collect()
                    }
                    Err(Error::NotFound(_)) => vec![Event::Closed],
                    Err(_) => Vec::new(),
                };
                let note = (!events.is_empty()).then(|| Event::Noted { message: RERUN.into() });
                Ok((Save::of_events(note.into_iter().chain(events)), ()))
            })?;
        }
        Ok(deleted)
    }
}

/// What is on record and not in the document, each by a name, with the record that lets it go.
fn missing(recovery: &Recovery, document: Option<&Document>) -> Vec<(String, Event)> {
    let dismissal = |loss: &Loss, is_draft| {
        let Loss { question, mine, .. } = loss.clone();
        (question.key.clone(), Event::Dismissed { question, answer: mine, is_draft })
    };
    let drafts = recovery.drafts.iter().map(|draft| dismissal(draft, true));
    let mut missing: Vec<_> =
        recovery.losses().map(|loss| dismissal(loss, false)).chain(drafts).collect();
    let Some(document) = document else { return missing };
    let gone = document.unread.iter().filter(|unread| unread.code == "questions_gone");
    missing.extend(gone.map(|unread| (unread.key.clone(), unread.waiver())));
    let removed = document.removed_decisions.iter().map(|removed| &removed.topic.subject);
    let dropped = document
        .decisions
        .iter()
        .filter(|decision| decision.dropped.is_some())
        .map(|decision| &decision.subject);
    missing.extend(removed.chain(dropped).map(|subject| {
        (subject.clone(), Event::Settled { subject: subject.clone(), settlement: None })
    }));
    missing
}
