//! The changes that undo and redo make to a file.

use std::collections::{HashMap, HashSet};

use super::operation::{Entry, Step, Undoable};
use super::{AnswerChange, AnswerEdit, JournalState, WriteKind};
use crate::formats::ParsedFile;
use crate::model::{AnswerContent, AnswerSource, Document, QuestionContent};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Reversal {
    /// Null where the file stays as it is.
    pub file: Option<ParsedFile>,
    pub changes: Vec<AnswerChange>,
    /// The questions concerned.
    pub changed: Vec<QuestionContent>,
    /// What the operation did, if it was about something else, and can still be reversed.
    pub summary: Option<String>,
}

impl JournalState {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    fn next_to(&self, kind: WriteKind) -> Result<&Undoable> {
        let (stack, verb) =
            if kind == WriteKind::Undo { (&self.undo, "undo") } else { (&self.redo, "redo") };
        stack.last().ok_or_else(|| Error::Refused(format!("there is nothing to {verb}")))
    }

    /// How many saves of this file the next operation took.
    pub fn parts_of_next(&self, kind: WriteKind) -> usize {
        let stack = if kind == WriteKind::Undo { &self.undo } else { &self.redo };
        let is_same = |a: &Undoable, b: &Undoable| !a.id.is_empty() && a.id == b.id;
        stack.chunk_by(is_same).next_back().map_or(0, <[_]>::len)
    }

    /// The positions of the files, among these of one project, whose operation is next in line.
    pub fn next_in_line(states: &[&Self], kind: WriteKind) -> Vec<usize> {
        let acted = states.iter().map(|state| &state.last_acted).max();
        let tops = || {
            states
                .iter()
                .enumerate()
                .filter_map(|(at, state)| Some((at, state.next_to(kind).ok()?)))
        };
        // Within one millisecond, ids tell the order: they are undone from the last, and redone from the first.
        let is_undo = kind == WriteKind::Undo;
        let latest = tops().max_by(|(_, a), (_, b)| {
            a.time.cmp(&b.time).then(if is_undo { a.id.cmp(&b.id) } else { b.id.cmp(&a.id) })
        });
        let Some((first, next)) = latest.filter(|(_, next)| is_undo || Some(&next.time) >= acted)
        else {
            return Vec::new();
        };
        tops()
            .filter(|(at, top)| *at == first || (!top.id.is_empty() && top.id == next.id))
            .map(|(at, _)| at)
            .collect()
    }

    /// What taking back the last operation writes to answers, or making it again, and the questions
    /// concerned. Answers that have changed since are left alone.
    pub fn plan_undo(
        &self,
        action: WriteKind,
        document: &Document,
    ) -> Result<(Vec<AnswerEdit>, Vec<QuestionContent>)> {
        let (undoable, questions) = (self.next_to(action)?, document.by_key());
        let records = undoable.entries.iter().filter_map(|entry| {
            if let Entry::Answer(key, other) = entry { Some((key, other)) } else { None }
        });
        let records: HashMap<_, _> = records.collect();
        let change = |Step { key, before, after }: &Step| {
            let question = questions.get(key.as_str())?;
            let in_file = question.reply().as_ref().map(AnswerContent::unstyled);
            let is_untouched = [before, after]
                .iter()
                .any(|end| end.as_ref().map(AnswerContent::unstyled) == in_file);
            let source = records
                .get(key)
                .and_then(|kept| kept.as_ref())
                .map_or(AnswerSource::File, |kept| kept.source);
            let to = if action == WriteKind::Undo { before } else { after };
            is_untouched
                .then(|| (AnswerEdit::from_reply(question, to.as_ref(), source), question.asked()))
        };
        let (edits, mut changed): (Vec<_>, Vec<_>) =
            undoable.steps.iter().filter_map(change).unzip();
        for entry in undoable.entries.iter().filter(|_| undoable.steps.is_empty()) {
            changed.extend(match entry {
                Entry::Answer(key, other) => other
                    .as_ref()
                    .or(self.kept.get(key))
                    .or(self.offers.get(key))
                    .map(|kept| kept.question.clone()),
                Entry::Draft(key, other) => {
                    other.as_ref().or(self.drafts.get(key)).map(|(question, _)| question.clone())
                }
                Entry::Waiver(..)
                | Entry::Wait(..)
                | Entry::Settlement(..)
                | Entry::Reopening(..)
                | Entry::Archiving(_) => None,
            });
        }
        let mut named = HashSet::new();
        changed.retain(|question| named.insert(question.key.clone()));
        Ok((edits, changed))
    }

    /// The same with the very text that was there, as long as that still fits and says the same.
    pub fn reversal(&self, action: WriteKind, file: Option<&ParsedFile>) -> Result<Reversal> {
        let undoable = self.next_to(action)?;
        let (edits, changed) =
            self.plan_undo(action, file.map_or(&Document::default(), |file| &file.document))?;
        let exact = file
            .filter(|_| !undoable.edits.is_empty())
            .and_then(|file| file.with_text_edits(&undoable.edits, action == WriteKind::Undo));
        let is_possible = undoable.edits.is_empty() || exact.is_some();
        let summary =
            Some(undoable.summary.clone()).filter(|summary| is_possible && !summary.is_empty());
        let Some(file) = file.filter(|_| !undoable.steps.is_empty()) else {
            return Ok(Reversal { file: exact, changes: Vec::new(), changed, summary });
        };
        let (meant, changes) = file.with_edits(&edits)?;
        let replies = |file: &ParsedFile| {
            file.document
                .answerable()
                .map(|q| (q.key.clone(), q.reply()))
                .collect::<HashMap<_, _>>()
        };
        let exact = exact.filter(|exact| replies(exact) == replies(&meant));
        Ok(Reversal { file: exact.or(Some(meant)), changes, changed, summary })
    }
}
