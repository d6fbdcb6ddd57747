//! The state that a journal's records add up to.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::undo::{Dismissed, Step, Undoable};
use super::{Anchor, AnswerChange, Event, Record, WriteKind};
use crate::model::{AnswerContent, AnswerSource, QuestionContent, Settlement};

const UNDO_STEPS: usize = 100;
const REPLACED_ANSWERS: usize = 256;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JournalState {
    pub(crate) kept: HashMap<String, RecordedAnswer>,
    pub(crate) drafts: HashMap<String, (QuestionContent, AnswerContent)>,
    pub(crate) waiting: HashMap<String, String>,
    /// A write that was announced, with no word on how it ended.
    pub(super) pending: Option<(WriteKind, Vec<AnswerChange>)>,
    /// Each with the time when it was put there, which orders the files of a project.
    pub(super) undo: Vec<(String, Undoable)>,
    pub(super) redo: Vec<(String, Undoable)>,
    time: String,
    /// The last record was a dismissal. Those that follow each other are undone together.
    is_dismissing: bool,
    /// By a decision's subject: the words that it was settled with, and those still being typed.
    pub(crate) settled: HashMap<String, Settlement>,
    pub(crate) settling: HashMap<String, Settlement>,
    pub(crate) seen: Option<HashMap<String, String>>,
    pub(crate) evaluation: Option<(String, BTreeMap<String, Anchor>)>,
    pub(crate) decisions: HashMap<String, Vec<Anchor>>,
    pub(crate) waived: HashSet<String>,
    /// By key, the fingerprint of the answer that was adopted last.
    adopted: HashMap<String, String>,
    /// The questions that the file asked last, and how many such lists there were.
    pub(super) listed: Option<(BTreeMap<String, String>, u64)>,
    /// The keys from the first release's reader that today's has not met in the file.
    pub(super) early_keys: HashSet<String>,
    last_saved: Option<String>,
    sequence: u64,
}

/// The answer on record for one question. It is null once the person has cleared it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedAnswer {
    pub question: QuestionContent,
    pub answer: Option<AnswerContent>,
    pub source: AnswerSource,
    /// Fingerprints of earlier answers. One of them in the file means a stale rewrite.
    pub replaced: Vec<String>,
    pub sequence: u64,
}

pub(super) fn set<T>(map: &mut HashMap<String, T>, key: String, value: Option<T>) {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}

impl JournalState {
    pub fn apply_record(&mut self, record: Record) {
        self.time = record.time;
        self.apply(record.event);
    }

    pub fn apply(&mut self, event: Event) {
        let was_dismissing = std::mem::replace(&mut self.is_dismissing, false);
        match event {
            Event::Write { action, changes } => {
                for change in changes.iter().filter(|_| action == WriteKind::Answer) {
                    self.set_draft(&change.question, change.answer.clone());
                }
                self.pending = Some((action, changes));
            }
            Event::Saved { digest } => {
                self.last_saved = Some(digest);
                if let Some((action, changes)) = self.pending.take() {
                    self.commit(action, changes);
                }
            }
            Event::Failed { .. } => self.pending = None,
            Event::Found { question, answer, reworded_from } => {
                let earlier = reworded_from.and_then(|key| self.kept.remove(&key));
                let source = earlier.as_ref().map_or(AnswerSource::File, |kept| kept.source);
                self.kept.extend(earlier.map(|kept| (question.key.clone(), kept)));
                self.keep(question, Some(answer), source, None);
            }
            Event::Adopted { question, answer, source } => {
                self.adopted
                    .insert(question.key.clone(), AnswerContent::fingerprint(Some(&answer)));
                self.keep(question, Some(answer), source, None);
            }
            Event::Draft { question, answer } => self.set_draft(&question, answer),
            Event::Dismissed { question, is_draft, .. } => {
                let Some(dismissed) = self.take(&question.key, is_draft) else { return };
                match self.undo.last_mut().filter(|_| was_dismissing) {
                    Some((_, Undoable::Dismissal(others))) => others.push(dismissed),
                    _ => self.push_undoable(Undoable::Dismissal(vec![dismissed])),
                }
                self.is_dismissing = true;
            }
            Event::Waiting { question, on } => set(&mut self.waiting, question.key, on),
            Event::Settling { subject, settlement } => set(&mut self.settling, subject, settlement),
            Event::Settled { subject, settlement } => {
                if settlement.is_some() {
                    self.settling.remove(&subject);
                }
                set(&mut self.settled, subject, settlement);
            }
            Event::Evaluated { stamp, anchors } => self.evaluation = Some((stamp, anchors)),
            Event::Decided { anchors } => self.decisions.extend(anchors),
            Event::Waived { subject, .. } => drop(self.waived.insert(subject)),
            Event::Seen { questions } => self.seen.get_or_insert_default().extend(questions),
            Event::Listed { questions } => self.list(questions),
            Event::Reread { from, question, answer } => {
                self.apply_rereading(&from, question, answer)
            }
            Event::Closed => *self = Self::default(),
            Event::Started { .. } | Event::Noted { .. } => {}
        }
    }

