//! The two sides of each contradiction, whether a verdict or the decisions report it.

use schemars::JsonSchema;
use serde::Serialize;

use super::ProjectFiles;
use crate::model::{Decision, DecisionStatus, Document, Flag, Question, mentions};

/// More could not be dealt with at once.
const SHOWN: usize = 50;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Contradiction {
    pub between: Between,
    pub sides: [Side; 2],
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Between {
    /// By a verdict.
    Answers,
    /// By the one decision that comes from both.
    Sources,
    Decisions,
    /// Both were settled as written, so the contradiction still stands in the file.
    SettledDecisions,
}

/// An answer or a decision.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Side {
    pub id: String,
    pub key: String,
    pub title: String,
    pub says: String,
}

impl From<&Question> for Side {
    fn from(question: &Question) -> Self {
        let Question { id, key, title, .. } = question;
        let says = question.reply().unwrap_or_default().in_words();
        Self { id: id.clone(), key: key.clone(), title: title.clone(), says }
    }
}

impl From<&Decision> for Side {
    fn from(Decision { id, key, title, decision, .. }: &Decision) -> Self {
        Self { id: id.clone(), key: key.clone(), title: title.clone(), says: decision.clone() }
    }
}

impl Side {
    pub fn is_named(&self, name: &str) -> bool {
        self.key == name || self.id.eq_ignore_ascii_case(name)
    }
}

impl Contradiction {
    /// What to say where settling has ended nothing.
    pub fn challenge(&self) -> Option<String> {
        let [left, right] = self.sides.each_ref().map(|side| &side.id);
        (self.between == Between::SettledDecisions).then(|| {
            format!("{left} and {right} contradict each other, and both were settled as written.")
        })
    }
}

impl ProjectFiles {
    pub fn contradictions(&self) -> Vec<Contradiction> {
        let judged = self.clarifications().into_iter().flat_map(Document::contradictions);
        let judged = judged.filter_map(|sides| {
            let [left, right] = sides[..] else { return None };
            let verdicts =
                [left, right].map(|side| side.verdict.as_ref().filter(|verdict| verdict.objects()));
            let reason = verdicts.into_iter().flatten().next()?.reason.clone();
            Some(Contradiction {
                between: Between::Answers,
                sides: [left.into(), right.into()],
                reason,
            })
        });
        let decided = self.decided().into_iter().flat_map(|decided| self.among(decided));
        judged.chain(decided).take(SHOWN).collect()
    }

    fn among(&self, decided: &Document) -> Vec<Contradiction> {
        let is_flagged = decided.flags.contradictory_inputs == Flag::On;
        let is_side = |d: &&Decision| {
            d.settled_as_written
                || (is_flagged && d.status == DecisionStatus::NeedsReview && d.reopened.is_none())
        };
        let sides: Vec<_> = decided.decisions.iter().filter(is_side).take(SHOWN).collect();
        let (mut found, mut unpaired) = (Vec::new(), Vec::new());
        for (at, &side) in sides.iter().enumerate() {
            let is_opposed = |other: &&&Decision| names(side, other) || names(other, side);
            found.extend(sides[at + 1..].iter().filter(is_opposed).map(|other| pair(side, other)));
            if decided.decisions.iter().all(|other| !names(side, other) && !names(other, side)) {
                match self.sources_of(side) {
                    Some(sources) => found.push(sources),
                    None => unpaired.push(side),
                }
            }
        }
        // The flag says that something contradicts something, and only these two are left.
        if let [left, right] = unpaired[..] {
            found.push(pair(left, right));
        }
        found
    }

    fn sources_of(&self, decision: &Decision) -> Option<Contradiction> {
        let answer =
            |key: &String| self.clarifications()?.question(key).ok().filter(|q| q.is_answered());
        let [left, right] = &decision.questions[..] else { return None };
        let sides = [answer(left)?.into(), answer(right)?.into()];
        (!decision.settled_as_written).then(|| Contradiction {
            between: Between::Sources,
            sides,
            reason: decision.implication.clone(),
        })
    }
}

fn names(decision: &Decision, other: &Decision) -> bool {
    let texts = [&decision.decision, &decision.implication, &decision.remarks];
    decision.id != other.id
        && texts.into_iter().flat_map(|text| mentions(text)).any(|id| id == other.id)
}

fn pair(left: &Decision, right: &Decision) -> Contradiction {
    let is_settled = left.settled_as_written && right.settled_as_written;
    Contradiction {
        between: if is_settled { Between::SettledDecisions } else { Between::Decisions },
        sides: [left.into(), right.into()],
        reason: if names(right, left) && !names(left, right) { right } else { left }
            .implication
            .clone(),
    }
}
