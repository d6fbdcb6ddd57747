//! What an evaluating agent makes of the answers.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum VerdictKind {
    Clear,
    NeedsRefinement,
    NotAnswered,
    Vague,
    Contradictory,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Verdict {
    pub verdict: VerdictKind,
    pub reason: String,
    /// The ids of the questions on the other side of a contradiction, whichever side reported it.
    pub contradicts: Vec<String>,
    /// False once it is out of date, or dismissed.
    pub current: bool,
}

impl Verdict {
    pub(crate) fn is_side(&self) -> bool {
        self.current && self.verdict == VerdictKind::Contradictory
    }

    pub(crate) fn objects(&self) -> bool {
        self.current && matches!(self.verdict, VerdictKind::Vague | VerdictKind::Contradictory)
    }
}

impl VerdictKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::NeedsRefinement => "needs_refinement",
            Self::NotAnswered => "not_answered",
            Self::Vague => "vague",
            Self::Contradictory => "contradictory",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) fn read(word: &str) -> Self {
        let word = word.to_lowercase().replace(['-', ' '], "_");
        use VerdictKind::*;
        let known = [Clear, NeedsRefinement, NotAnswered, Vague, Contradictory];
        known.into_iter().find(|kind| kind.name() == word).unwrap_or(Self::Unknown)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    Sufficient,
    Mixed,
    Insufficient,
}

impl Gate {
    pub(crate) fn of_share(good: usize, total: usize) -> Self {
        match good * 100 {
            share if share >= total * 85 => Self::Sufficient,
            share if share >= total * 50 => Self::Mixed,
            _ => Self::Insufficient,
        }
    }
}