    /// Records for the person's answers in `other` that are new to this state. Each is taken once,
    /// and none replaces an answer that the person gave here.
    pub fn adoptions(&self, other: &Self) -> Vec<Event> {
        let mut theirs: Vec<&RecordedAnswer> =
            other.kept.values().filter(|kept| kept.source != AnswerSource::File).collect();
        theirs.sort_by_key(|kept| kept.sequence);
        let adoption = |RecordedAnswer { question, answer, source, .. }: &RecordedAnswer| {
            let last = self.adopted.get(&question.key);
            let is_answered_here = self.kept.get(&question.key).is_some_and(|own| {
                own.source != AnswerSource::File
                    && last != Some(&AnswerContent::fingerprint(own.answer.as_ref()))
            });
            let is_new =
                !is_answered_here && last != Some(&AnswerContent::fingerprint(answer.as_ref()));
            Some(Event::Adopted {
                question: question.clone(),
                answer: answer.clone().filter(|_| is_new)?,
                source: *source,
            })
        };
        theirs.into_iter().filter_map(adoption).collect()
    }

    /// Whether Clarify itself wrote the bytes with this digest last.
    pub fn wrote(&self, digest: &str) -> bool {
        self.last_saved.as_deref() == Some(digest)
    }

    pub fn has_saved(&self) -> bool {
        self.last_saved.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    fn set_draft(&mut self, question: &QuestionContent, answer: Option<AnswerContent>) {
        set(
            &mut self.drafts,
            question.key.clone(),
            answer.map(|answer| (question.clone(), answer)),
        );
    }

    fn take(&mut self, key: &str, is_draft: bool) -> Option<Dismissed> {
        if is_draft {
            self.drafts.remove(key).map(|(question, draft)| Dismissed::Draft(question, draft))
        } else {
            self.kept.remove(key).map(Dismissed::Answer)
        }
    }

    fn push_undoable(&mut self, undoable: Undoable) {
        self.undo.drain(..(self.undo.len() + 1).saturating_sub(UNDO_STEPS));
        self.undo.push((self.time.clone(), undoable));
        self.redo.clear();
    }

    fn commit(&mut self, action: WriteKind, changes: Vec<AnswerChange>) {
        let mut steps = Vec::new();
        for AnswerChange { question, answer, previous, source, moved_from } in changes {
            let key = question.key.clone();
            // A newer draft stays: it was typed after this write was cut off.
            if self.drafts.get(&key).map(|(_, draft)| draft) == answer.as_ref() {
                self.drafts.remove(&key);
            }
            if let Some(from) = moved_from
                && self.kept.remove(&from).is_none_or(|kept| kept.answer.is_none())
            {
                self.drafts.remove(&from);
            }
            let kept = self.kept.get(&key).map(|kept| (kept.answer.clone(), kept.source));
            let before = kept.unwrap_or_else(|| (previous.clone(), AnswerSource::File));
            self.keep(question, answer.clone(), source, previous);
            let after = (answer, source);
            steps.extend(
                (before != after && (before.0.is_some() || after.0.is_some())).then_some(Step {
                    key,
                    before,
                    after,
                }),
            );
        }
        match action {
            WriteKind::Answer | WriteKind::Autofill if !steps.is_empty() => {
                self.push_undoable(Undoable::Answers(steps))
            }
            WriteKind::Undo => {
                let undone = self.undo.pop().map(|(_, undone)| undone);
                for dismissed in undone.iter().flat_map(Undoable::dismissed).cloned() {
                    match dismissed {
                        Dismissed::Answer(kept) => {
                            set(&mut self.kept, kept.question.key.clone(), Some(kept))
                        }
                        Dismissed::Draft(question, draft) => self.set_draft(&question, Some(draft)),
                    }
                }
                self.redo.extend(undone.map(|undone| (self.time.clone(), undone)));
            }
            WriteKind::Redo => {
                let redone = self.redo.pop().map(|(_, redone)| redone);
                for dismissed in redone.iter().flat_map(Undoable::dismissed) {
                    self.take(&dismissed.question().key, matches!(dismissed, Dismissed::Draft(..)));
                }
                self.undo.extend(redone.map(|redone| (self.time.clone(), redone)));
            }
            WriteKind::Restore => self.redo.retain(|(_, undone)| undone.dismissed().is_empty()),
            WriteKind::Answer | WriteKind::Autofill => {}
        }
    }

    fn keep(
        &mut self,
        question: QuestionContent,
        answer: Option<AnswerContent>,
        source: AnswerSource,
        overwritten: Option<AnswerContent>,
    ) {
        let (mut replaced, earlier) = match self.kept.remove(&question.key) {
            Some(kept) => (kept.replaced, kept.answer),
            None => (Vec::new(), None),
        };
        for old in [earlier, overwritten].into_iter().flatten() {
            let old = AnswerContent::fingerprint(Some(&old));
            replaced.retain(|known| *known != old);
            replaced.push(old);
        }
        replaced.drain(..replaced.len().saturating_sub(REPLACED_ANSWERS));
        if answer.is_some() {
            self.waiting.remove(&question.key);
        }
        self.sequence += 1;
        let sequence = self.sequence;
        self.kept.insert(
            question.key.clone(),
            RecordedAnswer { question, answer, source, replaced, sequence },
        );
    }
}
