//! The journal's stored form. Journals outlive releases: add to this, and never change it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Alias, Anchor, Heard, InForce, Place, Says, Subject, Word, Worded};
use crate::edit::TextEdit;
use crate::model::{AnswerContent, QuestionContent};

pub const VERSION: u32 = 2;

/// One line of a journal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// RFC 3339, in UTC. It is shown, and decides nothing.
    pub time: String,
    pub record: Record,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// The document's id, which it keeps through moves and from Markdown to JSON.
    Started {
        document: String,
    },
    Said(Operation),
    /// The operation with this id is in the file.
    Saved {
        operation: String,
    },
    Failed {
        operation: String,
        cause: String,
    },
    Same(Vec<Alias>),
    Saw(Sighting),
    Desk(Desk),
    /// What the receipts of a shared repository say. Null once it is shared no more.
    Heard(Option<Heard>),
    /// The work is complete, and nothing before this is guarded. Its answers are offered again,
    /// unless another repository has taken the path.
    Closed {
        is_forgotten: bool,
    },
    /// What precedes this came from the version 1 journal with this digest.
    Imported {
        digest: String,
    },
}

/// One thing that somebody did, whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Operation {
    pub author: Author,
    pub act: Act,
    pub words: Vec<Word>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// The digest of the file that it writes. It then counts only once it is `Saved`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writes: Option<String>,
    /// The very text that it replaces there, for undo.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<TextEdit>,
}

/// Who acts. An operation over several files has the same one in each.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    /// Random.
    pub id: String,
    /// Higher for each operation on one computer, whatever its clock does. It orders undo across files.
    pub order: u64,
    pub by: Option<String>,
    /// Null for what was found in a file, or imported.
    pub via: Option<Via>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    Window,
    CommandLine,
    Host,
    Reply,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Answering, settling, dismissing and the like.
    #[default]
    Change,
    Autofill,
    Restore,
    /// Each names the operation that it reverses.
    Undo(String),
    Redo(String),
    /// Sending, taking back, or asking a colleague. Others act on that, so undo passes over it.
    Handover,
    /// Somebody wrote answers into the file.
    Found,
}

/// A line for the history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<QuestionContent>,
}

/// What this computer saw, and nobody said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sighting {
    Place(Place),
    /// The keys and ids of the questions that the file asks now.
    Listed(BTreeMap<String, String>),
    /// The file, as written at this time, brought so many open questions.
    Asked {
        written: String,
        open: u32,
    },
    /// An answer in the file that disagrees with the one on record.
    Rival {
        question: QuestionContent,
        answer: AnswerContent,
    },
    /// What each question id stood for when this evaluation was first seen.
    Evaluated {
        stamp: String,
        anchors: BTreeMap<String, Anchor>,
    },
    /// The answers that each of these decisions was first seen with.
    Decided(BTreeMap<String, Vec<Anchor>>),
    /// These decisions are in words that they were not seen in before.
    Worded(Vec<Worded>),
    /// Git has checked something out, and these answers hold there in place of those on record.
    Checkout {
        stamp: String,
        answers: Vec<InForce>,
    },
    /// These keys are from a reader that took other lines for some titles, choices and answers.
    ReadEarlier(Vec<String>),
}

/// What passes at the person's screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Desk {
    /// A draft, with each key.
    Typed(Says),
    Discarded(Subject),
    /// The keys and ids of questions and decisions that the person has seen.
    Seen(BTreeMap<String, String>),
    /// They have had before them what was `Asked`.
    Viewed,
    /// They are at work in the window, and agents wait until they send.
    Held,
    /// An agent went on from the last send.
    Received,
    /// Their words up to this place in the sequence went into a receipt, and are heard from that.
    Published(u64),
    /// They took a receipt back, or declined, with another.
    Withheld,
}

impl Record {
    /// What it is a draft for. Of several that follow each other, only the last one counts.
    pub fn draft_of(&self) -> Option<Subject> {
        if let Self::Desk(Desk::Typed(says)) = self { Some(says.subject()) } else { None }
    }
}
