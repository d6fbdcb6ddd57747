use serde_json::Value;

use super::by_hand;
use crate::formats::json::{Json, Layout, set_members};
use crate::formats::{DecisionSlots, flags};
use crate::model::{Decision, DecisionStatus, Document, Flag, Kind, Settlement, Syntax};
use crate::text::{some_of, tidy};
use crate::{Error, ParsedFile, Result, limits};

impl Document {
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

    pub(crate) fn awaiting_review(&self) -> Vec<&str> {
        let awaiting = self.decisions.iter().filter(|d| d.status == DecisionStatus::NeedsReview);
        awaiting.map(|decision| decision.id.as_str()).collect()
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
        let status = match (old.status, self.document.syntax) {
            (DecisionStatus::Resolved | DecisionStatus::ConflictResolved, Syntax::Markdown) => {
                old.status
            }
            (DecisionStatus::Resolved | DecisionStatus::ConflictResolved, _) if !is_reworded => {
                old.status
            }
            (_, Syntax::Markdown) => DecisionStatus::Resolved,
            (_, Syntax::Json) => DecisionStatus::Revised,
        };
        let status_name = (status != old.status).then(|| status.name());

        let mut splices = match &old.slots {
            DecisionSlots::Lines(lines) => {
                lines.splices(decision.as_deref(), implication.as_deref(), status_name)
            }
            DecisionSlots::Object(start) => {
                let json = Json::new(self.text());
                let members = [
                    ("decision", decision.as_deref()),
                    ("implication", implication.as_deref()),
                    ("status", status_name),
                ];
                let members: Vec<(&str, Value)> = members
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, value?.into())))
                    .collect();
                set_members(
                    &json,
                    &Layout::of(self.text()),
                    &json.object_at(*start).unwrap_or_default(),
                    &members,
                )
            }
            DecisionSlots::Nowhere => Vec::new(),
        };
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
