//! The state that a journal's records add up to.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::colleagues::{Handoff, Wait};
use super::operation::{Entry, Operation, Undoable};
use super::sending::Sending;
use super::{Anchor, AnswerChange, Event, Record, WriteKind};
use crate::model::{AnswerContent, AnswerSource, Arrival, QuestionContent, Settlement, Topic};

const REPLACED_ANSWERS: usize = 256;
const RETIRED_ANSWERS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct JournalState {
    pub(crate) kept: HashMap<String, RecordedAnswer>,
    /// By key, the answers that hold on other lines of git's history.
    pub(super) shelved: HashMap<String, Vec<RecordedAnswer>>,
    /// The latest that were dismissed, or whose work is complete. They are only offered again.
    pub(crate) retired: Vec<RecordedAnswer>,
    pub(crate) drafts: HashMap<String, (QuestionContent, AnswerContent)>,
    pub(crate) waiting: HashMap<String, Wait>,
    /// The latest last.
    pub(crate) handoffs: Vec<Handoff>,
    pub(super) offers: HashMap<String, RecordedAnswer>,
    /// A write that was announced, with no word on how it ended.
    pub(super) pending: Option<(WriteKind, Vec<AnswerChange>)>,
    pub(super) operation: Option<Operation>,
    pub(super) undo: Vec<Undoable>,
    pub(super) redo: Vec<Undoable>,
    /// When the person last did something new, after which no file of the project can redo.
    pub(super) last_acted: String,
    pub(crate) time: String,
    /// By a decision's subject: the words that it was settled with, and those still being typed.
    pub(crate) settled: HashMap<String, Settlement>,
    pub(crate) settling: HashMap<String, Settlement>,
    pub(crate) topics: BTreeMap<String, Topic>,
    /// By a decision's key, why it was opened again.
    pub(crate) reopened: HashMap<String, String>,
    pub(crate) sending: Sending,
    pub(crate) arrival: Arrival,
    /// What the file asked when it was put away, and why it was.
    pub(super) archived: Option<(BTreeSet<String>, String)>,
    pub(crate) seen: Option<HashMap<String, String>>,
    pub(crate) evaluation: Option<(String, BTreeMap<String, Anchor>)>,
    pub(crate) decisions: HashMap<String, Vec<Anchor>>,
    pub(crate) waived: HashSet<String>,
    /// By key, the fingerprint of the answer that was adopted last.
    pub(crate) adopted: HashMap<String, String>,
    /// The questions that the file asked last, and how many such lists there were.
    pub(super) listed: Option<(BTreeMap<String, String>, u64)>,
    /// The keys from the first release's reader that today's has not met in the file.
    pub(super) early_keys: HashSet<String>,
    pub(super) checkout: Option<String>,
    pub(super) moved_to: Option<String>,
    pub(super) last_saved: Option<String>,
    sequence: u64,
}

/// The answer on record for one question. It is null once the person has cleared it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedAnswer {
    pub question: QuestionContent,
    pub answer: Option<AnswerContent>,
    pub source: AnswerSource,
    pub by: Option<String>,
    pub time: String,
    /// It was filled in outside Clarify after the question was seen open.
    pub is_unconfirmed: bool,
    /// The person dismissed it.
    pub is_given_up: bool,
    /// Fingerprints of earlier answers, oldest first. One of them in the file means a stale rewrite.
    pub replaced: Vec<u64>,
    /// The fingerprint of the last answer in the file that disagreed with it.
    pub rival: Option<String>,
    pub sequence: u64,
}

impl RecordedAnswer {
    pub(super) fn replaces(&mut self, old: &AnswerContent) {
        let old = old.unstyled();
        if !self.replaced.contains(&old) {
            self.replaced.push(old);
            self.replaced.drain(..self.replaced.len().saturating_sub(REPLACED_ANSWERS));
        }
    }

    /// With only the last of its replaced answers, since the record that follows it starts with them all.
    pub(super) fn shortened(mut self) -> Self {
        self.replaced = self.replaced.pop().into_iter().collect();
        self
    }

