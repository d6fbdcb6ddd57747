//! When a file's questions came, and whether the person has looked at them or put them away.

use std::collections::BTreeSet;

use super::{Event, JournalState};
use crate::model::{Document, Question, Verdict};

impl JournalState {
    /// The record of what a new list of questions brings. `written` is the file's time.
    pub(crate) fn arrival(&self, document: &Document, written: Option<&String>) -> Option<Event> {
        let is_new = |question: &&Question| {
            question.open
                && self.listed.as_ref().is_none_or(|(keys, _)| !keys.contains_key(&question.key))
                && self.seen.as_ref().is_none_or(|keys| !keys.contains_key(&question.key))
        };
        let open = document.questions().filter(is_new).count() as u32;
        let written = written.filter(|_| open > 0 || self.listed.is_none())?;
        Some(Event::Asked { written: written.clone(), open })
    }

    /// The record that the person has looked, unless nothing came since they last did.
    pub fn viewing(&self) -> Option<Event> {
        (self.arrival.unviewed > 0).then_some(Event::Viewed)
    }

    /// Why the person put it away, unless it has asked something new since.
    pub(crate) fn archived_because(&self, document: &Document) -> Option<&str> {
        let (known, reason) = self.archived.as_ref()?;
        document.asks().is_subset(known).then_some(reason)
    }
}

impl Document {
    /// What is unread may be a question. A contradiction, a new must and an agent's error are news too.
    fn asks(&self) -> BTreeSet<String> {
        let questions = self.answerable().map(|question| question.key.clone());
        let decisions = self.decisions.iter().map(|decision| decision.key.clone());
        let musts = self.questions().filter(|q| q.must_answer).map(|q| format!("must:{}", q.key));
        let is_side = |q: &&Question| q.verdict.as_ref().is_some_and(Verdict::is_side);
        let sides = self.questions().filter(is_side).map(|q| format!("contradiction:{}", q.key));
        let unread = self.unread.iter().map(|unread| unread.key.clone());
        questions
            .chain(decisions)
            .chain(unread)
            .chain(musts)
            .chain(sides)
            .chain(self.error.iter().map(|error| error.subject()))
            .collect()
    }

    /// The records that put an annotated document away or bring it back, unless it is so already.
    pub fn archiving(&self, is_archived: bool) -> Option<[Event; 2]> {
        let message = if is_archived { "Put away." } else { "Brought back." };
        (self.archived != is_archived).then(|| {
            let asks = is_archived.then(|| self.asks());
            [
                Event::Archived { asks, reason: String::new() },
                Event::Noted { message: message.into() },
            ]
        })
    }

    /// The records that put it away with a reason for the agent.
    pub fn declining(&self, reason: &str) -> [Event; 2] {
        let message = format!("Declined to answer. {reason}").trim_end().to_owned();
        [
            Event::Archived { asks: Some(self.asks()), reason: reason.into() },
            Event::Noted { message },
        ]
    }
}
