//! skill-builder's records, to and from the JSON documents that Clarify works on. What a document
//! does not show, such as a record's creation time, stays as it is. Each question and decision is
//! printed with the place of its row, so that an edit goes back to that row and no other.

mod decisions;
mod questions;
mod rows;

pub(crate) use questions::with_remarks;
pub use rows::*;

use serde::{Deserialize, Serialize};

use super::{Judgement, ParsedFile};
use crate::model::{DecisionStatus, Kind, flags};
use crate::{Error, Result};

/// All the records of one skill.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    pub clarifications: Option<Questions>,
    pub refinements: Option<Questions>,
    pub decisions: Option<Decisions>,
}

/// The clarifications and their refinements make one document, and the decisions another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Questions,
    Decisions,
}

/// One of the two records of questions. The same id may stand in both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Round {
    Clarifications,
    Refinements,
}

/// The member that holds the place of a row.
const ROW: &str = "row";

impl Skill {
    /// Null where the skill has no such record.
    pub fn text(&self, part: Part) -> Option<String> {
        match part {
            Part::Questions => questions::print(self),
            Part::Decisions => self.decisions.as_ref().map(decisions::print),
        }
    }

    pub fn updated_at(&self, part: Part) -> Option<i64> {
        match part {
            Part::Questions => self.question_records().map(|record| record.updated_at).max(),
            Part::Decisions => self.decisions.as_ref().map(|record| record.updated_at),
        }
    }

    /// The records once they hold this edit of what `text` gave, answers included. For what an agent
    /// wrote, use `with_output`.
    pub fn with_text(&self, skill_id: &str, part: Part, text: &[u8], now: i64) -> Result<Self> {
        let (file, mut new) = (ParsedFile::read(text)?, self.clone());
        let now = self.updated_at(part).map_or(now, |last| now.max(last.saturating_add(1)));
        match part {
            Part::Questions => {
                questions::take(&mut new, skill_id, &file.as_json(Kind::Clarifications)?, now)
            }
            Part::Decisions => {
                decisions::take(&mut new.decisions, skill_id, &file.as_json(Kind::Decisions)?, now)
            }
        }
        Ok(new)
    }

    /// The steps that the guards block, of the four and counted from 0.
    pub fn disabled_steps(&self) -> Vec<u32> {
        let is_too_broad = |record: &Questions| {
            record.scope_recommendation == Some(true)
                || record.warning_code.as_deref() == Some(flags::SCOPE_WARNING)
        };
        let is_open =
            |row: &DecisionRow| DecisionStatus::read(&row.status) == DecisionStatus::NeedsReview;
        let is_unfit = |record: &Decisions| {
            record.decision_count == 0
                || record.items.is_empty()
                || record.items.iter().any(is_open)
                || record.scope_recommendation == Some(true)
        };
        if self.question_records().any(is_too_broad) {
            return vec![1, 2, 3];
        }
        self.decisions.iter().filter(|record| is_unfit(record)).map(|_| 3).collect()
    }

    fn record_mut(&mut self, round: Round) -> &mut Option<Questions> {
        match round {
            Round::Clarifications => &mut self.clarifications,
            Round::Refinements => &mut self.refinements,
        }
    }

    fn question_records(&self) -> impl Iterator<Item = &Questions> {
        self.clarifications.iter().chain(&self.refinements)
    }
}

impl ParsedFile {
    fn as_json(&self, kind: Kind) -> Result<Self> {
        use crate::model::Syntax::Json;
        self.document.require(kind)?;
        if let Some(unread) = self.document.unread.first() {
            return Err(Error::Refused(format!("line {}: {}", unread.line, unread.cause)));
        }
        if self.document.syntax == Json { Ok(self.clone()) } else { Ok(self.converted(Json)?.file) }
    }
}

/// A row has no place for the other side of a contradiction, so the reason names it.
impl From<&Judgement> for VerdictUpdate {
    fn from(judgement: &Judgement) -> Self {
        let (reason, named) = (judgement.reason.clone(), judgement.contradicts.as_ref());
        let side = named.map(|ids| format!("This conflicts with {ids}."));
        let is_said =
            Judgement { contradicts: None, ..judgement.clone() }.others() == judgement.others();
        let words: Vec<_> = side.filter(|_| !is_said).into_iter().chain(reason).collect();
        Self {
            question_id: judgement.question_id.clone(),
            verdict: Some(judgement.verdict.name().into()),
            reason: (!words.is_empty()).then(|| words.join(" ")),
        }
    }
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

/// A flag that was never set stays so while it is off.
fn set_flag(flag: &mut Option<bool>, is_on: bool) {
    if flag.unwrap_or_default() != is_on {
        *flag = Some(is_on);
    }
}

/// Each with its position.
fn in_order<T>(rows: &[T], ordinal: impl Fn(&T) -> i64) -> Vec<(usize, &T)> {
    let mut rows: Vec<_> = rows.iter().enumerate().collect();
    rows.sort_by_key(|(_, row)| ordinal(row));
    rows
}

fn after(ordinals: impl Iterator<Item = i64>) -> i64 {
    ordinals.max().map_or(0, |last| last.saturating_add(1))
}
