//! The journal as a person reads it.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::word::Ending;
use super::{Act, Entry, Operation, Record, Says, Sighting, Word};
use crate::model::{AnswerContent, AnswerSource, QuestionContent};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct HistoryEntry {
    pub time: String,
    pub event: HistoryEvent,
    pub id: Option<String>,
    pub title: Option<String>,
    pub answer: Option<AnswerContent>,
    pub previous: Option<AnswerContent>,
    pub source: Option<AnswerSource>,
    pub message: Option<String>,
    /// Who did it. Null for what was only found in the file.
    pub by: Option<String>,
    /// The same for all that one operation did.
    pub operation: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum HistoryEvent {
    Answered,
    Cleared,
    Autofilled,
    Restored,
    Undone,
    Redone,
    Found,
    Dismissed,
    Waiting,
    NotSaved,
    Noted,
}

impl HistoryEntry {
    pub(crate) fn new(time: &str, event: HistoryEvent, question: Option<&QuestionContent>) -> Self {
        let (id, title) = question.map(|asked| (asked.id.clone(), asked.title.clone())).unzip();
        let (answer, previous, source, message, by, operation) = Default::default();
        Self {
            time: time.into(),
            event,
            id,
            title,
            answer,
            previous,
            source,
            message,
            by,
            operation,
        }
    }

    /// Null for a word that only a note tells of.
    fn of_word(word: &Word, act: &Act, time: &str) -> Option<Self> {
        use HistoryEvent::*;
        if let (Says::Waits { question, on }, None, None) = (&word.says, word.ends, &word.credit) {
            return Some(Self {
                message: Some(on.clone()),
                ..Self::new(time, Waiting, Some(question))
            });
        }
        let given = word.says.given()?;
        let entry = |event| Self {
            answer: given.answer.clone(),
            source: Some(given.source),
            ..Self::new(time, event, Some(&given.question))
        };
        let Some(written) = word.in_file.clone() else {
            return match (word.ends, act, &word.says) {
                (Some(Ending::GivenUp), ..) => Some(Self { source: None, ..entry(Dismissed) }),
                (Some(Ending::Lapsed), ..) | (_, Act::Undo(_) | Act::Redo(_), _) => None,
                (_, Act::Found, _) => {
                    Some(Self { source: Some(AnswerSource::File), ..entry(Found) })
                }
                (.., Says::Offer(_)) => {
                    Some(Self { message: Some("Received, and not placed.".into()), ..entry(Noted) })
                }
                _ => Some(entry(Answered)),
            };
        };
        let event = match act {
            Act::Autofill => Autofilled,
            Act::Restore => Restored,
            Act::Undo(_) => Undone,
            Act::Redo(_) => Redone,
            _ if written.to.is_none() => Cleared,
            _ => Answered,
        };
        let source = Some(if word.ends.is_some() { AnswerSource::File } else { given.source });
        Some(Self { answer: written.to, previous: written.from, source, ..entry(event) })
    }
}

impl Operation {
    /// `failure` is why it was not saved.
    fn history(&self, time: &str, failure: Option<&String>) -> Vec<HistoryEntry> {
        let words = self.words.iter().filter(|word| failure.is_none() || word.in_file.is_some());
        let words = words.filter_map(|word| HistoryEntry::of_word(word, &self.act, time));
        let notes = self.notes.iter().filter(|_| failure.is_none()).map(|note| HistoryEntry {
            message: Some(note.message.clone()),
            ..HistoryEntry::new(time, HistoryEvent::Noted, note.question.as_ref())
        });
        let complete = |mut entry: HistoryEntry| {
            if failure.is_some() {
                (entry.event, entry.message) = (HistoryEvent::NotSaved, failure.cloned());
                (entry.previous, entry.source) = (None, None);
            }
            entry.by.clone_from(&self.author.by);
            entry.operation = (self.act != Act::Found).then(|| self.author.id.clone());
            entry
        };
        words.chain(notes).map(complete).collect()
    }
}

/// Oldest first.
pub fn history(entries: impl Iterator<Item = Entry>) -> Vec<HistoryEntry> {
    let mut pending = HashMap::new();
    let told = |Entry { time, record }| match record {
        Record::Said(operation) if operation.writes.is_some() => {
            pending.insert(operation.author.id.clone(), (operation, time));
            None
        }
        Record::Said(operation) => Some(operation.history(&time, None)),
        Record::Saved { operation } => {
            pending.remove(&operation).map(|(operation, said)| operation.history(&said, None))
        }
        Record::Failed { operation, cause } => {
            Some(pending.remove(&operation)?.0.history(&time, Some(&cause)))
        }
        Record::Saw(Sighting::Rival { question, answer }) => Some(vec![HistoryEntry {
            answer: Some(answer),
            source: Some(AnswerSource::File),
            ..HistoryEntry::new(&time, HistoryEvent::Found, Some(&question))
        }]),
        _ => None,
    };
    entries.filter_map(told).flatten().collect()
}
