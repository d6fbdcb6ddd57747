//! The journal as a person reads it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{AnswerChange, Event, Record, WriteKind};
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

/// Oldest first.
pub fn history(records: impl Iterator<Item = Record>) -> Vec<HistoryEntry> {
    let mut entries = Vec::new();
    let mut pending: Option<(WriteKind, Vec<AnswerChange>)> = None;
    let (mut last_draft, mut operation, mut by, mut has_written) = (None, None, None, false);
    for Record { time, event, .. } in records {
        let is_found = matches!(event, Event::Found { .. } | Event::Observed { .. });
        let is_second_write =
            matches!(event, Event::Write { .. }) && std::mem::replace(&mut has_written, true);
        if is_found || is_second_write {
            (operation, by) = (None, None);
        }
        let entry = |event, question: Option<QuestionContent>, answer| {
            let (id, title) = question.map(|question| (question.id, question.title)).unzip();
            HistoryEntry {
                time: time.clone(),
                event,
                id,
                title,
                answer,
                previous: None,
                source: None,
                message: None,
                by: by.clone(),
                operation: operation.clone(),
            }
        };
        let draft = last_draft.take();
        match event {
            Event::Write { action, changes } => pending = Some((action, changes)),
            Event::Saved { .. } => {
                let Some((action, changes)) = pending.take() else { continue };
                entries.extend(changes.into_iter().map(
                    |AnswerChange { question, answer, previous, source, .. }| {
                        let event = match action {
                            WriteKind::Answer if answer.is_none() => HistoryEvent::Cleared,
                            WriteKind::Answer | WriteKind::Receive => HistoryEvent::Answered,
                            WriteKind::Autofill => HistoryEvent::Autofilled,
                            WriteKind::Restore => HistoryEvent::Restored,
                            WriteKind::Undo => HistoryEvent::Undone,
                            WriteKind::Redo => HistoryEvent::Redone,
                        };
                        HistoryEntry {
                            previous,
                            source: Some(source),
                            ..entry(event, Some(question), answer)
                        }
                    },
                ));
            }
            Event::Failed { cause } => {
                let written = pending.take().into_iter().flat_map(|(_, changes)| changes);
                entries.extend(written.map(|c| (c.question, c.answer)).chain(draft).map(
                    |(question, answer)| HistoryEntry {
                        message: Some(cause.clone()),
                        ..entry(HistoryEvent::NotSaved, Some(question), answer)
                    },
                ));
            }
            Event::Found { question, answer, .. } | Event::Observed { question, answer } => entries
                .push(HistoryEntry {
                    source: Some(AnswerSource::File),
                    ..entry(HistoryEvent::Found, Some(question), Some(answer))
                }),
            Event::Dismissed { question, answer, .. } => {
                entries.push(entry(HistoryEvent::Dismissed, Some(question), answer))
            }
            Event::Waiting { question, on: message @ Some(_) } => {
                entries.push(HistoryEntry {
                    message,
                    ..entry(HistoryEvent::Waiting, Some(question), None)
                });
            }
            Event::Waived { message, .. } | Event::Noted { message } => {
                entries.push(HistoryEntry {
                    message: Some(message),
                    ..entry(HistoryEvent::Noted, None, None)
                });
            }
            Event::Offered { question, answer } => entries.push(HistoryEntry {
                source: Some(AnswerSource::Colleague),
                message: Some("Received, and not placed.".into()),
                ..entry(HistoryEvent::Noted, Some(question), Some(answer))
            }),
            Event::Passed { question, note } => entries.push(HistoryEntry {
                message: Some(format!("Not theirs to answer. {note}").trim_end().into()),
                ..entry(HistoryEvent::Noted, Some(question), None)
            }),
            Event::Confirmed { question, answer } => entries.push(HistoryEntry {
                source: Some(AnswerSource::Chosen),
                ..entry(HistoryEvent::Answered, Some(question), Some(answer))
            }),
            Event::Operation { id, by: author, .. } => {
                (operation, by, has_written) = (Some(id), author, false)
            }
            Event::Draft { question, answer } => last_draft = Some((question, answer)),
            _ => {}
        }
    }
    entries
}