    /// Takes what `shortened` left out from the record that followed it.
    pub(super) fn lengthen(&mut self, later: &Self) {
        let own = later.replaced.iter().position(|known| Some(known) == self.replaced.first());
        self.replaced.splice(..0, later.replaced[..own.unwrap_or(0)].iter().copied());
    }
}

/// Returns what the key had.
pub(super) fn set<T>(map: &mut HashMap<String, T>, key: String, value: Option<T>) -> Option<T> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}

impl JournalState {
    pub fn apply_record(&mut self, record: Record) {
        self.time = record.time;
        self.apply(record.event);
    }

    pub fn apply(&mut self, event: Event) {
        self.follow_operation(&event);
        match event {
            Event::Write { action, changes } => {
                for change in changes.iter().filter(|_| action == WriteKind::Answer) {
                    self.set_draft(&change.question, change.answer.clone());
                }
                self.pending = Some((action, changes));
            }
            Event::Saved { digest } => {
                self.last_saved = Some(digest);
                self.commit();
            }
            Event::Failed { .. } => self.pending = None,
            Event::Found { question, answer, reworded_from } => {
                self.find(question, answer, reworded_from)
            }
            Event::Observed { question, answer } => {
                self.kept.entry(question.key).and_modify(|kept| {
                    kept.rival = Some(AnswerContent::fingerprint(Some(&answer)))
                });
            }
            Event::Confirmed { question, answer } => {
                self.remember(Entry::Answer(
                    question.key.clone(),
                    self.kept.get(&question.key).cloned(),
                ));
                let given_up = self
                    .retired
                    .last()
                    .filter(|last| last.question.key == question.key)
                    .and_then(|last| last.answer.clone());
                self.keep(question, Some(answer), AnswerSource::Chosen)
                    .replaced
                    .extend(given_up.as_ref().map(AnswerContent::unstyled));
            }
            Event::Adopted { question, answer, source } => {
                self.adopted
                    .insert(question.key.clone(), AnswerContent::fingerprint(Some(&answer)));
                self.keep(question, Some(answer), source);
            }
            Event::Draft { question, answer } => self.set_draft(&question, answer),
            Event::Dismissed { question: QuestionContent { key, .. }, is_draft: true, .. } => {
                let draft = self.drafts.remove(&key);
                self.remember(Entry::Draft(key, draft));
            }
            Event::Dismissed { question: QuestionContent { key, .. }, .. } => {
                let kept = self.answers_under(&key).remove(&key);
                self.retire(kept.clone().map(|kept| RecordedAnswer { is_given_up: true, ..kept }));
                self.remember(Entry::Answer(key, kept));
            }
            Event::Waiting { question, on } => {
                let (key, since) = (question.key.clone(), self.time.clone());
                set(&mut self.waiting, key, on.map(|on| Wait { question, on, since }));
            }
            Event::HandedOff(handoff) => self.hand_off(handoff),
            Event::Offered { question, answer } => self.offer(question, answer),
            Event::Passed { question, .. } => self.end_wait(&question.key),
            Event::Heard { marks } => {
                for mark in marks {
                    let was_heard = !self.waived.insert(mark.clone());
                    self.remember(Entry::Waiver(mark, was_heard));
                }
            }
            Event::Settling { subject, settlement } => {
                drop(set(&mut self.settling, subject, settlement))
            }
            Event::Settled { subject, settlement } => {
                if settlement.is_some() {
                    self.settling.remove(&subject);
                }
                let before = set(&mut self.settled, subject.clone(), settlement);
                self.remember(Entry::Settlement(subject, before));
            }
            Event::Topic(topic) => drop(self.topics.insert(topic.subject.clone(), topic)),
            Event::Evaluated { stamp, anchors } => self.evaluation = Some((stamp, anchors)),
            Event::Decided { anchors } => self.decisions.extend(anchors),
            Event::Waived { subject, message } => {
                let was_waived = !self.waived.insert(subject.clone());
                self.remember(Entry::Waiver(subject, was_waived));
                self.describe(&message);
            }
            Event::Noted { message } => self.describe(&message),
            Event::Seen { questions } => self.seen.get_or_insert_default().extend(questions),
            Event::Listed { questions } => self.list(questions),
            Event::Reread { from, question, answer } => {
                self.apply_rereading(&from, question, answer)
            }
            Event::Switched { checkout, answers } => self.switch(checkout, answers),
            Event::Moved { document } => self.moved_to = Some(document),
            Event::Held => self.sending.handover.held = true,
            Event::Sent { operation, anchors } => self.sending.send(operation, anchors, &self.time),
            Event::TakenBack => self.sending.take_back(),
            Event::Received => self.sending.handover.received = Some(self.time.clone()),
            Event::Reopened { decision, reason } => {
                let before = set(&mut self.reopened, decision.clone(), reason);
                self.remember(Entry::Reopening(decision, before));
            }
            Event::Asked { written, open } => {
                self.arrival = Arrival {
                    time: Some(written),
                    unviewed: self.arrival.unviewed.saturating_add(open),
                }
            }
            Event::Viewed => self.arrival.unviewed = 0,
            Event::Archived { asks, reason } => {
                let before = std::mem::replace(&mut self.archived, asks.map(|asks| (asks, reason)));
                self.remember(Entry::Archiving(before));
            }
            Event::Closed => {
                let Self { kept, retired, moved_to, time, .. } = std::mem::take(self);
                (self.retired, self.moved_to, self.time) = (retired, moved_to, time);
                let mut kept: Vec<_> = kept.into_values().collect();
                kept.sort_by_key(|kept| kept.sequence);
                self.retire(kept);
            }
            Event::Started { .. } | Event::Operation { .. } => {}
        }
    }

