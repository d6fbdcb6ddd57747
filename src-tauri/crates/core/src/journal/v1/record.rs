//! A version 1 journal as commits 8e4e40d and 3a8cc7f stored it. A record's author is the last
//! `Operation` before it, and `Saved` and `Failed` mean the last `Write`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::edit::TextEdit;
use crate::journal::{Anchor, AnswerChange, Handoff};
use crate::model::{AnswerContent, AnswerSource, QuestionContent, Settlement, Topic};

#[derive(Deserialize)]
pub(super) struct Line {
    pub time: String,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Event {
    Started {
        document: String,
    },
    Moved {
        document: String,
    },
    Operation {
        id: String,
        by: Option<String>,
        #[serde(default)]
        edits: Vec<TextEdit>,
    },
    Write {
        action: WriteKind,
        changes: Vec<AnswerChange>,
    },
    Saved {
        digest: String,
    },
    Failed {
        cause: String,
    },
    Found {
        question: QuestionContent,
        answer: AnswerContent,
        reworded_from: Option<String>,
    },
    Adopted {
        question: QuestionContent,
        answer: AnswerContent,
        source: AnswerSource,
    },
    Observed {
        question: QuestionContent,
        answer: AnswerContent,
    },
    Confirmed {
        question: QuestionContent,
        answer: AnswerContent,
    },
    Draft {
        question: QuestionContent,
        answer: Option<AnswerContent>,
    },
    Dismissed {
        question: QuestionContent,
        #[serde(default)]
        is_draft: bool,
    },
    Waiting {
        question: QuestionContent,
        on: Option<String>,
    },
    HandedOff(Handoff),
    Offered {
        question: QuestionContent,
        answer: AnswerContent,
    },
    Passed {
        question: QuestionContent,
        note: String,
    },
    Heard {
        marks: Vec<String>,
    },
    Settling {
        subject: String,
        settlement: Option<Settlement>,
    },
    Settled {
        subject: String,
        settlement: Option<Settlement>,
    },
    Topic(Topic),
    Reopened {
        decision: String,
        reason: Option<String>,
    },
    Waived {
        subject: String,
        message: String,
    },
    Noted {
        message: String,
    },
    Archived {
        asks: Option<BTreeSet<String>>,
        #[serde(default)]
        reason: String,
    },
    Sent {
        anchors: Vec<Anchor>,
    },
    TakenBack,
    Held,
    Received,
    Seen {
        questions: BTreeMap<String, String>,
    },
    Viewed,
    Listed {
        questions: BTreeMap<String, String>,
    },
    Asked {
        written: String,
        open: u32,
    },
    Evaluated {
        stamp: String,
        anchors: BTreeMap<String, Anchor>,
    },
    Decided {
        anchors: BTreeMap<String, Vec<Anchor>>,
    },
    Reread {
        from: String,
        question: Option<QuestionContent>,
        answer: Option<AnswerContent>,
    },
    Switched {
        checkout: String,
        #[serde(default)]
        answers: Vec<InForce>,
    },
    Closed,
}

#[derive(Deserialize)]
pub(super) struct InForce {
    pub question: QuestionContent,
    pub answer: Option<AnswerContent>,
    /// False where nothing was ever said on that branch, not even a clearing.
    pub is_said: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum WriteKind {
    Answer,
    Autofill,
    Restore,
    Undo,
    Redo,
    Receive,
}

/// A torn or damaged line is passed over, as it was then. A whole record that is not understood
/// may hold an answer, and is an error.
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = Result<Line, String>> {
    #[derive(Deserialize)]
    struct Envelope {
        v: u32,
        #[serde(default, rename = "type")]
        kind: String,
    }
    bytes.split(|&byte| byte == b'\n').zip(1..).filter_map(|(line, number): (_, u32)| {
        let Envelope { v, kind } = serde_json::from_slice(line).ok()?;
        let known = serde_json::from_slice(line).ok().filter(|_| v == 1);
        Some(known.ok_or_else(|| {
            format!("line {number} is of version {v} and the unknown kind {kind:?}; update Clarify")
        }))
    })
}
