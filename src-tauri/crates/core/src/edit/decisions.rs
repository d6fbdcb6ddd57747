use super::by_hand;
use crate::formats::ParsedFile;
use crate::model::{
    Decision, DecisionStatus, Document, Flag, Kind, RemovedDecision, Settlement, flags,
};
use crate::text::{some_of, tidy};
use crate::{Error, Result, limits};

impl Document {
    /// The removed decision with this subject, or with this id where no other has taken it.
    pub fn removed_decision(&self, name: &str) -> Option<&RemovedDecision> {
        let is_free = || self.decision_position(name).is_err();
        self.removed_decisions.iter().find(|removed| {
            removed.topic.subject == name
                || (removed.topic.id.eq_ignore_ascii_case(name) && is_free())
        })
    }

    /// The position of the decision with this key or id.
    pub fn decision_position(&self, name: &str) -> Result<usize> {
        let named =
            |decision: &Decision| decision.key == name || decision.id.eq_ignore_ascii_case(name);
        let mut found = self.decisions.iter().enumerate().filter(|(_, decision)| named(decision));
        match (found.next(), found.next()) {
            (Some((position, _)), None) => Ok(position),
            (Some((_, first)), Some((_, second))) => Err(Error::Invalid(format!(
                "lines {} and {} are both {name}; name one by its key, {} or {}",
                first.line, second.line, first.key, second.key
            ))),
            _ => Err(Error::NotFound(format!(
                "there is no decision {name}; it may have been rewritten"
            ))),
        }
    }
}

impl ParsedFile {
    /// Settles or overrides one decision. Settling the last that needs review clears the guard.
    pub fn with_settled(&self, position: usize, settlement: &Settlement) -> Result<Self> {
        let old = &self.document.decisions[position];
        let [decision, implication] =
            [&settlement.decision, &settlement.implication].map(|text| text.as_deref().map(tidy));
        [&decision, &implication]
            .into_iter()
            .flatten()
            .try_for_each(|text| limits::check_answer(text))?;
        if decision.as_deref() == Some("") {
            return Err(Error::Invalid(format!(
                "line {}: the decision of {} cannot be empty",
                old.line, old.id
            )));
        }
        let decision = decision.filter(|text| *text != old.decision);
        let implication = implication.filter(|text| *text != old.implication);
        let is_reworded = decision.is_some() || implication.is_some();
        let settled = self.document.conventions.settled;
        let is_resolved =
            matches!(old.status, DecisionStatus::Resolved | DecisionStatus::ConflictResolved);
        let is_revision = is_reworded && settled == DecisionStatus::Revised;
        let status = if is_resolved && !is_revision { old.status } else { settled };
        let values = [
            decision.as_deref(),
            implication.as_deref(),
            (status != old.status).then(|| status.name()),
        ];
        let mut splices = (self.format.write_decision)(self.text(), old, values);
        let is_last =
            old.status == DecisionStatus::NeedsReview && self.document.awaiting_review().len() == 1;
        if is_last && self.document.flags.contradictory_inputs == Flag::On {
            splices.extend(self.metadata_splices(flags::CONTRADICTION, &"revised".into()));
        }

        let edited = self.spliced(splices)?;
        let content =
            |d: &Decision| (d.id.clone(), d.decision.clone(), d.implication.clone(), d.status);
        let mut wanted: Vec<_> = self.document.decisions.iter().map(content).collect();
        wanted[position] = (
            old.id.clone(),
            decision.unwrap_or_else(|| old.decision.clone()),
            implication.unwrap_or_else(|| old.implication.clone()),
            status,
        );
        if !edited.document.decisions.iter().map(content).eq(wanted) {
            return Err(by_hand(&format!("line {}: {}", old.line, old.id)));
        }
        Ok(edited)
    }

    /// Marks a decision for review.
    pub fn with_reopened(&self, position: usize) -> Result<Self> {
        let (old, status) = (&self.document.decisions[position], DecisionStatus::NeedsReview);
        let values = [None, None, (old.status != status).then(|| status.name())];
        let edited = self.spliced((self.format.write_decision)(self.text(), old, values))?;
        match edited.document.decisions.get(position) {
            Some(new) if (&new.key, new.status) == (&old.key, status) => Ok(edited),
            _ => Err(by_hand(&format!("line {}: {}", old.line, old.id))),
        }
    }

    /// Puts a removed decision back, as the last.
    pub fn with_decision_restored(
        &self,
        RemovedDecision { topic, settlement }: &RemovedDecision,
    ) -> Result<Self> {
        self.document.require(Kind::Decisions)?;
        let (all, status) = (&self.document.decisions, self.document.conventions.settled);
        let ids = [topic.id.clone()]
            .into_iter()
            .chain((all.len() + 1..).map(|number| format!("D{number}")));
        let decision = Decision {
            id: ids
                .into_iter()
                .find(|id| all.iter().all(|other| other.id != *id))
                .unwrap_or_default(),
            title: topic.title.clone(),
            original_question: topic.original_question.clone(),
            decision: settlement.decision.clone().unwrap_or_default(),
            implication: settlement.implication.clone().unwrap_or_default(),
            status_text: status.name().into(),
            status,
            ..Decision::default()
        };
        let edited = self.spliced((self.format.add_decision)(self, &decision))?;
        match edited.document.decisions.get(all.len()..) {
            Some([added]) if added.decision == decision.decision => Ok(edited),
            _ => Err(by_hand(&topic.id)),
        }
    }

    /// Clears the contradiction guard where no decision is marked for review.
    pub fn with_decisions_confirmed(&self) -> Result<Self> {
        if self.document.kind != Kind::Decisions {
            return Err(Error::Invalid("this is not a decisions file".into()));
        }
        let awaiting = self.document.awaiting_review();
        if !awaiting.is_empty() {
            return Err(Error::Refused(format!("settle {} first", some_of(&awaiting))));
        }
        if self.document.flags.contradictory_inputs == Flag::Off {
            return Ok(self.clone());
        }
        let edited =
            self.spliced(self.metadata_splices(flags::CONTRADICTION, &"revised".into()))?;
        if edited.document.flags.contradictory_inputs != Flag::Off {
            return Err(by_hand("`contradictory_inputs`"));
        }
        Ok(edited)
    }
}
