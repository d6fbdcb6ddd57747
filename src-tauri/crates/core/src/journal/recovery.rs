//! Compares the record with the document: what to put on record, and what a rewrite lost.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::rekey::predecessors;
use super::state::RecordedAnswer;
use super::{Event, JournalState, offered_to};
use crate::formats::ParsedFile;
use crate::model::{
    AnswerContent, AnswerSource, Document, MissionState, Question, QuestionContent,
};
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
    fn new(question: &QuestionContent, mine: Option<AnswerContent>, source: AnswerSource) -> Self {
        Self {
            id: question.id.clone(),
            question: question.clone(),
            mine,
            theirs: None,
            source,
            by: None,
            is_offer: offered_to(&question.key).is_some(),
            suggestions: Vec::new(),
        }
    }

    fn of(kept: &RecordedAnswer) -> Self {
        Self { by: kept.by.clone(), ..Self::new(&kept.question, kept.answer.clone(), kept.source) }
    }
}

impl Recovery {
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

fn standing(kept: Option<&RecordedAnswer>, question: &Question) -> Standing {
    let Some(kept) = kept else {
        return if question.answer.is_some() { Standing::Found } else { Standing::Intact };
    };
    if question.holds(kept.answer.as_ref()) {
        return Standing::Intact;
    }
    match question.reply() {
        None => Standing::Dropped,
        Some(found)
            if kept.source == AnswerSource::File && has_same_letters(kept, question, &found) =>
        {
            Standing::Conflict
        }
        Some(_) if kept.source == AnswerSource::File => Standing::Found,
        Some(found) if kept.replaced.contains(&found.unstyled()) => Standing::Dropped,
        Some(_) if kept.answer.is_none() => Standing::Found,
        Some(_) => Standing::Conflict,
    }
}

/// A typed `A` has stayed, and the choices have moved around it.
fn has_same_letters(kept: &RecordedAnswer, question: &Question, found: &AnswerContent) -> bool {
    let places = |picked: &[String], all: &[String]| {
        all.iter().map(|choice| picked.contains(choice)).collect::<Vec<_>>()
    };
    let said = kept
        .answer
        .as_ref()
        .filter(|said| !said.choices.is_empty() && kept.is_reordered_in(question));
    said.is_some_and(|said| {
        places(&said.choices, &kept.question.choices)
            == places(&found.choices, &question.asked().choices)
    })
}

impl JournalState {
    /// How a write that was cut off ended, going by the file.
    pub fn outcome_of_pending(&self, file: &ParsedFile) -> Option<Event> {
        let (_, changes) = self.pending.as_ref()?;
        let questions = file.document.by_key();
        let arrived = changes.iter().all(|change| {
            questions.get(change.question.key.as_str()).is_some_and(|q| q.reply() == change.answer)
        });
        if arrived {
            Some(Event::Saved { digest: digest(file.bytes()) })
        } else {
            self.abandonment()
        }
    }

    /// Gives up a write that was cut off. Its answers stay as drafts.
    pub fn abandonment(&self) -> Option<Event> {
        self.pending.as_ref().map(|_| Event::Failed { cause: "the write was cut off".into() })
    }

    /// Records for the answers in the file that are not yet on record.
    pub fn findings(&self, document: &Document) -> Vec<Event> {
        if document.mission.as_ref().is_some_and(|m| m.state(false) == MissionState::Completed) {
            return (!self.kept.is_empty() || self.listed.is_some())
                .then_some(Event::Closed)
                .into_iter()
                .collect();
        }
        let (mut found, mut rivals) = (Vec::new(), Vec::new());
        for (question, reply) in document.questions().filter_map(|q| Some((q, q.reply()?))) {
            let kept = self.kept.get(&question.key);
            match standing(kept, question) {
                // An answer that was replaced is on record already.
                Standing::Intact | Standing::Dropped => {}
                Standing::Found => found.push((question, reply)),
                _ if kept.is_some_and(|kept| {
                    kept.rival == Some(AnswerContent::fingerprint(Some(&reply)))
                }) => {}
                _ => rivals.push(Event::Observed { question: question.asked(), answer: reply }),
            }
        }
        let gone = if found.is_empty() { Vec::new() } else { self.gone(document) };
        let reworded_from = predecessors(&found, gone);
        let event = |((question, answer), reworded_from): (&(&Question, AnswerContent), _)| {
            Event::Found { question: question.asked(), answer: answer.clone(), reworded_from }
        };
        found.iter().zip(reworded_from).map(event).chain(rivals).collect()
    }

    /// The answers whose question is not in the document, oldest first. Rewording a question is just
    /// what a non-answer asks for.
    fn gone(&self, document: &Document) -> Vec<&RecordedAnswer> {
        let keys: HashSet<&str> = document.answerable().map(|q| q.key.as_str()).collect();
        let is_gone = |kept: &&RecordedAnswer| {
            !keys.contains(kept.question.key.as_str())
                && kept.answer.as_ref().is_some_and(|answer| answer.non_answer().is_none())
        };
        let mut gone: Vec<&RecordedAnswer> = self.kept.values().filter(is_gone).collect();
        gone.sort_by_key(|kept| kept.sequence);
        gone
    }

    /// What went with a file that was deleted: the person's answers, not those that were found in it.
    pub fn recovery_without_file(&self) -> Recovery {
        let mut recovery = self.recovery(&Document::default());
        recovery.unmatched.retain(|loss| loss.source != AnswerSource::File);
        recovery
    }

    pub fn recovery(&self, document: &Document) -> Recovery {
        let mut recovery = Recovery::default();
        for question in document.answerable() {
            let Some(kept) = self.kept.get(&question.key) else { continue };
            let theirs = question.reply();
            let list = match standing(Some(kept), question) {
                Standing::Dropped => &mut recovery.dropped,
                Standing::Conflict => &mut recovery.conflicts,
                Standing::Intact | Standing::Found => continue,
            };
            let id = question.id.clone();
            list.push(Loss { id, question: question.asked(), theirs, ..Loss::of(kept) });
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
        let mut offers: Vec<_> = self.offers.values().collect();
        offers.sort_by_key(|offer| offer.sequence);
        for offer in offers {
            match offered_to(&offer.question.key).and_then(|key| keys.get(key)) {
                Some(question) if question.holds(offer.answer.as_ref()) => {}
                Some(question) => recovery.conflicts.push(Loss {
                    id: question.id.clone(),
                    theirs: question.reply(),
                    ..Loss::of(offer)
                }),
                None => recovery.unmatched.push(unmatched(Loss::of(offer))),
            }
        }
        let drafts =
            self.drafts.values().filter(|(question, _)| !keys.contains_key(question.key.as_str()));
        recovery.drafts = drafts
            .map(|(question, draft)| {
                unmatched(Loss::new(question, Some(draft.clone()), AnswerSource::Chosen))
            })
            .collect();
        recovery.drafts.sort_by(|a, b| a.question.key.cmp(&b.question.key));
        recovery
    }
}
