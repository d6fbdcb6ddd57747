//! Undo is a new operation that says the earlier values again, and redo is the undo of that.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::word::{Ending, Rewritten};
use super::{About, Act, AnswerEdit, Deed, Given, Ledger, Operation, Said, Says, Subject, Word};
use crate::edit::TextEdit;
use crate::formats::ParsedFile;
use crate::model::{AnswerContent, AnswerSource, Document, QuestionContent};
use crate::{Error, Result};

const UNDO_STEPS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stacks {
    pub undo: Vec<Done>,
    pub redo: Vec<Done>,
    /// The order of the last new operation, after which no file of the project can redo.
    last_acted: u64,
}

/// An operation, with all that reversing it takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Done {
    id: String,
    order: u64,
    /// What it did, where that is not to change answers.
    summary: Option<String>,
    pub edits: Vec<TextEdit>,
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    pub subject: Subject,
    pub before: Option<Said>,
    pub in_file: Option<Rewritten>,
    /// The gist of an answer that counts as replaced only through this.
    pub overruled: Option<u64>,
    /// It said what held already.
    #[serde(skip)]
    pub is_idle: bool,
}

/// One for each subject of an operation.
#[derive(Default)]
pub(super) struct Changes {
    all: Vec<Change>,
    subjects: HashSet<Subject>,
}

impl Changes {
    pub fn add(&mut self, change: Change) {
        if !change.is_idle && self.subjects.insert(change.subject.clone()) {
            self.all.push(change);
        }
    }
}

impl Stacks {
    /// Returns the operation that this one reverses.
    pub fn add(&mut self, operation: Operation, changes: Changes) -> Option<Done> {
        let Operation { author, act, notes, edits, .. } = operation;
        let summary = notes.last().and_then(|note| note.message.lines().next()).map(Into::into);
        let done =
            Done { id: author.id, order: author.order, summary, edits, changes: changes.all };
        let (from, to, id) = match act {
            Act::Undo(id) => (&mut self.undo, &mut self.redo, id),
            Act::Redo(id) => (&mut self.redo, &mut self.undo, id),
            Act::Handover | Act::Found => return None,
            _ if done.changes.is_empty() && done.edits.is_empty() => return None,
            Act::Change | Act::Autofill | Act::Restore => {
                self.undo.drain(..(self.undo.len() + 1).saturating_sub(UNDO_STEPS));
                (self.last_acted, self.redo) = (done.order, Vec::new());
                self.undo.push(done);
                return None;
            }
        };
        let reversed = from.remove(from.iter().rposition(|earlier| earlier.id == id)?);
        to.push(Done { summary: done.summary.and(reversed.summary.clone()), ..done });
        Some(reversed)
    }
}

#[derive(Debug)]
pub struct Reversal {
    /// Null where the file stays as it is.
    pub file: Option<ParsedFile>,
    pub act: Act,
    pub deeds: Vec<Deed>,
    /// The questions concerned.
    pub changed: Vec<QuestionContent>,
    /// What the operation did, if it was about something else, and can still be reversed.
    pub summary: Option<String>,
}

impl Ledger {
    pub(super) fn next(&self, is_redo: bool) -> Option<&Done> {
        if is_redo { &self.stacks.redo } else { &self.stacks.undo }.last()
    }

    /// The order of the operation that an undo or a redo would reverse.
    pub fn order_to_reverse(&self, is_redo: bool) -> Option<u64> {
        self.next(is_redo).map(|done| done.order)
    }

    /// The positions of the files, among these of one project, whose operation is next in line.
    pub fn next_in_line(ledgers: &[Self], is_redo: bool) -> Vec<usize> {
        let acted = ledgers.iter().map(|ledger| ledger.stacks.last_acted).max();
        let latest =
            ledgers.iter().filter_map(|ledger| ledger.next(is_redo)).max_by_key(|done| done.order);
        let id = latest.filter(|next| !is_redo || Some(next.order) >= acted).map(|next| &next.id);
        let is_next =
            |&at: &usize| ledgers[at].next(is_redo).is_some_and(|own| Some(&own.id) == id);
        (0..ledgers.len()).filter(is_next).collect()
    }

