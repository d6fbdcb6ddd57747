//! Fields that are set as a host's own screens give them, with none of Clarify's wording.

use super::by_hand;
use crate::formats::ParsedFile;
use crate::formats::clarifications_json::member_splices;
use crate::formats::records::{DecisionEdit, VerdictUpdate};
use crate::model::{DecisionStatus, VerdictKind};
use crate::{Error, Result, limits};

impl ParsedFile {
    fn require_fields(&self) -> Result<()> {
        if self.document.keeps_verdicts() { Ok(()) } else { Err(by_hand("a field of a record")) }
    }

    pub(crate) fn with_answer_members(
        &self,
        question: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<Self> {
        self.require_fields()?;
        let question = self.document.question(question)?;
        text.map_or(Ok(()), limits::check_answer)?;
        if let Some(id) =
            choice.filter(|id| !matches!(*id, "" | "custom") && question.choice(id).is_none())
        {
            return Err(Error::Invalid(format!("{} has no choice {id}", question.id)));
        }
        self.spliced(member_splices(
            self,
            &[(question, [("answer_choice", choice.into()), ("answer_text", text.into())])],
        ))
    }

    /// Of two for one question, the later counts.
    pub fn with_verdicts(&self, updates: &[VerdictUpdate]) -> Result<Self> {
        self.require_fields()?;
        let mut members = Vec::new();
        for VerdictUpdate { question_id, verdict, reason } in updates {
            if let Some(word) =
                verdict.as_ref().filter(|word| VerdictKind::read(word) == VerdictKind::Unknown)
            {
                return Err(Error::Invalid(format!(
                    "{word:?}, for {question_id}, is not a verdict"
                )));
            }
            let fields = [
                ("answer_verdict", verdict.clone().into()),
                ("answer_verdict_reason", reason.clone().into()),
            ];
            members.push((self.document.question(question_id)?, fields));
        }
        members.reverse();
        members.sort_by_key(|(question, _)| &question.key);
        members.dedup_by_key(|(question, _)| &question.key);
        self.spliced(member_splices(self, &members))
    }

    /// The edits that change something, each with whether it settles its decision. One that cannot
    /// be made refuses them all.
    pub fn changed_by<'a>(
        &self,
        edits: &'a [DecisionEdit],
    ) -> Result<Vec<(&'a DecisionEdit, bool)>> {
        let mut changed = Vec::new();
        for edit in edits {
            let (position, edited) = (
                self.document.decision_position(&edit.decision_id)?,
                self.with_decision_fields(edit)?,
            );
            let settles =
                edited.document.decisions.get(position).is_some_and(|new| new.status.is_final());
            changed.extend((edited.text() != self.text()).then_some((edit, settles)));
        }
        Ok(changed)
    }

    pub fn with_decision_fields(&self, edit: &DecisionEdit) -> Result<Self> {
        let old = &self.document.decisions[self.document.decision_position(&edit.decision_id)?];
        let fields = [&edit.decision, &edit.implication, &edit.status].map(Option::as_deref);
        fields.into_iter().flatten().try_for_each(limits::check_answer)?;
        let status = edit.status.as_deref().map_or(old.status, DecisionStatus::read);
        if edit.status.is_some() && !status.is_final() && status != DecisionStatus::NeedsReview {
            return Err(Error::Invalid(format!(
                "{:?}, for {}, is not a status",
                fields[2].unwrap_or_default(),
                old.id
            )));
        }
        if status.is_final() && edit.decision.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(Error::Invalid(format!("the decision of {} cannot be empty", old.id)));
        }
        self.spliced((self.format.write_decision)(self.text(), old, fields))
    }
}
