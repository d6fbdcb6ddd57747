//! Groups records into the things that a person did, each with all that undoing it takes.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::colleagues::Wait;
use super::state::{RecordedAnswer, set};
use super::{AnswerChange, Event, JournalState, WriteKind};
use crate::edit::TextEdit;
use crate::model::{AnswerContent, AnswerSource, QuestionContent, Settlement};

const UNDO_STEPS: usize = 100;

/// The one whose records are being applied.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Operation {
    /// Null for the first release's records, which name no operation. It could undo only answers,
    /// autofill and dismissed answers, and its records of undoing count on that.
    id: Option<String>,
    pub by: Option<String>,
    edits: Vec<TextEdit>,
    has_written: bool,
    /// It is the last that can be undone.
    is_stacked: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Undoable {
    pub id: String,
    /// When it came onto its stack, which orders the files of a project.
    pub time: String,
    /// What it did, where that is not to change answers.
    pub summary: String,
    pub steps: Vec<Step>,
    pub edits: Vec<TextEdit>,
    /// What the state held on the other side of it.
    pub entries: Vec<Entry>,
}

/// What the file held for one question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub key: String,
    pub before: Option<AnswerContent>,
    pub after: Option<AnswerContent>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Entry {
    Answer(String, Option<RecordedAnswer>),
    Draft(String, Option<(QuestionContent, AnswerContent)>),
    Waiver(String, bool),
    Wait(String, Option<Wait>),
    Settlement(String, Option<Settlement>),
    Reopening(String, Option<String>),
    Archiving(Option<(BTreeSet<String>, String)>),
}

impl JournalState {
    /// Starts or ends the operation that this record belongs to.
    pub(super) fn follow_operation(&mut self, event: &Event) {
        let is_named = self.operation.as_ref().is_some_and(|operation| operation.id.is_some());
        let has_written = self.operation.as_ref().is_some_and(|operation| operation.has_written);
        self.operation = match (event, self.operation.take()) {
            (Event::Operation { id, by, edits }, _) => Some(Operation {
                id: Some(id.clone()),
                by: by.clone(),
                edits: edits.clone(),
                ..Operation::default()
            }),
            (Event::Write { .. }, current) => Some(Operation {
                has_written: true,
                ..current.filter(|_| is_named && !has_written).unwrap_or_default()
            }),
            (Event::Dismissed { .. }, current) => {
                Some(current.filter(|_| is_named || !has_written).unwrap_or_default())
            }
            (Event::Saved { .. }, current) => current,
            (
                Event::Confirmed { .. }
                | Event::Adopted { .. }
                | Event::Waived { .. }
                | Event::Noted { .. }
                | Event::Settled { .. }
                | Event::Reopened { .. }
                | Event::Archived { .. }
                | Event::Offered { .. }
                | Event::Passed { .. }
                | Event::Heard { .. },
                current,
            ) => current.filter(|_| is_named),
            _ => None,
        };
    }

