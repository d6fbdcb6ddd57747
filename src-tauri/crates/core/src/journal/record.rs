//! The journal's stored form. Journals outlive releases: add to this, and never change it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Handoff;
use crate::edit::TextEdit;
use crate::model::{AnswerContent, AnswerSource, Question, QuestionContent, Settlement, Topic};
use crate::text::{digest, same_words};

pub const VERSION: u32 = 1;

/// One line of a journal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub v: u32,
    /// RFC 3339, in UTC.
    pub time: String,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// The first record: which file this journal is about.
    Started {
        document: String,
    },
    /// Answers about to be written. They are drafts until `Saved` follows.
    Write {
        action: WriteKind,
        changes: Vec<AnswerChange>,
    },
    /// The last `Write` is in the file, whose bytes then had this digest.
    Saved {
        digest: String,
    },
    Failed {
        cause: String,
    },
    /// An answer that someone else put in the file, or one on record whose question has a new key.
    Found {
        question: QuestionContent,
        answer: AnswerContent,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reworded_from: Option<String>,
    },
    /// An answer from the journal of the Markdown file that this JSON file took over from.
    Adopted {
        question: QuestionContent,
        answer: AnswerContent,
        source: AnswerSource,
    },
    /// Text still being typed. Null discards it.
    Draft {
        question: QuestionContent,
        answer: Option<AnswerContent>,
    },
    /// The person gave up the answer on record, or the draft.
    Dismissed {
        question: QuestionContent,
        answer: Option<AnswerContent>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_draft: bool,
    },
    /// Null ends the wait.
    Waiting {
        question: QuestionContent,
        on: Option<String>,
    },
    /// What each question id stood for when this evaluation was first seen.
    Evaluated {
        stamp: String,
        anchors: BTreeMap<String, Anchor>,
    },
    /// The answers that each of these decisions was first seen with.
    Decided {
        anchors: BTreeMap<String, Vec<Anchor>>,
    },
    /// A decision's words, still being typed. Null discards them.
    Settling {
        subject: String,
        settlement: Option<Settlement>,
    },
    /// The words that the person settled a decision with. Null gives them up.
    Settled {
        subject: String,
        settlement: Option<Settlement>,
    },
    /// The person set a blocker aside.
    Waived {
        subject: String,
        message: String,
    },
    /// Questions that the person has seen: their keys and ids.
    Seen {
        questions: BTreeMap<String, String>,
    },
    /// The work is complete, and its answers need no more guarding.
    Closed,
    /// A line for the history alone.
    Noted {
        message: String,
    },
    /// The questions that the file asks now: their keys and ids. What is on record before the first
    /// of these was read by the first release's reader.
    Listed {
        questions: BTreeMap<String, String>,
    },
    /// What is on record under the key `from`, as the file words it now or as it is read now. With no
    /// question, it was never an answer.
    Reread {
        from: String,
        question: Option<QuestionContent>,
        answer: Option<AnswerContent>,
    },
    /// The records that follow are one thing that this person did, and are undone together.
    Operation {
        id: String,
        by: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        edits: Vec<TextEdit>,
    },
    /// An answer in the file that disagrees with the one on record.
    Observed {
        question: QuestionContent,
        answer: AnswerContent,
    },
    /// The person made the file's answer their own.
    Confirmed {
        question: QuestionContent,
        answer: AnswerContent,
    },
    /// Git has checked something out, and these answers hold there in place of those on record.
    Switched {
        checkout: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        answers: Vec<InForce>,
    },
    /// The document is at this path from here on.
    Moved {
        document: String,
    },
    Topic(Topic),
    /// The person is at work in the window, and agents wait until they send.
    Held,
    /// The person handed the file over with these questions and answers.
    Sent {
        operation: String,
        anchors: Vec<Anchor>,
    },
    TakenBack,
    /// An agent went on from the last send.
    Received,
    /// The person opened the decision with this key again, or sent it back with a reason. Null ends that.
    Reopened {
        decision: String,
        reason: Option<String>,
    },
    /// The file, as written at this time, brought so many open questions.
    Asked {
        written: String,
        open: u32,
    },
    /// The person has had those before them.
    Viewed,
    /// The person put the file away, for as long as it asks no more than this. Null brings it back.
    Archived {
        asks: Option<BTreeSet<String>>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reason: String,
    },
    /// These questions went to a colleague, with these ids and letters.
    HandedOff(Handoff),
    /// The answer of the colleague whose operation this is, where it could not be placed.
    Offered {
        question: QuestionContent,
        answer: AnswerContent,
    },
    /// That colleague said that the question is not theirs to answer.
    Passed {
        question: QuestionContent,
        note: String,
    },
    /// Names what a reply said, so that it is not taken in again.
    Heard {
        marks: Vec<String>,
    },
}

/// What one line of git's history says to a question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct InForce {
    pub(super) question: QuestionContent,
    pub(super) answer: Option<AnswerContent>,
    /// False where nothing was ever said there, not even a clearing.
    pub(super) is_said: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WriteKind {
    Answer,
    Autofill,
    Restore,
    Undo,
    Redo,
    /// From a colleague's reply.
    Receive,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnswerChange {
    pub question: QuestionContent,
    pub answer: Option<AnswerContent>,
    /// What the file held.
    pub previous: Option<AnswerContent>,
    pub source: AnswerSource,
    /// The key of the vanished question that this answer was given to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
}

/// A question and a fingerprint of its answer at some moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    pub key: String,
    pub answer: String,
}

impl Anchor {
    pub(crate) fn of(question: &Question) -> Self {
        let reply = question.reply();
        let mut answer = AnswerContent::fingerprint(reply.as_ref());
        // A fingerprint does not tell `userId` from `UserId`.
        for picked in reply.iter().flat_map(|reply| &reply.choices) {
            let has_twin = question
                .choices
                .iter()
                .any(|other| other.text != *picked && same_words(&other.text, picked));
            answer.extend(has_twin.then(|| digest(picked.as_bytes())));
        }
        Self { key: question.key.clone(), answer }
    }
}
