//! Whether the person or the agent has a file, and what it held when it was sent.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Anchor, Event, JournalState, RecordedAnswer};
use crate::model::{AnswerContent, Document, Handover, Question};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sending {
    pub handover: Handover,
    /// By key, the fingerprint of the answer that was sent.
    answers: HashMap<String, String>,
    /// The last send, which all the files that it took in share.
    operation: Option<String>,
    /// Taking a send back gives the file to the person again, if they had it.
    was_held: bool,
}

impl Sending {
    pub(super) fn send(&mut self, operation: String, anchors: Vec<Anchor>, time: &str) {
        *self = Self {
            was_held: self.was_held || self.handover.held,
            handover: Handover { sent: Some(time.into()), ..Handover::default() },
            answers: anchors.into_iter().map(|anchor| (anchor.key, anchor.answer)).collect(),
            operation: Some(operation),
        };
    }

    pub(super) fn take_back(&mut self) {
        let held = self.was_held || self.handover.held;
        *self = Self {
            handover: Handover { held, taken_back: true, ..Handover::default() },
            ..Self::default()
        };
    }

    /// Follows a question to its new key, and its answer from one fingerprint to another.
    pub(super) fn reword(&mut self, from: &str, to: &str, [was, is]: [&String; 2]) {
        let answer = self.answers.remove(from);
        let answer = answer.map(|answer| if answer == *was { is.clone() } else { answer });
        self.answers.extend(answer.map(|answer| (to.to_owned(), answer)));
    }

    pub fn has_recorded(&self, kept: &RecordedAnswer) -> bool {
        let said = AnswerContent::fingerprint(kept.answer.as_ref());
        self.answers.get(&kept.question.key).is_some_and(|sent| sent.starts_with(&said))
    }

    pub fn has(&self, question: &Question) -> bool {
        self.answers.get(&question.key).is_some_and(|sent| *sent == Anchor::of(question).answer)
    }
}

impl JournalState {
    /// The record that makes agents wait, unless they do already.
    pub fn holding(&self) -> Option<Event> {
        (!self.sending.handover.held).then_some(Event::Held)
    }

    /// The record that an agent has gone on, once for each send.
    pub fn receipt(&self) -> Option<Event> {
        let Handover { held, sent, received, .. } = &self.sending.handover;
        (!held && sent.is_some() && received.is_none()).then_some(Event::Received)
    }

    /// The record that an agent has been told how its request ended, once.
    pub fn delivery(&self) -> Option<Event> {
        (!self.was_received()).then_some(Event::Received)
    }

    pub fn was_received(&self) -> bool {
        self.sending.handover.received.is_some()
    }

    /// The operation that sent it last. A later one sorts after an earlier one.
    pub fn last_send(&self) -> Option<&str> {
        self.sending.operation.as_deref()
    }
}

impl Document {
    /// The record that sends an annotated document, unless it was sent just as it is.
    pub fn sending(&self, operation: &str) -> Option<Event> {
        let is_new =
            self.handover.sent.is_none() || self.questions().any(|question| !question.sent);
        let is_due = self.handover.held || (is_new && !self.archived);
        // The person was not shown the blanks of a file that is put away.
        let anchors = || self.questions().filter(|_| !self.archived).map(Anchor::of).collect();
        is_due.then(|| Event::Sent { operation: operation.into(), anchors: anchors() })
    }
}
