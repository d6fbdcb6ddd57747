//! The versions that each answer and decision has had, so that a change can be called one.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{About, Anchor, Given, Heard, Ledger, Parcel, Record, Said, Sighting};
use crate::model::{
    AnswerContent, AnswerSource, Decision, Document, Hand, Question, SentAnswer, Settlement,
    Signed, Wording, share_a_half,
};
use crate::text::gist;

/// Of one answer or decision. The history has them all.
const KEPT: usize = 20;

/// A decision as it was seen in its file, or in a receipt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Worded {
    subject: String,
    gist: String,
    words: Wording,
}

/// Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Versions {
    /// By the question's key.
    pub answers: HashMap<String, Vec<SentAnswer>>,
    /// By subject, each with who first sent it.
    decisions: HashMap<String, Vec<(Worded, Option<Signed>)>>,
    /// For the words that a person settled here, by their gist: whether they had edited them.
    edited: HashMap<u64, bool>,
    /// The gists of texts that were found in the file, and that a person then took for their answer.
    adopted: HashSet<u64>,
}

impl Wording {
    fn gist(&self) -> u64 {
        gist(&self.implication, gist(&self.decision, 0))
    }

    fn reads_as(&self, other: &Self) -> bool {
        self.gist() == other.gist()
    }
}

impl Versions {
    /// An agent has the latest of each.
    pub fn receive(&mut self) {
        let latest = self.answers.values_mut().filter_map(|all| all.last_mut());
        latest.for_each(|sent| sent.was_received = true);
    }

    fn add_answer(&mut self, key: &str, new: SentAnswer, is_shared: bool) {
        if new.answer == AnswerContent::default() && !self.answers.contains_key(key) {
            return;
        }
        let all = self.answers.entry(key.into()).or_default();
        // Checking out an older commit brings an older Send back, which replaces nothing.
        let is_again = |old: &SentAnswer| old.answer == new.answer && old.time == new.time;
        if let Some(at) = all.iter().position(is_again).filter(|_| is_shared) {
            return all.truncate(at + 1);
        }
        match all.last_mut() {
            Some(last) if last.answer.says_the_same_as(&new.answer) => return,
            Some(last) => last.was_received |= is_shared,
            None => {}
        }
        all.push(new);
        all.drain(..all.len().saturating_sub(KEPT));
    }

    pub fn answer(&mut self, given: &Given, before: Option<&Said>) {
        let found =
            before.and_then(Said::kept).filter(|kept| kept.is_found()).and_then(|kept| kept.answer);
        let kept = found.zip(given.answer.as_ref()).filter(|(old, new)| old.text == new.text);
        self.adopted.extend(
            kept.filter(|_| given.source != AnswerSource::File).map(|(old, _)| gist(&old.text, 0)),
        );
    }

    pub fn settle(&mut self, subject: &str, settlement: &Settlement) {
        let Settlement { decision: Some(decision), implication: Some(implication) } =
            settlement.clone()
        else {
            return;
        };
        let words = Wording { decision, implication };
        if let Some((last, _)) = self.decisions.get(subject).and_then(|all| all.last()) {
            self.edited.entry(words.gist()).or_insert(!last.words.reads_as(&words));
        }
    }

    pub fn add_wording(&mut self, new: Worded, signed: Option<Signed>) {
        let all = self.decisions.entry(new.subject.clone()).or_default();
        match all.last_mut().filter(|(last, _)| last.words.reads_as(&new.words)) {
            Some(last) => *last = (new, last.1.take().or(signed)),
            None => {
                // Of those that nobody sent, only the one before is ever shown.
                let last = all.pop();
                all.retain(|(_, signed)| signed.is_some());
                all.extend(last.into_iter().chain([(new, signed)]));
                all.drain(..all.len().saturating_sub(KEPT));
            }
        }
    }

    /// Each decision's subject on record. One with a new title, or a reworded question, keeps its own.
    fn subjects<'a>(&'a self, decisions: &'a [Decision]) -> Vec<&'a String> {
        let present: HashSet<_> = decisions.iter().map(|each| &each.subject).collect();
        let mut vacated: Vec<_> =
            self.decisions.keys().filter(|old| !present.contains(old)).collect();
        vacated.sort();
        let subject = |Decision { subject, .. }: &'a Decision| {
            let is_new = !self.decisions.contains_key(subject);
            let heir = is_new.then(|| vacated.iter().position(|old| share_a_half(old, subject)));
            heir.flatten().map_or(subject, |at| vacated.remove(at))
        };
        decisions.iter().map(subject).collect()
    }
}

impl Ledger {
    pub(super) fn note_versions_sent(&mut self, parcel: &Parcel, signed: &Signed) {
        for (key, gist) in &parcel.answers {
            let kept = self.answer(key).filter(|kept| Anchor::of_kept(*kept).answer == *gist);
            let own = kept.filter(|kept| !kept.is_found()).map(|kept| kept.credit);
            let sent = SentAnswer {
                answer: kept.and_then(|kept| kept.answer).cloned().unwrap_or_default(),
                source: kept.map_or(AnswerSource::File, |kept| kept.source),
                by: own.and_then(|credit| credit.by.clone()),
                time: own.map_or(&signed.time, |credit| &credit.time).clone(),
                was_received: false,
            };
            if kept.is_some() || gist.is_empty() {
                self.versions.add_answer(key, sent, false);
            }
        }
        for (worded, sender) in
            self.versions.decisions.values_mut().filter_map(|all| all.last_mut())
        {
            if parcel.decisions.contains_key(&worded.gist) {
                sender.get_or_insert_with(|| signed.clone());
            }
        }
    }

