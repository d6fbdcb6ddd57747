use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DecisionSlots, Signed, Wording};
use crate::text::gist_of;

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Decision {
    pub id: String,
    /// Names the decision by its content.
    pub key: String,
    /// Names what is to be decided, whatever the words of the decision.
    pub subject: String,
    pub title: String,
    /// The topic that it stands under.
    pub section: String,
    pub original_question: String,
    pub decision: String,
    pub implication: String,
    pub status: DecisionStatus,
    /// The status as the file words it.
    pub status_text: String,
    /// The question ids in a draft's `Source`.
    pub sources: Vec<String>,
    /// A draft's answers. A contradiction has one for each side.
    pub answers: Vec<DraftAnswer>,
    /// Text outside the known fields.
    pub remarks: String,
    pub line: u32,
    /// The keys of the questions that it comes from, where the source or the wording tells.
    pub questions: Vec<String>,
    /// One of those was answered differently after this decision was first seen.
    pub answer_changed: bool,
    /// What the person is typing for it.
    pub draft: Option<Settlement>,
    /// What the person settled it with, where a rewrite has undone that.
    pub dropped: Option<Settlement>,
    /// The person opened it again. With a reason, it is sent back for the agent to revise.
    pub reopened: Option<String>,
    /// It was a side of a contradiction, and the person settled it in the same words.
    pub settled_as_written: bool,
    /// The person has not opened it in these words, nor sent it.
    pub to_read: bool,
    /// Its words before a revision, until the new ones are sent.
    pub was: Option<Wording>,
    /// Who settled it, or else who sent it.
    #[serde(skip)]
    pub(crate) signed: Option<Signed>,
    /// The words that were sent before these, oldest first.
    #[serde(skip)]
    pub(crate) replaces: Vec<(Wording, Signed)>,
    #[serde(skip)]
    pub(crate) hand: Hand,
    /// These are the person's words, or they settled it.
    #[serde(skip)]
    pub(crate) is_settled: bool,
    #[serde(skip)]
    pub(crate) slots: DecisionSlots,
}

/// What a person's own act did to a decision. Its status does not tell, since an agent can write any.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Hand {
    #[default]
    None,
    Edited,
    Accepted,
    /// One of those two, on another computer or before they were told apart.
    Settled,
}

impl Decision {
    /// Equal where a person would call two decisions the same, whatever their number and round.
    pub(crate) fn gist(&self) -> String {
        let Self { title, original_question, decision, implication, remarks, .. } = self;
        let answers = self.answers.iter().map(|answer| &answer.text);
        let texts = [title, original_question, decision, implication, remarks];
        gist_of(texts.into_iter().chain(answers).map(String::as_str).chain([self.status.name()]))
    }

    pub(crate) fn wording(&self) -> Wording {
        Wording { decision: self.decision.clone(), implication: self.implication.clone() }
    }

    pub(crate) fn is_sent_back(&self) -> bool {
        self.reopened.as_ref().is_some_and(|reason| !reason.is_empty())
    }
}

/// What the person decides. A text that is left out stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Settlement {
    pub decision: Option<String>,
    pub implication: Option<String>,
}

/// What a settled decision was about, so that it can be offered back once the file has lost it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Topic {
    pub subject: String,
    pub id: String,
    pub title: String,
    pub original_question: String,
    pub round: String,
}

/// A decision that the person settled, and that a rewrite removed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct RemovedDecision {
    pub topic: Topic,
    pub settlement: Settlement,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct DraftAnswer {
    pub question: Option<String>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "kebab-case")]
pub enum DecisionStatus {
    NeedsReview,
    Contradiction,
    CriticalGap,
    Unknown,
    #[default]
    Missing,
    Draft,
    ConflictResolved,
    Revised,
    Resolved,
}

impl DecisionStatus {
    pub(crate) const ALL: [Self; 9] = [
        Self::NeedsReview,
        Self::Contradiction,
        Self::CriticalGap,
        Self::Unknown,
        Self::Missing,
        Self::Draft,
        Self::ConflictResolved,
        Self::Revised,
        Self::Resolved,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::NeedsReview => "needs-review",
            Self::Contradiction => "contradiction",
            Self::CriticalGap => "critical-gap",
            Self::Unknown => "unknown",
            Self::Missing => "missing",
            Self::Draft => "draft",
            Self::ConflictResolved => "conflict-resolved",
            Self::Revised => "revised",
            Self::Resolved => "resolved",
        }
    }

    /// Reads `Needs Review`, `` `needs_review` `` and `needs-review (ask Finance)` alike.
    pub(crate) fn read(text: &str) -> Self {
        let status = text.split(['(', '—', '\n']).next().unwrap_or_default();
        let status = status.split(" - ").next().unwrap_or_default().to_lowercase();
        let words: Vec<_> =
            status.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        match words.join("-") {
            _ if text.trim().is_empty() => Self::Missing,
            _ if status.contains('?') => Self::Unknown,
            name => Self::ALL.into_iter().find(|s| s.name() == name).unwrap_or(Self::Unknown),
        }
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Resolved | Self::ConflictResolved | Self::Revised)
    }

    pub(crate) fn is_draft(self) -> bool {
        matches!(self, Self::Draft | Self::CriticalGap | Self::Contradiction)
    }
}
