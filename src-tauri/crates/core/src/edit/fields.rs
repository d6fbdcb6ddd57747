//! Fields that are set as a host's own screens give them, with none of Clarify's wording.

use std::collections::HashMap;

use super::by_hand;
use crate::formats::ParsedFile;
use crate::formats::clarifications_json::member_splices;
use crate::formats::records::{DecisionEdit, VerdictUpdate};
use crate::model::{DecisionStatus, Question, VerdictKind, flags};
use crate::{Error, Result, limits};

impl ParsedFile {
    /// Sets `answer_choice` and `answer_text`.
    pub(crate) fn with_answer_members(
        &self,
        question: &Question,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<Self> {
        [choice, text].into_iter().flatten().try_for_each(limits::check_answer)?;
        let members = [("answer_choice", choice.into()), ("answer_text", text.into())];
        self.spliced(member_splices(self, &[(question, members)]))
    }

    /// A verdict goes to each question with its id. That comes from a model, and may fit none.
    /// Of two for one question, the later counts.
    pub fn with_verdicts(&self, updates: &[VerdictUpdate]) -> Result<Self> {
        if !self.document.keeps_verdicts() && self.document.questions().next().is_some() {
            return Err(by_hand("a field of a record"));
        }
        let mut by_id = HashMap::new();
        for VerdictUpdate { question_id, verdict, reason } in updates {
            if let Some(word) =
                verdict.as_ref().filter(|word| VerdictKind::read(word) == VerdictKind::Unknown)
            {
                return Err(Error::Invalid(format!(
                    "{word:?}, for {question_id}, is not a verdict"
                )));
            }
            let fields = [
                (
                    "answer_verdict",
                    verdict.as_ref().map(|word| VerdictKind::read(word).name()).into(),
                ),
                ("answer_verdict_reason", reason.clone().into()),
            ];
            by_id.insert(question_id, fields);
        }
        let judged =
            self.document.questions().filter_map(|each| Some((each, by_id.get(&each.id)?.clone())));
        self.spliced(member_splices(self, &judged.collect::<Vec<_>>()))
    }

    /// With the count and the flag that skill-builder works out after each edit of its decisions.
    pub fn with_decisions_tallied(&self, before: &Self) -> Result<Self> {
        let count =
            |status| self.document.decisions.iter().filter(|each| each.status == status).count();
        let flag = match (count(DecisionStatus::NeedsReview), count(DecisionStatus::Revised)) {
            (1.., _) => true.into(),
            (0, 1..) => "revised".into(),
            (0, 0) => {
                before.document.metadata.get(flags::CONTRADICTION).cloned().unwrap_or_default()
            }
        };
        let mut splices = self.metadata_splices(flags::CONTRADICTION, &flag);
        splices.extend(self.metadata_splices(
            "conflicts_resolved",
            &count(DecisionStatus::ConflictResolved).into(),
        ));
        self.spliced(splices)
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
        let is_blank = edit.decision.as_ref().is_some_and(|text| text.trim().is_empty());
        if status.is_final() && is_blank && (status != old.status || !old.decision.is_empty()) {
            return Err(Error::Invalid(format!("the decision of {} cannot be empty", old.id)));
        }
        self.spliced((self.format.write_decision)(self.text(), old, fields))
    }
}