    /// The operation's place on the stack, which it gets with its first effect.
    fn undoable(&mut self) -> Option<&mut Undoable> {
        let operation = self.operation.as_mut()?;
        if !std::mem::replace(&mut operation.is_stacked, true) {
            let (id, edits) =
                (operation.id.clone().unwrap_or_default(), std::mem::take(&mut operation.edits));
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(UNDO_STEPS));
            self.undo.push(Undoable { id, time: self.time.clone(), edits, ..Undoable::default() });
            self.redo.clear();
            self.last_acted.clone_from(&self.time);
        }
        self.undo.last_mut()
    }

    pub(super) fn remember(&mut self, entry: Entry) {
        self.undoable().into_iter().for_each(|undoable| undoable.entries.push(entry.clone()));
    }

    pub(super) fn describe(&mut self, message: &str) {
        let is_stacked = self.operation.as_ref().is_some_and(|operation| operation.is_stacked);
        if let Some(undoable) = self.undo.last_mut().filter(|_| is_stacked) {
            undoable.summary = message.lines().next().unwrap_or_default().into();
        }
    }

    /// The write that was announced is in the file.
    pub(super) fn commit(&mut self) {
        let is_named = self.operation.as_ref().is_some_and(|operation| operation.id.is_some());
        match self.pending.take() {
            Some((action @ (WriteKind::Undo | WriteKind::Redo), changes)) => {
                self.reverse(action, &changes)
            }
            Some((action, changes)) => {
                if action == WriteKind::Restore && !is_named {
                    self.redo.retain(|undone| !undone.steps.is_empty());
                    self.operation = None;
                }
                changes.into_iter().for_each(|change| self.change(action, change, is_named));
            }
            None if self
                .operation
                .as_ref()
                .is_some_and(|operation| !operation.edits.is_empty()) =>
            {
                self.undoable();
            }
            None => {}
        }
    }

    fn change(&mut self, action: WriteKind, change: AnswerChange, is_named: bool) {
        let AnswerChange { question, answer, previous, source, moved_from } = change;
        let key = question.key.clone();
        // A newer draft stays: it was typed after this write was cut off.
        if self.drafts.get(&key).map(|(_, draft)| draft) == answer.as_ref() {
            self.drafts.remove(&key);
        }
        let (before, wait) = (self.kept.get(&key).cloned(), self.waiting.get(&key).cloned());
        let mut original = before.clone();
        if let Some(from) = moved_from {
            original = self.answers_under(&from).remove(&from);
            self.remember(Entry::Answer(from.clone(), original.clone()));
            if original.take_if(|kept| kept.answer.is_none()).is_some() || original.is_none() {
                let draft = self.drafts.remove(&from);
                self.remember(Entry::Draft(from, draft));
            }
        }
        let kept = self.keep(question, answer.clone(), source);
        previous.iter().for_each(|old| kept.replaces(old));
        // An answer that is put back is still the word of whoever gave it.
        if let Some(original) = original.filter(|_| action == WriteKind::Restore) {
            (kept.by, kept.time, kept.sequence) = (original.by, original.time, original.sequence);
        }
        let said = before
            .as_ref()
            .map_or((&previous, AnswerSource::File), |kept| (&kept.answer, kept.source));
        let is_new = said != (&answer, source) && (said.0.is_some() || answer.is_some());
        if is_new || (is_named && previous != answer) {
            self.remember(Entry::Answer(key.clone(), before.map(RecordedAnswer::shortened)));
            if wait.is_some() && answer.is_some() {
                self.remember(Entry::Wait(key.clone(), wait));
            }
            self.undoable().into_iter().for_each(|undoable| {
                undoable.steps.push(Step {
                    key: key.clone(),
                    before: previous.clone(),
                    after: answer.clone(),
                })
            });
        }
    }

    /// Exchanges what the state holds with what the operation remembers, which serves both ways.
    fn reverse(&mut self, action: WriteKind, changes: &[AnswerChange]) {
        let is_undo = action == WriteKind::Undo;
        let Some(mut undoable) = if is_undo { &mut self.undo } else { &mut self.redo }.pop() else {
            return;
        };
        let written: HashSet<&String> = changes.iter().map(|change| &change.question.key).collect();
        let left_alone: HashSet<&String> = undoable
            .steps
            .iter()
            .map(|step| &step.key)
            .filter(|key| !written.contains(key))
            .collect();
        undoable.entries.reverse();
        for entry in &mut undoable.entries {
            match entry {
                Entry::Answer(key, _) if left_alone.contains(key) => {}
                Entry::Answer(key, other) => {
                    if let Some((other, kept)) = other.as_mut().zip(self.kept.get(key)) {
                        other.lengthen(kept);
                        let taken_back = kept.answer.iter().filter(|_| written.contains(key));
                        taken_back.for_each(|answer| other.replaces(answer));
                    }
                    *other = set(self.answers_under(key), key.clone(), other.take());
                }
                Entry::Wait(key, other) => {
                    *other = set(&mut self.waiting, key.clone(), other.take())
                }
                Entry::Draft(key, other) => {
                    *other = set(&mut self.drafts, key.clone(), other.take())
                }
                Entry::Settlement(subject, other) => {
                    *other = set(&mut self.settled, subject.clone(), other.take())
                }
                Entry::Reopening(key, other) => {
                    *other = set(&mut self.reopened, key.clone(), other.take())
                }
                Entry::Archiving(other) => std::mem::swap(&mut self.archived, other),
                Entry::Waiver(subject, other) => {
                    *other = if *other {
                        !self.waived.insert(subject.clone())
                    } else {
                        self.waived.remove(subject)
                    }
                }
            }
        }
        undoable.time.clone_from(&self.time);
        if is_undo { &mut self.redo } else { &mut self.undo }.push(undoable);
    }
}

impl Undoable {
    /// Follows a question to its new key, and its answer from `old` to its new wording.
    pub fn reword(
        &mut self,
        from: &str,
        question: &QuestionContent,
        old: &Option<AnswerContent>,
        new: &Option<AnswerContent>,
    ) {
        let reword = |answer: &mut Option<AnswerContent>| {
            if answer == old {
                answer.clone_from(new);
            }
        };
        for step in self.steps.iter_mut().filter(|step| step.key == from) {
            step.key.clone_from(&question.key);
            [&mut step.before, &mut step.after].into_iter().for_each(reword);
        }
        for entry in &mut self.entries {
            if let Entry::Answer(key, kept) = entry
                && key == from
            {
                key.clone_from(&question.key);
                kept.iter_mut().for_each(|kept| kept.question.clone_from(question));
            }
        }
        self.edits
            .iter_mut()
            .flat_map(|edit| &mut edit.within)
            .filter(|key| *key == from)
            .for_each(|key| key.clone_from(&question.key));
    }
}
