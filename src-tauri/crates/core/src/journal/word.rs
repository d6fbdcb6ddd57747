//! A word is one thing that somebody says about one subject. It names the words that it replaces,
//! so a subject's value is its words that nothing replaces, in whatever order they came.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Guard, Handoff, Parcel, offered_to};
use crate::model::{AnswerContent, AnswerSource, QuestionContent, Settlement, Topic};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub says: Says,
    /// It takes that back, and says nothing in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ends: Option<Ending>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) replaces: Vec<String>,
    /// Whose it is, where it is said again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) credit: Option<Credit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) in_file: Option<Rewritten>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Ending {
    Lapsed,
    /// The person dismissed it.
    GivenUp,
}

/// What stood at a question in the file before a word was saved, and after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Rewritten {
    pub from: Option<AnswerContent>,
    pub to: Option<AnswerContent>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Credit {
    pub by: Option<String>,
    pub time: String,
    /// Its place among the document's words, for listing them.
    pub sequence: u64,
    /// The id of the receipt's line that it was heard from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
}

/// A word that holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Said {
    /// Its operation's id, and its position there.
    pub(super) id: String,
    pub(super) order: u64,
    pub(crate) says: Says,
    pub(crate) credit: Credit,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Says {
    Answer(Given),
    /// A colleague's answer that could not be placed.
    Offer(Given),
    Draft(Given),
    Waits {
        question: QuestionContent,
        on: String,
    },
    HandsOff(Handoff),
    Settles {
        topic: Topic,
        settlement: Settlement,
    },
    /// A decision's words, still being typed.
    Settling {
        subject: String,
        settlement: Settlement,
    },
    /// With a reason, the decision with this key is sent back.
    Reopens {
        decision: String,
        reason: String,
    },
    Waives(Waiver, String),
    /// For as long as the file asks no more than this.
    PutsAway {
        asks: BTreeSet<(Asks, String)>,
        reason: String,
    },
    Sends(Parcel),
    /// It was seen in the file, and holds until a person lowers it.
    Guards(Guard),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub question: QuestionContent,
    /// Null once the person has cleared it.
    pub answer: Option<AnswerContent>,
    pub source: AnswerSource,
    /// It was filled in outside Clarify after the question was seen open.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unconfirmed: bool,
    /// It was given to this question in other words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reworded: bool,
}

/// What the person has set aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Waiver {
    /// An agent's error.
    Error,
    Unread,
    Contradiction,
    /// That the answers behind a decision have changed.
    ChangedAnswer,
    /// A side of a contradiction was settled in the same words.
    AsWritten,
    /// They stand by that, having seen the other side.
    Upheld,
    /// What a colleague's reply said, so that it counts once.
    Reply,
    /// A verdict that had lapsed on the sender's computer.
    Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asks {
    /// A question, a decision, or something unread.
    Entry,
    Must,
    Contradiction,
    Error,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Subject {
    pub about: About,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum About {
    Answer,
    Offer,
    Draft,
    Wait,
    Handoff,
    Settlement,
    Settling,
    Reopening,
    Waiver,
    Archive,
    Send,
    Guard,
}

impl About {
    pub fn named(self, name: impl Into<String>) -> Subject {
        Subject { about: self, name: name.into() }
    }
}

impl Subject {
    /// The answer or the offer that has this key.
    pub fn answer_at(key: &str) -> Self {
        if offered_to(key).is_some() { About::Offer } else { About::Answer }.named(key)
    }
}

impl Waiver {
    pub(super) fn name_for(self, what: &str) -> String {
        format!("{self:?} {what}")
    }
}

impl Given {
    pub fn new(
        question: QuestionContent,
        answer: Option<AnswerContent>,
        source: AnswerSource,
    ) -> Self {
        Self { question, answer, source, is_unconfirmed: false, is_reworded: false }
    }
}

impl Says {
    pub fn draft(question: QuestionContent, answer: AnswerContent) -> Self {
        Self::Draft(Given::new(question, Some(answer), AnswerSource::Chosen))
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Answer(given) => About::Answer.named(&given.question.key),
            Self::Offer(given) => About::Offer.named(&given.question.key),
            Self::Draft(given) => About::Draft.named(&given.question.key),
            Self::Waits { question, .. } => About::Wait.named(&question.key),
            Self::HandsOff(handoff) => About::Handoff.named(&handoff.code),
            Self::Settles { topic, .. } => About::Settlement.named(&topic.subject),
            Self::Settling { subject, .. } => About::Settling.named(subject),
            Self::Reopens { decision, .. } => About::Reopening.named(decision),
            Self::Waives(waiver, what) => About::Waiver.named(waiver.name_for(what)),
            Self::PutsAway { .. } => About::Archive.named(""),
            Self::Sends(_) => About::Send.named(""),
            Self::Guards(guard) => guard.subject(),
        }
    }

    pub(super) fn given(&self) -> Option<&Given> {
        match self {
            Self::Answer(given) | Self::Offer(given) | Self::Draft(given) => Some(given),
            _ => None,
        }
    }
}

impl Word {
    pub(super) fn new(says: Says) -> Self {
        Self { says, ends: None, replaces: Vec::new(), credit: None, in_file: None }
    }

    /// It stays the word of whoever said it first.
    pub(super) fn again(said: &Said) -> Self {
        Self { credit: Some(said.credit.clone()), ..Self::new(said.says.clone()) }
    }

    pub(super) fn ending(says: Says, ending: Ending) -> Self {
        Self { ends: Some(ending), ..Self::new(says) }
    }
}