    /// Whether Clarify itself wrote the bytes with this digest last.
    pub fn wrote(&self, digest: &str) -> bool {
        self.last_saved.as_deref() == Some(digest)
    }

    pub fn has_saved(&self) -> bool {
        self.last_saved.is_some()
    }

    fn set_draft(&mut self, question: &QuestionContent, answer: Option<AnswerContent>) {
        set(
            &mut self.drafts,
            question.key.clone(),
            answer.map(|answer| (question.clone(), answer)),
        );
    }

    fn retire(&mut self, answers: impl IntoIterator<Item = RecordedAnswer>) {
        self.retired.extend(answers);
        self.retired.drain(..self.retired.len().saturating_sub(RETIRED_ANSWERS));
    }

    fn find(
        &mut self,
        question: QuestionContent,
        answer: AnswerContent,
        reworded_from: Option<String>,
    ) {
        let earlier = reworded_from.and_then(|key| self.kept.remove(&key));
        if let Some(earlier) = earlier.or_else(|| self.unshelve(&question.key, Some(&answer))) {
            let key = question.key.clone();
            self.kept.insert(key, RecordedAnswer { question, answer: Some(answer), ..earlier });
            return;
        }
        let was_listed =
            self.listed.as_ref().is_some_and(|(listed, _)| listed.contains_key(&question.key));
        let was_open = |kept: &RecordedAnswer| kept.answer.is_none() || kept.is_unconfirmed;
        let is_unconfirmed = self.kept.get(&question.key).map_or(was_listed, was_open);
        self.keep(question, Some(answer), AnswerSource::File).is_unconfirmed = is_unconfirmed;
    }

    /// Puts an answer on record as that of the person whose operation this is.
    pub(super) fn keep(
        &mut self,
        question: QuestionContent,
        answer: Option<AnswerContent>,
        source: AnswerSource,
    ) -> &mut RecordedAnswer {
        let key = question.key.clone();
        let earlier = self.answers_under(&key).remove(&key);
        if answer.is_some() {
            self.waiting.remove(&key);
        }
        self.sequence += 1;
        let mut kept = RecordedAnswer {
            question,
            answer,
            source,
            by: self
                .operation
                .as_ref()
                .and_then(|operation| operation.by.clone())
                .filter(|_| source != AnswerSource::File),
            time: self.time.clone(),
            is_unconfirmed: false,
            is_given_up: false,
            replaced: Vec::new(),
            rival: None,
            sequence: self.sequence,
        };
        if let Some(earlier) = earlier {
            kept.replaced = earlier.replaced;
            earlier.answer.iter().for_each(|old| kept.replaces(old));
        }
        self.answers_under(&key).entry(key).insert_entry(kept).into_mut()
    }
}
