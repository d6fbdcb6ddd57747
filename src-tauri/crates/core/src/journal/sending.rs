//! Whether the person or the agent has a file, and what it held when it was sent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{About, Deed, Desk, Guard, Kept, Ledger, Record, Said, Says};
use crate::model::{
    AnswerContent, AnswerSource, Decision, Document, Handover, Question, QuestionContent,
};
use crate::text::{digest, gist, hex};

/// All that an agent would act on in one file, as the person sent it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    /// The gist of each question's answer, by its key.
    #[serde(flatten)]
    pub(crate) answers: BTreeMap<String, String>,
    /// The title of each decision, by its gist.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) decisions: BTreeMap<String, String>,
    /// The gists of a plan, of what an approval is about, and of what the picked choices mean.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) details: BTreeSet<String>,
    /// The lowered guards that the person agreed to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) let_go: Vec<Guard>,
    /// It is of a completed mission, and does not count for the next one in that file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_final: bool,
}

/// What a file's last send held besides answers, and what has happened since.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LastSend {
    pub(crate) decisions: BTreeMap<String, String>,
    pub(crate) details: BTreeSet<String>,
    /// How many of its questions are no longer in the file.
    pub(crate) gone: usize,
    pub(crate) precedes_putting_away: bool,
    pub(crate) precedes_settling: bool,
    /// The person has said something here that no receipt has.
    pub(crate) precedes_own_words: bool,
}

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

    pub(crate) fn of_content(question: &QuestionContent, answer: Option<&AnswerContent>) -> Self {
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
    pub is_taken_back: bool,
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

    pub(super) fn parcel(&self) -> Option<&Parcel> {
        if let Says::Sends(parcel) = &self.send()?.says { Some(parcel) } else { None }
    }

    pub(super) fn hand_over(&mut self, parcel: &Parcel, time: &str) {
        let is_found =
            |key: &str| self.answer(key).is_some_and(|kept| kept.source == AnswerSource::File);
        let found = parcel.answers.iter().filter(|(key, _)| is_found(key));
        let names = found.map(|(key, gist)| format!("{key}{gist}"));
        let dated = |name: String| {
            let first = self.first_sent.get(&name).cloned();
            (name, first.unwrap_or_else(|| time.into()))
        };
        self.first_sent = names.chain(parcel.decisions.keys().cloned()).map(dated).collect();
        self.turn.pass(false);
    }

    pub(crate) fn compared_with_send(&self, document: &Document) -> Option<LastSend> {
        let (send, Parcel { answers, decisions, details, .. }) = (self.send()?, self.parcel()?);
        let is_later = |said: &Said| match self.hearing {
            Some(_) => said.is_local(),
            None => said.credit.sequence > send.credit.sequence,
        };
        let precedes = |about| self.all(about).any(is_later);
        let kept = document.questions().filter(|q| answers.contains_key(&q.key)).count();
        Some(LastSend {
            decisions: decisions.clone(),
            details: details.clone(),
            gone: answers.len().saturating_sub(kept),
            precedes_putting_away: precedes(About::Archive),
            precedes_settling: precedes(About::Settlement),
            precedes_own_words: self.hearing.is_some() && self.has_own_words(),
        })
    }

    fn was_sent(&self, key: &str, anchor: impl FnOnce() -> Anchor) -> bool {
        let sent = self.parcel().and_then(|parcel| parcel.answers.get(key));
        sent.is_some_and(|sent| *sent == anchor().answer)
    }

    /// When the person gave an answer that they have sent. One that was found is theirs by sending it.
    pub(crate) fn said_and_sent<'a>(&'a self, kept: Kept<'a>) -> Option<&'a String> {
        let send = self.send().filter(|_| self.has_sent_kept(kept) && !kept.is_reworded)?;
        if !kept.is_found() {
            return Some(&kept.credit.time);
        }
        let Anchor { key, answer } = Anchor::of_kept(kept);
        self.first_sent.get(&(key + &answer)).or(Some(&send.credit.time))
    }

    /// When a decision was first sent, if it went with the last send as it is.
    pub(crate) fn decision_sent(&self, decision: &Decision) -> Option<&String> {
        self.send().and_then(|_| self.first_sent.get(&decision.gist()))
    }

    /// Whether the person has sent this decision since they settled it in other words.
    pub(crate) fn has_sent_over(&self, settled: &Said, decision: &Decision) -> bool {
        self.decision_sent(decision).is_some()
            && self.send().is_some_and(|send| send.credit.sequence > settled.credit.sequence)
    }

    pub(crate) fn has_sent(&self, question: &Question) -> bool {
        self.was_sent(&question.key, || Anchor::of(question))
    }

    pub(crate) fn has_sent_kept(&self, kept: Kept) -> bool {
        self.was_sent(&kept.question.key, || Anchor::of_kept(kept))
    }

    /// What takes the last send back, with the person's consent to what was lowered.
    pub fn taking_back(&self) -> Vec<Deed> {
        let guards = self.parcel().into_iter().flat_map(|parcel| parcel.let_go.clone());
        let own = [Deed::End(About::Send.named("")), Deed::note("Took back what was sent.")];
        guards.map(|guard| Deed::say(Says::Guards(guard))).chain(own).collect()
    }

    /// The record that makes agents wait, unless they do already.
    pub fn holding(&self) -> Option<Record> {
        (!self.turn.is_held).then_some(Record::Desk(Desk::Held))
    }

    /// The record that an agent has gone on, once for each send.
    pub fn going_on(&self) -> Option<Record> {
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
