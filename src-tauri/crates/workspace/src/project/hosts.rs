//! What a host's own screens do: they write the fields of a record as they are.

use std::collections::HashSet;

use clarify_core::journal::Deed;
use clarify_core::records::{DecisionEdit, Round, VerdictUpdate};
use clarify_core::{Document, Error, Evaluation, Result, Revision, Settlement};

use super::Project;
use super::write::Save;

impl Project {
    /// Sets `answer_choice` and `answer_text`. With neither, the answer is cleared.
    pub fn answer_verbatim(
        &self,
        round: Round,
        question: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<()> {
        self.for_host().edit(self.clarifications_file()?, |snapshot| {
            let (file, change) =
                snapshot.file()?.with_answer_fields(round, question, choice, text)?;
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
            let keys = |document: &Document| -> Vec<_> {
                document.questions().map(|each| (each.id.clone(), each.key.clone())).collect()
            };
            let now: HashSet<_> = keys(&file.document).into_iter().collect();
            if !keys(judged).iter().all(|old| now.contains(old)) {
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
            revision.file = revision.file.with_decisions_tallied(snapshot.file()?)?;
            if revision.deeds.is_empty() && revision.file.text() != snapshot.file()?.text() {
                revision.deeds.push(Deed::note("Counted the decisions again."));
            }
            Ok((if revision.deeds.is_empty() { Save::default() } else { revision.into() }, settled))
        })?;
        if settled.is_empty() { Ok(()) } else { self.reaffirm(&author, &settled) }
    }
}
