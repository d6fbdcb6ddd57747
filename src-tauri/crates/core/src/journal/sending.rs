//! Whether the person or the agent has a file, and what it held when it was sent.

use serde::{Deserialize, Serialize};

use super::{About, Deed, Desk, Kept, Ledger, Record, Said, Says};
use crate::model::{AnswerContent, Document, Handover, Question, QuestionContent};
use crate::text::{digest, gist, hex};

/// A question, and the gist of its answer at some moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    pub key: String,
    pub answer: String,
}

impl Anchor {
    pub(crate) fn of(question: &Question) -> Self {
        let choices = question.choices.iter().map(|choice| &choice.text);
        Self::new(&question.key, choices, question.reply().as_ref())
    }

    pub(super) fn of_content(question: &QuestionContent, answer: Option<&AnswerContent>) -> Self {
        Self::new(&question.key, question.choices.iter(), answer)
    }

    pub(super) fn of_kept(kept: Kept) -> Self {
        Self::of_content(kept.question, kept.answer)
    }

    fn new<'a>(
        key: &str,
        choices: impl Iterator<Item = &'a String> + Clone,
        reply: Option<&AnswerContent>,
    ) -> Self {
        let mut answer = reply.map(|reply| hex(reply.gist())).unwrap_or_default();
        // Two choices are told apart even where they differ only in style.
        for picked in reply.iter().flat_map(|reply| &reply.choices) {
            let own = gist(picked, 0);
            let has_twin = choices.clone().any(|other| other != picked && gist(other, 0) == own);
            answer.extend(has_twin.then(|| digest(picked.as_bytes())));
        }
        Self { key: key.into(), answer }
    }
}

/// What this computer knows of a file's passing between the person and the agent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    pub is_held: bool,
    /// Taking a send back gives the file to the person again, if they had it.
    was_held: bool,
    pub received: Option<String>,
    is_taken_back: bool,
}

impl Turn {
    pub fn pass(&mut self, is_taken_back: bool) {
        let had_it = self.was_held || self.is_held;
        let (is_held, was_held) = (had_it && is_taken_back, had_it && !is_taken_back);
        *self = Self { is_held, was_held, received: None, is_taken_back };
    }
}

impl Ledger {
    fn send(&self) -> Option<&Said> {
        self.said(About::Send, "")
    }

    pub(crate) fn handover(&self) -> Handover {
        Handover {
            held: self.turn.is_held,
            sent: self.send().map(|send| send.credit.time.clone()),
            order: self.last_send(),
            received: self.turn.received.clone(),
            taken_back: self.turn.is_taken_back,
        }
    }

    fn was_sent(&self, key: &str, anchor: impl FnOnce() -> Anchor) -> bool {
        let Some(Says::Sends(answers)) = self.send().map(|send| &send.says) else { return false };
        answers.get(key).is_some_and(|sent| *sent == anchor().answer)
    }

    pub(crate) fn has_sent(&self, question: &Question) -> bool {
        self.was_sent(&question.key, || Anchor::of(question))
    }

    pub(crate) fn has_sent_kept(&self, kept: Kept) -> bool {
        self.was_sent(&kept.question.key, || Anchor::of_kept(kept))
    }

    /// The record that makes agents wait, unless they do already.
    pub fn holding(&self) -> Option<Record> {
        (!self.turn.is_held).then_some(Record::Desk(Desk::Held))
    }

    /// The record that an agent has gone on, once for each send.
    pub fn receipt(&self) -> Option<Record> {
        self.delivery().filter(|_| !self.turn.is_held && self.send().is_some())
    }

    /// The record that an agent has been told how its request ended, once.
    pub fn delivery(&self) -> Option<Record> {
        (!self.was_received()).then_some(Record::Desk(Desk::Received))
    }

    pub fn was_received(&self) -> bool {
        self.turn.received.is_some()
    }

    /// The order of the operation that sent it last.
    pub fn last_send(&self) -> Option<u64> {
        self.send().map(|send| send.order)
    }
}

impl Document {
    /// What sends an annotated document, unless it was sent just as it is.
    pub fn sending(&self) -> Option<Deed> {
        let is_new =
            self.handover.sent.is_none() || self.questions().any(|question| !question.sent);
        let is_due = self.handover.held || (is_new && !self.archived);
        // The person was not shown the blanks of a file that is put away.
        let anchors = self.questions().filter(|_| !self.archived).map(Anchor::of);
        is_due
            .then(|| Deed::say(Says::Sends(anchors.map(|sent| (sent.key, sent.answer)).collect())))
    }
}
