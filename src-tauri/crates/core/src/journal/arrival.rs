//! When a file's questions came, and whether the person has looked at them or put them away.

use std::collections::BTreeSet;

use super::{About, Asks, Deed, Desk, Ledger, Record, Says, Sighting};
use crate::model::{Document, Question, Verdict};

impl Ledger {
    /// The record of what a new list of questions brings. `written` is the file's time.
    pub(crate) fn arrival(
        &self,
        document: &Document,
        written: Option<&String>,
    ) -> Option<Sighting> {
        let is_new = |question: &&Question| {
            question.open
                && self.listed.as_ref().is_none_or(|(keys, _)| !keys.contains_key(&question.key))
                && self.seen.as_ref().is_none_or(|keys| !keys.contains_key(&question.key))
        };
        let open = document.questions().filter(is_new).count() as u32;
        let written = written.filter(|_| open > 0 || self.listed.is_none())?;
        Some(Sighting::Asked { written: written.clone(), open })
    }

    /// The record that the person has looked, unless nothing came since they last did.
    pub fn viewing(&self) -> Option<Record> {
        (self.arrival.unviewed > 0).then_some(Record::Desk(Desk::Viewed))
    }

    /// Why the person put it away, unless it has got a new question or answer since.
    pub(crate) fn archived_because(&self, document: &Document) -> Option<&str> {
        let said = self.said(About::Archive, "")?;
        let Says::PutsAway { asks, reason } = &said.says else { return None };
        let mut answers = self.all(About::Answer);
        let is_untouched = answers.all(|answer| answer.credit.sequence < said.credit.sequence);
        // Only another receipt ends a Decline, so that every clone agrees.
        let is_declined = document.asker.is_some() && !said.is_local();
        ((is_untouched || is_declined) && document.asks().is_subset(asks)).then_some(reason)
    }
}

impl Document {
    /// What is unread may be a question. A contradiction, a new must and an agent's error are news too.
    pub(crate) fn asks(&self) -> BTreeSet<(Asks, String)> {
        let questions = self.answerable().map(|question| &question.key);
        let decisions = self.decisions.iter().map(|decision| &decision.key);
        let entries =
            questions.chain(decisions).chain(self.unread.iter().map(|unread| &unread.key));
        let musts = self.questions().filter(|q| q.must_answer).map(|q| (Asks::Must, &q.key));
        let is_side = |q: &&Question| q.verdict.as_ref().is_some_and(Verdict::is_side);
        let sides = self.questions().filter(is_side).map(|q| (Asks::Contradiction, &q.key));
        let keyed = entries.map(|key| (Asks::Entry, key)).chain(musts).chain(sides);
        let error = self.error.iter().map(|error| (Asks::Error, error.digest()));
        keyed.map(|(what, key)| (what, key.clone())).chain(error).collect()
    }

    fn put_away(&self, reason: &str) -> Deed {
        Deed::say(Says::PutsAway { asks: self.asks(), reason: reason.into() })
    }

    /// What puts an annotated document away or brings it back, unless it is so already.
    pub fn archiving(&self, is_archived: bool) -> Option<[Deed; 2]> {
        (self.archived != is_archived).then(|| match is_archived {
            true => [self.put_away(""), Deed::note("Put away.")],
            false => [Deed::End(About::Archive.named("")), Deed::note("Brought back.")],
        })
    }

    /// What puts it away with a reason for the agent.
    pub fn declining(&self, reason: &str) -> [Deed; 2] {
        [self.put_away(reason), Deed::note(format!("Declined to answer. {reason}").trim_end())]
    }
}
