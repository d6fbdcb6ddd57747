//! The person picks which side of a contradiction holds.

use clarify_core::check::{Between, Side};
use clarify_core::journal::{AnswerEdit, Event, WriteKind};
use clarify_core::{Decision, DecisionStatus, Error, QuestionContent, Result, Settlement};
use schemars::JsonSchema;
use serde::Serialize;

use super::Project;
use super::write::{Save, new_operation};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Upheld {
    /// The questions whose answers were cleared, for the person to give again.
    pub reopened: Vec<QuestionContent>,
    /// The ids of the decisions that the agent has to revise.
    pub sent_back: Vec<String>,
}

impl Project {
    /// Keeps one side, and reopens the answers behind the other. Each is a question or a decision,
    /// by its id or key. One undo takes it all back.
    pub fn uphold(&self, holds: &str, yields: &str) -> Result<Upheld> {
        let files = self.view().files;
        let sides = |[left, right]: [Side; 2]| {
            let [winner, loser] = if left.is_named(holds) { [left, right] } else { [right, left] };
            (winner.is_named(holds) && loser.is_named(yields)).then_some([winner, loser])
        };
        let found = files.contradictions().into_iter().find_map(|each| sides(each.sides));
        let [winner, loser] = found.ok_or_else(|| {
            Error::NotFound(format!("{holds} and {yields} are not the sides of a contradiction"))
        })?;

        let decisions = || {
            files
                .decisions
                .iter()
                .flat_map(|file| &file.document)
                .flat_map(|document| &document.decisions)
        };
        let decision = |side: &Side| decisions().find(|decision| decision.key == side.key);
        let operation = new_operation();
        let (mut answers, mut sent_back) = (vec![loser.key.clone()], Vec::<&Decision>::new());
        if let Some((kept, given_up)) = decision(&winner).zip(decision(&loser)) {
            self.settle_in(
                &operation,
                self.decisions_file()?,
                &kept.key,
                &Settlement::default(),
                true,
            )?;
            answers = given_up
                .questions
                .iter()
                .filter(|key| !kept.questions.contains(key))
                .cloned()
                .collect();
            sent_back.push(given_up);
        } else {
            sent_back.extend(decisions().filter(|d| {
                d.status == DecisionStatus::NeedsReview && d.questions.contains(&loser.key)
            }));
        }
        for decision in &sent_back {
            let reason = format!("It must agree with {}, which holds: {}", winner.id, winner.says);
            self.reopen_in(&operation, self.decisions_file()?, &decision.key, &reason)?;
        }
        let note = format!("{} holds over {}.", winner.id, loser.id);
        Ok(Upheld {
            reopened: self.clear_answers(&operation, &answers, &note)?,
            sent_back: sent_back.into_iter().map(|decision| decision.id.clone()).collect(),
        })
    }

    fn clear_answers(
        &self,
        operation: &str,
        keys: &[String],
        note: &str,
    ) -> Result<Vec<QuestionContent>> {
        if keys.is_empty() {
            return Ok(Vec::new());
        }
        self.edit_in(operation, self.clarifications_file()?, |snapshot| {
            let questions = snapshot
                .file()?
                .document
                .questions()
                .filter(|question| keys.contains(&question.key));
            let (edits, cleared): (Vec<_>, _) =
                questions.map(|q| (AnswerEdit::new(q, None), q.asked())).unzip();
            let events = vec![Event::Noted { message: note.into() }];
            Ok((Save { events, ..Save::of_answers(snapshot, WriteKind::Answer, &edits)? }, cleared))
        })
    }

    /// Says that both sides hold, where this is one of two decisions that were settled as written.
    pub(super) fn uphold_both(&self, side: &str) -> Option<Result<()>> {
        let mut settled = self
            .view()
            .files
            .contradictions()
            .into_iter()
            .filter(|each| each.between == Between::SettledDecisions);
        let sides = settled.find(|each| each.sides.iter().any(|each| each.is_named(side)))?.sides;
        Some(self.edit(self.decisions_file().ok()?, |snapshot| {
            let decisions = snapshot.file()?.document.decisions.iter();
            let both =
                decisions.filter(|decision| sides.iter().any(|side| side.key == decision.key));
            Ok((Save::of_events(both.map(Decision::upheld_record)), ()))
        }))
    }
}
