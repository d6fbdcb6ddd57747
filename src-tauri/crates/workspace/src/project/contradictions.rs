//! The person picks which side of a contradiction holds.

use clarify_core::check::{Between, Side};
use clarify_core::journal::{Act, AnswerEdit, Author, Deed};
use clarify_core::{
    Decision, DecisionStatus, Error, QuestionContent, Result, Revision, Settlement,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::Project;
use super::decisions::reaffirmations;
use super::write::Save;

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
    /// by its id or key. One undo takes it all back. The file that holds the contradiction is
    /// changed last, so that it can be run again if it is cut short.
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
        let sides = decision(&winner).zip(decision(&loser));
        let (answers, sent_back): (Vec<&String>, Vec<&Decision>) = match sides {
            Some((kept, given_up)) => (
                given_up.questions.iter().filter(|key| !kept.questions.contains(key)).collect(),
                vec![given_up],
            ),
            None => {
                let follows = |d: &&Decision| {
                    d.status == DecisionStatus::NeedsReview && d.questions.contains(&loser.key)
                };
                (vec![&loser.key], decisions().filter(follows).collect())
            }
        };
        let (author, kept) = (self.author(), sides.map(|(kept, _)| kept));
        let reason = format!("It must agree with {}, which holds: {}", winner.id, winner.says);
        let revise = || {
            self.edit_in(&author, self.decisions_file()?, |snapshot| {
                let mut revision = Revision::of(snapshot.file()?);
                kept.map(|kept| revision.settle(&kept.key, &Settlement::default(), true))
                    .transpose()?;
                sent_back
                    .iter()
                    .try_for_each(|decision| revision.reopen(&decision.key, &reason).map(drop))?;
                Ok((revision.into(), ()))
            })
        };
        let note = format!("{} holds over {}.", winner.id, loser.id);
        if kept.is_none() && !sent_back.is_empty() {
            revise()?;
        }
        let reopened = self.clear_answers(&author, &answers, kept, &note)?;
        if kept.is_some() {
            revise()?;
        }
        Ok(Upheld {
            reopened,
            sent_back: sent_back.iter().map(|decision| decision.id.clone()).collect(),
        })
    }

    /// The decision that is `kept` holds for the answers as they are.
    fn clear_answers(
        &self,
        author: &Author,
        keys: &[&String],
        kept: Option<&Decision>,
        note: &str,
    ) -> Result<Vec<QuestionContent>> {
        let Some(path) = self.clarifications_file().ok().filter(|path| self.storage.exists(path))
        else {
            return Ok(Vec::new());
        };
        self.edit_in(author, path, |snapshot| {
            let reaffirmed = reaffirmations(snapshot, kept.map_or(&[], std::slice::from_ref));
            if keys.is_empty() {
                return Ok((Save::of(reaffirmed), Vec::new()));
            }
            let questions =
                snapshot.file()?.document.questions().filter(|q| keys.contains(&&q.key));
            let (edits, cleared): (Vec<_>, _) =
                questions.map(|q| (AnswerEdit::new(q, None), q.asked())).unzip();
            let save = Save::of_answers(snapshot, Act::Change, &edits)?;
            Ok((save.and(reaffirmed).and([Deed::note(note)]), cleared))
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
            Ok((Save::of(both.flat_map(Decision::upholding)), ()))
        }))
    }
}
