//! Which questions go to a colleague, and who has been asked what.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{handed, is_same_name, message, name_of, page};
use crate::journal::{Deed, Handed, Handoff, Ledger, Says};
use crate::model::{Document, Question};
use crate::text::digest;
use crate::{Error, Result};

/// The open questions of one file that wait on one colleague.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Colleague {
    /// Empty for "someone".
    pub name: String,
    /// RFC 3339, in UTC.
    pub since: Option<String>,
    /// A message or a page with all of these has gone to them.
    pub was_asked: bool,
    pub questions: Vec<Listed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Listed {
    pub id: String,
    pub key: String,
    pub title: String,
}

impl Listed {
    fn of(Question { id, key, title, .. }: &Question) -> Self {
        Self { id: id.clone(), key: key.clone(), title: title.clone() }
    }
}

impl Document {
    fn waiting(&self) -> BTreeMap<&str, Vec<&Question>> {
        let mut waiting: BTreeMap<&str, Vec<&Question>> = BTreeMap::new();
        for question in self.questions() {
            question
                .waiting_on
                .iter()
                .for_each(|who| waiting.entry(who).or_default().push(question));
        }
        waiting
    }

    /// For an annotated document.
    pub fn colleagues(&self) -> Vec<Colleague> {
        let asked = |(name, questions): (&str, Vec<&Question>)| Colleague {
            name: name.into(),
            was_asked: questions.iter().all(|question| question.was_handed_off),
            since: questions.iter().filter_map(|question| question.waiting_since.clone()).min(),
            questions: questions.into_iter().map(Listed::of).collect(),
        };
        self.waiting().into_iter().map(asked).collect()
    }
}

/// Some questions of an annotated document, on their way to one colleague.
pub struct Handing<'a> {
    pub(super) document: &'a Document,
    pub(super) questions: Vec<&'a Question>,
    pub(super) handoff: Handoff,
    pub project: String,
    pub sender: Option<String>,
    /// A line from the sender.
    pub note: String,
}

impl<'a> Handing<'a> {
    /// `named` are ids or keys, and none means all that are open. `place` tells this file from
    /// another with the same questions.
    pub fn new(document: &'a Document, named: &[String], to: &str, place: &str) -> Result<Self> {
        document.require_intact()?;
        let named = named
            .iter()
            .map(|name| Ok(&document.question(name)?.key))
            .collect::<Result<Vec<_>>>()?;
        let is_meant = |question: &&Question| {
            if named.is_empty() { question.open } else { named.contains(&&question.key) }
        };
        let questions: Vec<_> = document.questions().filter(is_meant).collect();
        if questions.is_empty() {
            return Err(Error::Refused("no question is open; name those to hand off".into()));
        }
        let (to, handed) = (name_of(to), handed(questions.iter().copied()));
        let code = digest(&serde_json::to_vec(&(place, &to, &handed)).unwrap_or_default());
        let recommended = |question: &&Question| {
            let choice = question.choice(question.recommendation.as_ref()?.choice.as_ref()?)?;
            (!choice.is_other).then(|| (question.key.clone(), choice.text.clone()))
        };
        let recommended = questions.iter().filter_map(recommended).collect();
        let handoff = Handoff { code, to, questions: handed, recommended };
        Ok(Self {
            document,
            questions,
            handoff,
            project: String::new(),
            sender: None,
            note: String::new(),
        })
    }

    pub fn code(&self) -> &str {
        &self.handoff.code
    }

    pub fn listed(&self) -> Vec<Listed> {
        self.questions.iter().copied().map(Listed::of).collect()
    }

    /// What goes on record: the ids and letters as they are sent, and that the open ones wait.
    pub fn deeds(&self) -> Vec<Deed> {
        let to = &self.handoff.to;
        let unmarked = self
            .questions
            .iter()
            .filter(|question| question.open && question.waiting_on.as_ref() != Some(to));
        let waits =
            unmarked.map(|question| Says::Waits { question: question.asked(), on: to.clone() });
        [Says::HandsOff(self.handoff.clone())].into_iter().chain(waits).map(Deed::say).collect()
    }

    pub fn message(&self) -> String {
        message::first(&self.handoff.to, &self.project, &self.note, &self.questions)
    }

    /// With the ids and letters of the first message, whatever they are by now.
    pub fn reminder(&self, ledger: &Ledger) -> String {
        let Handoff { to, questions, .. } = &self.handoff;
        let handoffs = ledger.handoffs();
        let sent = || {
            let theirs = handoffs.iter().rev().filter(|sent| is_same_name(&sent.to, to));
            theirs.flat_map(|sent| &sent.questions)
        };
        let as_sent = |now: &Handed| {
            sent().find(|then| then.question.key == now.question.key).unwrap_or(now).clone()
        };
        message::reminder(to, &self.project, &questions.iter().map(as_sent).collect::<Vec<_>>())
    }

    pub fn page(&self) -> Result<String> {
        page::page(self)
    }
}
