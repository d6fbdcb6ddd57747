//! Gathers version 1 records that follow each other into whole operations.

use super::Import;
use super::record::{Event, WriteKind};
use crate::edit::TextEdit;
use crate::journal::{Act, AnswerChange, Author, Deed, Record, Via};
use crate::model::{AnswerContent, AnswerSource, QuestionContent};

#[derive(Default)]
pub(super) struct Open {
    /// Null where no record names it, as in all of 8e4e40d's.
    id: Option<String>,
    pub by: Option<String>,
    time: String,
    edits: Vec<TextEdit>,
    write: Option<(WriteKind, Vec<AnswerChange>)>,
    /// The file's digest, or why it was not written.
    outcome: Option<Result<String, String>>,
    pub act: Act,
    pub deeds: Vec<Deed>,
}

fn is_word(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Adopted { .. }
            | Confirmed { .. }
            | Waiting { .. }
            | HandedOff(_)
            | Offered { .. }
            | Passed { .. }
            | Heard { .. }
            | Settled { .. }
            | Reopened { .. }
            | Waived { .. }
            | Noted { .. }
            | Archived { .. }
            | Sent { .. }
            | TakenBack
    )
}

impl Import<'_> {
    /// Gives the event back if it belongs to no operation. `draft` is the record before it, if that was one.
    pub(super) fn join_operation(
        &mut self,
        event: Event,
        time: &str,
        draft: Option<(QuestionContent, Option<AnswerContent>)>,
    ) -> Option<Event> {
        let open = self.open.as_ref();
        let is_named = open.is_some_and(|open| open.id.is_some());
        let has_written = open.is_some_and(|open| open.write.is_some());
        let starts_anew = match &event {
            Event::Operation { .. } => true,
            Event::Found { .. } => open.is_none_or(|open| open.act != Act::Found),
            Event::Write { .. } => !is_named || has_written,
            Event::Dismissed { .. } => {
                !is_named && (has_written || open.is_some_and(|open| open.act == Act::Found))
            }
            Event::Saved { .. } | Event::Failed { .. } | Event::Topic(_) => false,
            event if is_word(event) => !is_named,
            _ => return Some(event),
        };
        if starts_anew {
            self.close_operation();
        }
        let mut open =
            self.open.take().unwrap_or_else(|| Open { time: time.into(), ..Open::default() });
        match event {
            Event::Operation { id, by, edits } => {
                (open.id, open.by, open.edits) = (Some(id), by, edits)
            }
            Event::Write { action, changes } => open.write = Some((action, changes)),
            // The outcome of a write that was cut off is found at a later look.
            Event::Saved { .. } | Event::Failed { .. }
                if !is_named && !has_written && draft.is_none() =>
            {
                self.time = time.into();
                if let Some(operation) =
                    self.ledger.pending.last().map(|(pending, _)| pending.author.id.clone())
                {
                    self.add(match event {
                        Event::Failed { cause } => Record::Failed { operation, cause },
                        _ => Record::Saved { operation },
                    });
                }
            }
            Event::Saved { digest } => open.outcome = Some(Ok(digest)),
            Event::Failed { cause } => {
                let unsaved = draft.map(|(question, answer)| {
                    let source = AnswerSource::Chosen;
                    vec![AnswerChange {
                        question,
                        answer,
                        previous: None,
                        source,
                        moved_from: None,
                    }]
                });
                open.write = open.write.or(unsaved.map(|changes| (WriteKind::Answer, changes)));
                open.outcome = Some(Err(cause));
            }
            event => self.add_words(event, &mut open),
        }
        self.open = Some(open);
        None
    }

    pub(super) fn close_operation(&mut self) {
        let Some(Open { id, by, time, edits, write, outcome, mut act, mut deeds }) =
            self.open.take()
        else {
            return;
        };
        let writes = (write.is_some() || outcome.is_some() || !edits.is_empty())
            .then(|| outcome.clone().and_then(Result::ok).unwrap_or_default());
        let mut via = None;
        if let Some((kind, changes)) = write {
            let is_redo = kind == WriteKind::Redo;
            let reversed = self.ledger.next(is_redo).filter(|_| is_redo || kind == WriteKind::Undo);
            let written;
            (act, written) = match (kind, reversed) {
                (_, Some(done)) => self.ledger.reversing(done, is_redo, &changes),
                (WriteKind::Autofill, _) => {
                    (Act::Autofill, changes.into_iter().map(Deed::Change).collect())
                }
                (WriteKind::Restore, _) => {
                    (Act::Restore, changes.into_iter().map(Deed::Change).collect())
                }
                _ => (Act::Change, changes.into_iter().map(Deed::Change).collect()),
            };
            deeds.splice(..0, written);
            via = (kind == WriteKind::Receive).then_some(Via::Reply);
        }
        if deeds.is_empty() && writes.is_none() {
            return;
        }
        let author = Author { via, by, ..self.author(id, &time) };
        let id = author.id.clone();
        let (operation, _) = self.ledger.operation(author, act, deeds);
        self.time = time;
        self.add(Record::Said(crate::journal::Operation { writes, edits, ..operation }));
        match outcome {
            Some(Ok(_)) => self.add(Record::Saved { operation: id }),
            Some(Err(cause)) => self.add(Record::Failed { operation: id, cause }),
            None => {}
        }
    }

    /// An id then began with the clock's nanoseconds, and was shared by the saves of one operation.
    fn author(&self, id: Option<String>, time: &str) -> Author {
        let id = id.filter(|id| !id.is_empty());
        let nanoseconds =
            id.as_ref().and_then(|id| u64::from_str_radix(id.split('-').next()?, 16).ok());
        let is_repeated = |id: &String| {
            let mut earlier = self.entries.iter().rev().filter_map(|entry| match &entry.record {
                Record::Said(operation) if operation.act != Act::Found => {
                    Some(&operation.author.id)
                }
                _ => None,
            });
            earlier.next().is_some_and(|last| last.starts_with(id))
        };
        let position = self.entries.len();
        let id = match id {
            Some(id) if is_repeated(&id) => format!("{id}+{position}"),
            Some(id) => id,
            None => format!("{}+{position}", self.digest),
        };
        // Those with no id are older than any with one, and their times sort as numbers.
        let digits = || time.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok();
        let order =
            nanoseconds.map(|time| time / 1000).or_else(|| digits().map(|time: u64| time / 1000));
        Author { id, order: order.unwrap_or_default(), by: None, via: None }
    }
}