    pub(super) fn note_versions_heard(&mut self, heard: &Heard) {
        let Some(sender) = &heard.sender else { return };
        let parcel = heard.parcel();
        for line in &heard.lines {
            let (by, time) = (line.by.clone(), line.time.clone());
            if let Some(given) = line.given().filter(|given| !parcel.disputes(&given.question.key))
            {
                let answer = given.answer.clone().unwrap_or_default();
                let sent =
                    SentAnswer { answer, source: given.source, by, time, was_received: false };
                self.versions.add_answer(&given.question.key, sent, true);
            } else if let Some(sent) = line.decision() {
                let words = Wording {
                    decision: sent.decision.clone(),
                    implication: sent.implication.clone(),
                };
                let mut all = self.versions.decisions.get(&sent.subject).into_iter().flatten();
                if !all.any(|(old, signed)| signed.is_some() && old.gist == sent.gist) {
                    let worded =
                        Worded { subject: sent.subject.clone(), gist: sent.gist.clone(), words };
                    let signed = Signed { by: by.or(Some(sender.by.clone())), time };
                    self.versions.add_wording(worded, Some(signed));
                }
            }
        }
    }

    /// The record of the decisions whose words are new.
    pub(crate) fn wordings(&self, document: &Document) -> Option<Record> {
        let decisions = Some(&document.decisions).filter(|_| !document.has_only_drafts())?;
        let new =
            decisions.iter().zip(self.versions.subjects(decisions)).filter_map(|(now, subject)| {
                let (last, gist) =
                    (self.versions.decisions.get(subject).and_then(|all| all.last()), now.gist());
                last.is_none_or(|(last, _)| last.gist != gist).then(|| Worded {
                    subject: subject.clone(),
                    gist,
                    words: now.wording(),
                })
            });
        let new: Vec<_> = new.collect();
        (!new.is_empty()).then_some(Record::Saw(Sighting::Worded(new)))
    }

    /// `sent` is set already.
    pub(crate) fn add_versions_to(&self, question: &mut Question) {
        let adopted = &self.versions.adopted;
        question.is_adopted = !adopted.is_empty()
            && question
                .reply()
                .is_some_and(|own| !own.text.is_empty() && adopted.contains(&gist(&own.text, 0)));
        let Some((last, earlier)) =
            self.versions.answers.get(&question.key).and_then(|all| all.split_last())
        else {
            return;
        };
        question.replaces = earlier.to_vec();
        if question.sent || last.answer.says_the_same_as(&question.reply().unwrap_or_default()) {
            question.as_sent = Some(last.clone().into());
        } else {
            question.replaces.push(last.clone());
        }
    }

    /// `is_settled` and `dropped` are set already.
    pub(crate) fn add_versions_to_decisions(&self, document: &mut Document) {
        let are_drafts = document.has_only_drafts();
        let subjects: Vec<_> =
            self.versions.subjects(&document.decisions).into_iter().cloned().collect();
        for (decision, subject) in
            document.decisions.iter_mut().zip(subjects).filter(|_| !are_drafts)
        {
            let all = self.versions.decisions.get(&subject).map_or(&[][..], Vec::as_slice);
            let (now, earlier) = all.split_last().unzip();
            let settled = self.said(About::Settlement, &decision.subject);
            let settled = settled.filter(|_| decision.dropped.is_none()).map(|said| &said.credit);
            let sent_at = self.decision_sent(decision);
            let sender = now.and_then(|(_, signed)| signed.clone());
            decision.hand =
                match settled.map(|_| self.versions.edited.get(&decision.wording().gist())) {
                    None => Hand::None,
                    Some(None) => Hand::Settled,
                    Some(Some(true)) => Hand::Edited,
                    Some(Some(false)) => Hand::Accepted,
                };
            decision.signed = settled
                .map(|credit| Signed { by: credit.by.clone(), time: credit.time.clone() })
                .or(sender)
                .or_else(|| sent_at.map(|time| Signed { by: None, time: time.clone() }));
            let earlier = earlier.unwrap_or_default();
            let words = decision.wording();
            let sent = earlier.iter().filter(|(old, _)| !old.words.reads_as(&words));
            decision.replaces = sent
                .filter_map(|(old, signed)| Some((old.words.clone(), signed.clone()?)))
                .collect();
            let is_known = decision.signed.is_some();
            decision.was = earlier.last().filter(|_| !is_known).map(|(old, _)| old.words.clone());
            let was_seen = self.seen.as_ref().is_some_and(|seen| seen.contains_key(&decision.key));
            decision.to_read = !is_known && !was_seen && decision.reopened.is_none();
        }
    }
}
