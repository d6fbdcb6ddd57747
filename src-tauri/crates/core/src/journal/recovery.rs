//! Compares the record with the document: what to put on record, and what a rewrite lost.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::rekey::{Origin, origins};
use super::{
    About, Act, Author, Deed, Given, Kept, Ledger, Parcel, Record, Said, Says, Sighting, Word,
    offered_to,
};
use crate::formats::ParsedFile;
use crate::model::{AnswerContent, AnswerSource, Document, Question, QuestionContent};
use crate::text::{Likeness, digest};

/// The answers on record that the file does not hold.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Recovery {
    /// The question is there, blank or with an answer that the person had replaced.
    pub dropped: Vec<Loss>,
    /// The question is there, with another answer.
    pub conflicts: Vec<Loss>,
    /// The question was reworded, doubled or removed.
    pub unmatched: Vec<Loss>,
    /// Text that was typed and never saved, for questions that are gone. It blocks nothing.
    pub drafts: Vec<Loss>,
    /// People have sent different answers, each without having seen the other.
    pub disputes: Vec<Dispute>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Dispute {
    pub question: QuestionContent,
    /// Each is the `mine` of whoever sent it. The earliest comes first.
    pub sides: Vec<Loss>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Loss {
    /// The question's id now, or when it was answered if it is gone.
    pub id: String,
    pub question: QuestionContent,
    /// The answer on record. Null where the person had cleared it.
    pub mine: Option<AnswerContent>,
    /// The answer in the file.
    pub theirs: Option<AnswerContent>,
    pub source: AnswerSource,
    /// Who gave the answer on record.
    pub by: Option<String>,
    /// It came in a colleague's reply, and has never been in the file.
    pub is_offer: bool,
    /// Where an unmatched answer may belong, best first.
    pub suggestions: Vec<Suggestion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Suggestion {
    pub key: String,
    pub id: String,
    pub title: String,
    /// What placing the answer there would replace.
    pub answer: Option<AnswerContent>,
}

impl Loss {
    fn of(kept: Kept) -> Self {
        Self {
            id: kept.question.id.clone(),
            question: kept.question.clone(),
            mine: kept.answer.cloned(),
            theirs: None,
            source: kept.source,
            by: kept.credit.by.clone(),
            is_offer: offered_to(&kept.question.key).is_some(),
            suggestions: Vec::new(),
        }
    }
}

impl Recovery {
    /// Whether a question that is still there lacks its answer.
    pub(crate) fn has_changes(&self) -> bool {
        !(self.dropped.is_empty() && self.conflicts.is_empty())
    }

    /// The losses that block an agent.
    pub fn losses(&self) -> impl Iterator<Item = &Loss> {
        self.dropped.iter().chain(&self.conflicts).chain(&self.unmatched)
    }
}

enum Standing {
    Intact,
    /// Someone else's answer, which only updates the record.
    Found,
    Dropped,
    Conflict,
}

/// A typed `A` has stayed, and the choices have moved around it.
fn has_same_letters(kept: Kept, question: &Question, found: &AnswerContent) -> bool {
    let places = |picked: &[String], all: &[String]| {
        all.iter().map(|choice| picked.contains(choice)).collect::<Vec<_>>()
    };
    let said =
        kept.answer.filter(|said| !said.choices.is_empty() && kept.is_reordered_in(question));
    said.is_some_and(|said| {
        places(&said.choices, &kept.question.choices)
            == places(&found.choices, &question.asked().choices)
    })
}

impl Ledger {
    fn standing(&self, kept: Option<Kept>, question: &Question) -> Standing {
        let Some(kept) = kept else {
            return if question.answer.is_some() { Standing::Found } else { Standing::Intact };
        };
        if question.holds(kept.answer) {
            return Standing::Intact;
        }
        let is_found = kept.is_found();
        match question.reply() {
            None => Standing::Dropped,
            Some(found) if is_found && has_same_letters(kept, question, &found) => {
                Standing::Conflict
            }
            Some(_) if is_found => Standing::Found,
            Some(found) if self.was_replaced(&question.key, &found) => Standing::Dropped,
            Some(_) if kept.answer.is_none() => Standing::Found,
            Some(_) => Standing::Conflict,
        }
    }

    /// How the writes that were cut off ended, going by the file. Their answers stay as drafts otherwise.
    pub fn outcomes(&self, file: Option<&ParsedFile>) -> Vec<Record> {
        let has_arrived = |file: &ParsedFile, operation: &super::Operation| {
            let questions = file.document.by_key();
            let mut written =
                operation.words.iter().filter(|word| word.in_file.is_some()).peekable();
            let is_there = |word: &Word| {
                let question = questions.get(word.says.subject().name.as_str());
                question.map(|question| question.reply())
                    == word.in_file.clone().map(|both| both.to)
            };
            operation.writes == Some(digest(file.bytes()))
                || (written.peek().is_some() && written.all(is_there))
        };
        let outcome = |(pending, _): &(super::Operation, String)| {
            let operation = pending.author.id.clone();
            match file.is_some_and(|file| has_arrived(file, pending)) {
                true => Record::Saved { operation },
                false => Record::Failed { operation, cause: "the write was cut off".into() },
            }
        };
        self.pending.iter().map(outcome).collect()
    }

    /// Closes the record of a completed mission, once nothing in it waits for the person. What they
    /// sent stays, to be compared with.
    fn closing(&self, document: &Document, id: &str) -> Vec<Record> {
        let is_listed = self.listed.is_some() && self.hearing.is_none();
        let is_open = is_listed || self.all(About::Answer).any(Said::is_local);
        if !is_open || !self.lowered(document).is_empty() || self.recovery(document).has_changes() {
            return Vec::new();
        }
        let sent = self
            .parcel()
            .filter(|_| self.hearing.is_none())
            .map(|parcel| Deed::say(Says::Sends(Parcel { is_final: true, ..parcel.clone() })));
        let closed = Record::Closed { is_forgotten: false };
        [closed].into_iter().chain(Self::default().found(id, Vec::from_iter(sent))).collect()
    }

    /// The record of what nobody did in Clarify, unless that is nothing.
    pub(super) fn found(&self, id: &str, deeds: Vec<Deed>) -> Option<Record> {
        let author = Author { id: id.into(), ..Author::default() };
        (!deeds.is_empty()).then(|| Record::Said(self.operation(author, Act::Found, deeds).0))
    }

    /// Records for the answers in the file that are not yet on record. `id` is for their operation.
    pub fn findings(&self, document: &Document, id: &str) -> Vec<Record> {
        if document.is_over() {
            return self.closing(document, id);
        }
        let stale = self.parcel().filter(|parcel| parcel.is_final);
        let ended = Vec::from_iter(stale.map(|_| Deed::End(About::Send.named(""))));
        let (mut found, mut records) =
            (Vec::new(), Vec::from_iter(self.found(&format!("{id}s"), ended)));
        for (question, reply) in document.questions().filter_map(|q| Some((q, q.reply()?))) {
            match self.standing(self.answer(&question.key), question) {
                // An answer that was replaced is on record already.
                Standing::Intact | Standing::Dropped => {}
                Standing::Found => found.push((question, reply)),
                Standing::Conflict if self.rivals.get(&question.key) == Some(&reply.gist()) => {}
                Standing::Conflict => {
                    records.push(Record::Saw(Sighting::Rival {
                        question: question.asked(),
                        answer: reply,
                    }));
                }
            }
        }
        if !found.is_empty() {
            let is_new = |key: &str| !self.was_listed(key) && self.answer(key).is_none();
            let origins = origins(&found, self.gone(document), is_new);
            let deeds = (found.into_iter().zip(origins)).flat_map(|((question, answer), from)| {
                self.finding(question.asked(), answer, from)
            });
            records.splice(..0, self.found(id, deeds.collect()));
        }
        records
    }

    fn was_listed(&self, key: &str) -> bool {
        self.listed.as_ref().is_some_and(|(listed, _)| listed.contains_key(key))
    }

    /// An answer in the file is nobody's, unless it was given under another key or on another branch.
    pub(super) fn finding(
        &self,
        question: QuestionContent,
        answer: AnswerContent,
        origin: Origin,
    ) -> impl Iterator<Item = Deed> + use<> {
        let key = &question.key;
        let reworded = origin.key.and_then(|from| self.answer(&from));
        let earlier = reworded.or_else(|| self.shelved_with(key, Some(&answer)));
        let was_open = self
            .answer(key)
            .map_or(self.was_listed(key), |kept| kept.answer.is_none() || kept.is_unconfirmed);
        let (source, is_unconfirmed) = earlier
            .map_or((AnswerSource::File, was_open), |kept| (kept.source, kept.is_unconfirmed));
        let is_reworded =
            origin.is_reworded || earlier.or(self.answer(key)).is_some_and(|kept| kept.is_reworded);
        let word = Word {
            credit: earlier.map(|kept| kept.credit.clone()),
            ..Word::new(Says::Answer(Given {
                question,
                answer: Some(answer),
                source,
                is_unconfirmed,
                is_reworded,
            }))
        };
        let left = reworded.map(|kept| Deed::End(About::Answer.named(&kept.question.key)));
        left.into_iter().chain([Deed::Say(word)])
    }

    /// The answers whose question is not in the document, oldest first. Rewording a question is just
    /// what a non-answer asks for.
    pub(super) fn gone(&self, document: &Document) -> Vec<Kept<'_>> {
        let keys: HashSet<&str> = document.answerable().map(|q| q.key.as_str()).collect();
        let is_gone = |kept: &Kept| {
            !keys.contains(kept.question.key.as_str())
                && kept.answer.is_some_and(|answer| answer.non_answer().is_none())
        };
        let mut gone: Vec<_> = self.all_kept(About::Answer).filter(is_gone).collect();
        gone.sort_by_key(|kept| (kept.credit.sequence, &kept.question.id));
        gone
    }

    /// What went with a file that was deleted: the person's answers, not those that were found in it.
    pub fn recovery_without_file(&self) -> Recovery {
        let mut recovery = self.recovery(&Document::default());
        let is_found = |loss: &Loss| self.answer(&loss.question.key).is_some_and(Kept::is_found);
        recovery.unmatched.retain(|loss| !is_found(loss));
        recovery
    }

    pub fn recovery(&self, document: &Document) -> Recovery {
        let mut recovery = Recovery::default();
        for question in document.answerable() {
            let heads = || self.heads(About::Answer, &question.key).iter().filter_map(Said::kept);
            let sent = || heads().filter(|kept| kept.credit.line.is_some());
            if sent().count() > 1 {
                let sides = sent().map(Loss::of).collect();
                recovery.disputes.push(Dispute { question: question.asked(), sides });
                continue;
            }
            // Of several words, each that the file does not hold waits for the person.
            for kept in heads() {
                let list = match self.standing(Some(kept), question) {
                    Standing::Dropped => &mut recovery.dropped,
                    Standing::Conflict => &mut recovery.conflicts,
                    Standing::Intact | Standing::Found => continue,
                };
                let (id, theirs) = (question.id.clone(), question.reply());
                list.push(Loss { id, question: question.asked(), theirs, ..Loss::of(kept) });
            }
        }

        let questions: Vec<&Question> = document.questions().collect();
        let alike =
            LazyCell::new(|| Likeness::among(questions.iter().map(|q| q.asked().own_words())));
        let unmatched = |loss: Loss| {
            let best = alike
                .best(&loss.question.own_words(), 0.35)
                .into_iter()
                .take(3)
                .map(|(at, _)| questions[at]);
            let suggest = |q: &Question| Suggestion {
                key: q.key.clone(),
                id: q.id.clone(),
                title: q.title.clone(),
                answer: q.reply(),
            };
            Loss { suggestions: best.map(suggest).collect(), ..loss }
        };
        let gone = self.gone(document).into_iter();
        recovery.unmatched = gone.map(Loss::of).map(unmatched).collect();

        let keys: LazyCell<HashMap<_, _>, _> = LazyCell::new(|| document.by_key());
        let mut offers: Vec<_> = self.all_kept(About::Offer).collect();
        offers.sort_by_key(|offer| offer.credit.sequence);
        for offer in offers {
            match offered_to(&offer.question.key).and_then(|key| keys.get(key)) {
                Some(question) if question.holds(offer.answer) => {}
                Some(question) => recovery.conflicts.push(Loss {
                    id: question.id.clone(),
                    theirs: question.reply(),
                    ..Loss::of(offer)
                }),
                None => recovery.unmatched.push(unmatched(Loss::of(offer))),
            }
        }
        let drafts =
            self.all_kept(About::Draft).filter(|draft| !keys.contains_key(&*draft.question.key));
        recovery.drafts = drafts.map(Loss::of).map(unmatched).collect();
        recovery.drafts.sort_by(|a, b| a.question.key.cmp(&b.question.key));
        recovery
    }
}