    /// Takes back the last operation, or the last undo. It writes the very text that was there,
    /// as long as that still fits and says the same. Answers that have changed since are left alone.
    pub fn reversal(&self, is_redo: bool, file: Option<&ParsedFile>) -> Result<Reversal> {
        let (verb, past) = if is_redo { ("redo", "Redid") } else { ("undo", "Undid") };
        let done = self
            .next(is_redo)
            .ok_or_else(|| Error::Refused(format!("there is nothing to {verb}")))?;
        let edits = file.map_or_else(Vec::new, |file| done.answer_edits(&file.document));
        let exact =
            file.filter(|_| !done.edits.is_empty()).and_then(|file| file.before_edits(&done.edits));
        let summary = done.summary.clone().filter(|_| done.edits.is_empty() || exact.is_some());

        let writes_answers = done.changes.iter().any(|change| change.in_file.is_some());
        let (file, written) = match file.filter(|_| writes_answers) {
            Some(file) => {
                let (meant, written) = file.with_edits(&edits)?;
                let says_the_same = |exact: &ParsedFile| replies(exact) == replies(&meant);
                (exact.filter(says_the_same).or(Some(meant)), written)
            }
            None => (exact, Vec::new()),
        };
        let (act, mut deeds) = self.reversing(done, is_redo, &written);
        let question_of = |deed: &Deed| match deed {
            Deed::Say(word) => Some(word.says.given()?.question.clone()),
            _ => None,
        };
        let changed = if writes_answers {
            written.into_iter().map(|change| change.question).collect()
        } else {
            deeds.iter().filter_map(question_of).collect()
        };
        deeds.extend(summary.iter().map(|summary| Deed::note(format!("{past}: {summary}"))));
        Ok(Reversal { file, act, deeds, changed, summary })
    }

    /// Says again what held before `done`. Of its answers in the file, only those that are `written` back.
    pub(super) fn reversing(
        &self,
        done: &Done,
        is_redo: bool,
        written: &[super::AnswerChange],
    ) -> (Act, Vec<Deed>) {
        let written: HashMap<_, _> =
            written.iter().map(|change| (&change.question.key, change)).collect();
        let word = |change: &Change| {
            let Subject { about, name } = &change.subject;
            let written = match change.in_file {
                Some(_) => Some(*written.get(name)?),
                None => None,
            };
            let now = self.said(*about, name).map(|said| said.says.clone()).or_else(|| {
                Some(Says::Answer(Given::new(written?.question.clone(), None, AnswerSource::File)))
            });
            let mut word = match &change.before {
                Some(before) => Word::again(before),
                None => Word::ending(now?, Ending::Lapsed),
            };
            if let (Says::Answer(given), Some(change)) = (&mut word.says, written) {
                given.question.id.clone_from(&change.question.id);
            }
            let in_file = written.map(|change| Rewritten {
                from: change.previous.clone(),
                to: change.answer.clone(),
            });
            Some(Deed::Say(Word { in_file, ..word }))
        };
        let act = if is_redo { Act::Redo(done.id.clone()) } else { Act::Undo(done.id.clone()) };
        (act, done.changes.iter().filter_map(word).collect())
    }

    /// An answer in the file that an operation overruled is in dispute again once that is undone.
    pub(super) fn forget_overruled(&mut self, reversed: &Done) {
        for change in reversed.changes.iter().filter(|change| change.subject.about == About::Answer)
        {
            let replaced = self.replaced.get_mut(&change.subject.name);
            replaced.zip(change.overruled).into_iter().for_each(|(all, gist)| all.forget(gist));
        }
    }
}

impl Done {
    fn answer_edits(&self, document: &Document) -> Vec<AnswerEdit> {
        let questions = document.by_key();
        let edit = |change: &Change| {
            let Rewritten { from, to } = change.in_file.as_ref()?;
            let question = questions.get(change.subject.name.as_str())?;
            let source = change.before.as_ref().and_then(Said::kept).map(|kept| kept.source);
            (question.holds(from.as_ref()) || question.holds(to.as_ref())).then(|| {
                AnswerEdit::from_reply(
                    question,
                    from.as_ref(),
                    source.unwrap_or(AnswerSource::File),
                )
            })
        };
        self.changes.iter().filter_map(edit).collect()
    }
}

fn replies(file: &ParsedFile) -> HashMap<&String, Option<AnswerContent>> {
    file.document.answerable().map(|question| (&question.key, question.reply())).collect()
}
