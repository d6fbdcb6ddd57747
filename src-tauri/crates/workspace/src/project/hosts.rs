//! What a host's own screens do: they write the fields of a record as they are, and run steps again.

use std::collections::HashSet;

use clarify_core::journal::{About, Deed, Lowered, Record, Recovery, Subject};
use clarify_core::records::{DecisionEdit, VerdictUpdate};
use clarify_core::{Document, Error, Evaluation, Result, Revision, Settlement};

use super::Project;
use super::write::Save;

const RERUN: &str = "The step was run again on purpose.";

impl Project {
    /// Sets `answer_choice` and `answer_text`. With neither, the answer is cleared.
    pub fn answer_verbatim(
        &self,
        question: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<()> {
        self.for_host().edit(self.clarifications_file()?, |snapshot| {
            let (file, change) = snapshot.file()?.with_answer_fields(question, choice, text)?;
            let is_undoable = change.is_some();
            Ok((Save { file: Some(file), is_undoable, ..Save::of(change.map(Deed::Change)) }, ()))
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
            let save = Save::of_file(file.clone(), "Had the answers evaluated.".into());
            Ok((save.and(about.map(Deed::Also)), ()))
        })
    }

    /// In one operation. A decision that no longer needs review is settled, in the person's name.
    pub fn edit_decisions(&self, edits: &[DecisionEdit]) -> Result<()> {
        let author = self.for_host().author();
        let settled = self.edit_in(&author, self.decisions_file()?, |snapshot| {
            let (mut revision, mut settled) = (Revision::of(snapshot.file()?), Vec::new());
            for (edit, settles) in snapshot.file()?.changed_by(edits)? {
                let DecisionEdit { decision_id, decision, implication, .. } = edit.clone();
                if settles {
                    settled.push(revision.settle(
                        &decision_id,
                        &Settlement { decision, implication },
                        false,
                    )?);
                }
                let edited = revision.file.with_decision_fields(edit)?;
                if edited.text() != revision.file.text() {
                    revision.file = edited;
                    revision.deeds.push(Deed::note(format!("Edited {decision_id}.")));
                }
            }
            Ok((if revision.deeds.is_empty() { Save::default() } else { revision.into() }, settled))
        })?;
        if settled.is_empty() { Ok(()) } else { self.reaffirm(&author, &settled) }
    }

    /// Runs `delete`, and lets go of the answers and settlements that went with what it deleted.
    pub fn rerun<T>(&self, delete: impl FnOnce() -> T) -> Result<T> {
        // This look also puts on record what the history lacks so far.
        let before = self.view().files;
        let earlier = before
            .all_files()
            .flat_map(|file| missing(&file.recovery, &file.lowered, file.document.as_ref()))
            .map(|(name, _)| name);
        let earlier: HashSet<String> = earlier.collect();
        let (deleted, project) = (delete(), self.for_host().without_hold());
        let author = project.author();
        for path in self.documents() {
            project.edit_in(&author, path, |snapshot| {
                let deeds = match &snapshot.file {
                    Ok(file) => {
                        let missing =
                            missing(&snapshot.recovery, &snapshot.lowered, Some(&file.document))
                                .into_iter();
                        missing
                            .filter(|(name, _)| !earlier.contains(name))
                            .flat_map(|(_, deeds)| deeds)
                            .collect()
                    }
                    Err(Error::NotFound(_)) => {
                        vec![Deed::Also(Record::Closed { is_forgotten: false })]
                    }
                    Err(_) => Vec::new(),
                };
                Ok((Save::of((!deeds.is_empty()).then(|| Deed::note(RERUN))).and(deeds), ()))
            })?;
        }
        Ok(deleted)
    }
}

/// What is on record and not in the document, each by a name, with what lets it go.
fn missing(
    recovery: &Recovery,
    lowered: &[Lowered],
    document: Option<&Document>,
) -> Vec<(String, Vec<Deed>)> {
    let answers = recovery.losses().map(|loss| Subject::answer_at(&loss.question.key));
    let drafts = recovery.drafts.iter().map(|draft| About::Draft.named(&draft.question.key));
    let given_up =
        answers.chain(drafts).map(|subject| (subject.name.clone(), vec![Deed::GiveUp(subject)]));
    let mut missing: Vec<_> = given_up.collect();
    let guards = lowered.iter().map(|lowered| lowered.guard.subject());
    missing.extend(guards.map(|guard| (format!("guard {}", guard.name), vec![Deed::End(guard)])));
    let Some(document) = document else { return missing };
    let gone = document.unread.iter().filter(|unread| unread.code == "questions_gone");
    missing.extend(gone.map(|unread| (unread.key.clone(), unread.waiver().into())));
    let removed = document.removed_decisions.iter().map(|removed| &removed.topic.subject);
    let dropped = document.decisions.iter().filter(|decision| decision.dropped.is_some());
    let settlements = removed.chain(dropped.map(|decision| &decision.subject));
    missing.extend(
        settlements
            .map(|subject| (subject.clone(), vec![Deed::End(About::Settlement.named(subject))])),
    );
    missing
}
