//! What each version 1 record says, in today's words.

use super::Import;
use super::operations::Open;
use super::record::{self, Event};
use crate::journal::rekey::Origin;
use crate::journal::{
    About, Act, Anchor, Asks, Deed, Given, InForce, Record, Says, Sighting, Subject, Waiver,
};
use crate::model::{AnswerContent, AnswerSource, Topic};

/// A prefix told what kind of thing was set aside.
fn waiver(subject: &str) -> Option<Deed> {
    let (prefix, what) = subject.split_once(':')?;
    let waiver = match prefix {
        "error" => Waiver::Error,
        "unread" => Waiver::Unread,
        "contradiction" => Waiver::Contradiction,
        "decision" => Waiver::ChangedAnswer,
        "as-written" => Waiver::AsWritten,
        "upheld" => Waiver::Upheld,
        "reply" => Waiver::Reply,
        _ => return None,
    };
    Some(Deed::say(Says::Waives(waiver, what.into())))
}

fn asks(name: String) -> (Asks, String) {
    match name.split_once(':') {
        Some(("must", key)) => (Asks::Must, key.into()),
        Some(("contradiction", key)) => (Asks::Contradiction, key.into()),
        Some(("error", digest)) => (Asks::Error, digest.into()),
        _ => (Asks::Entry, name),
    }
}

impl Import<'_> {
    pub(super) fn add_words(&mut self, event: Event, open: &mut Open) {
        let is_handover = matches!(
            event,
            Event::Waiting { .. }
                | Event::HandedOff(_)
                | Event::Sent { .. }
                | Event::TakenBack
                | Event::Adopted { .. }
        );
        if is_handover {
            open.act = Act::Handover;
        }
        let say = |says| vec![Deed::say(says)];
        let end = |about: About, name| vec![Deed::End(about.named(name))];
        let deeds = match event {
            Event::Found { question, answer, reworded_from } => {
                open.act = Act::Found;
                let kept = self.ledger.answer(&question.key);
                let is_persons = kept
                    .is_some_and(|kept| kept.source != AnswerSource::File && kept.answer.is_some());
                if self.has_twin && is_persons {
                    return;
                }
                let origin = Origin { key: reworded_from, is_reworded: false };
                self.ledger.finding(question, answer, origin).collect()
            }
            Event::Adopted { .. } if self.has_twin => return,
            Event::Adopted { question, answer, source } => {
                say(Says::Answer(Given::new(question, Some(answer), source)))
            }
            Event::Confirmed { question, answer } => {
                say(Says::Answer(Given::new(question, Some(answer), AnswerSource::Chosen)))
            }
            Event::Dismissed { question, is_draft: true } => {
                vec![Deed::GiveUp(About::Draft.named(question.key))]
            }
            Event::Dismissed { question, .. } => {
                vec![Deed::GiveUp(Subject::answer_at(&question.key))]
            }
            Event::Waiting { question, on: Some(on) } => say(Says::Waits { question, on }),
            Event::Waiting { question, .. } => end(About::Wait, question.key),
            Event::HandedOff(handoff) => say(Says::HandsOff(handoff)),
            Event::Offered { question, answer } => {
                vec![Deed::offer(question, answer, open.by.as_deref().unwrap_or_default())]
            }
            Event::Passed { question, note } => Deed::pass(question, &note).into(),
            Event::Heard { marks } => marks.iter().filter_map(|mark| waiver(mark)).collect(),
            Event::Settled { subject, settlement: Some(settlement) } => {
                let topic = self.topics.get(&subject).cloned();
                say(Says::Settles {
                    topic: topic.unwrap_or(Topic { subject, ..Topic::default() }),
                    settlement,
                })
            }
            Event::Settled { subject, .. } => end(About::Settlement, subject),
            // It came after the words that it is the topic of.
            Event::Topic(new) => {
                for deed in &mut open.deeds {
                    if let Deed::Say(word) = deed
                        && let Says::Settles { topic, .. } = &mut word.says
                        && topic.subject == new.subject
                    {
                        topic.clone_from(&new);
                    }
                }
                self.topics.insert(new.subject.clone(), new);
                return;
            }
            Event::Reopened { decision, reason: Some(reason) } => {
                say(Says::Reopens { decision, reason })
            }
            Event::Reopened { decision, .. } => end(About::Reopening, decision),
            Event::Waived { subject, message } => {
                waiver(&subject).into_iter().chain([Deed::note(message)]).collect()
            }
            Event::Noted { message } => vec![Deed::note(message)],
            Event::Archived { asks: Some(names), reason } => {
                say(Says::PutsAway { asks: names.into_iter().map(asks).collect(), reason })
            }
            Event::Archived { .. } => end(About::Archive, String::new()),
            Event::Sent { anchors } => {
                let anchors = anchors.into_iter().map(|old| self.anchor(old));
                let answers = anchors.map(|anchor| (anchor.key, anchor.answer)).collect();
                say(Says::Sends(crate::journal::Parcel { answers, ..Default::default() }))
            }
            Event::TakenBack => end(About::Send, String::new()),
            _ => return,
        };
        open.deeds.extend(deeds);
    }

    pub(super) fn note_anchors(&mut self, record: &Record) {
        let answers: Vec<_> = match record {
            Record::Said(operation) => {
                let given = operation.words.iter().filter_map(|word| word.says.given());
                given.map(|given| (&given.question, given.answer.as_ref())).collect()
            }
            Record::Saw(Sighting::Rival { question, answer }) => vec![(question, Some(answer))],
            Record::Same(aliases) => aliases
                .iter()
                .filter_map(|new| Some((new.question.as_ref()?, new.answer.as_ref())))
                .collect(),
            _ => Vec::new(),
        };
        for (question, answer) in answers {
            let old = (question.key.clone(), AnswerContent::fingerprint(answer));
            self.anchors.insert(old, Anchor::of_content(question, answer));
        }
    }

    /// One that fits no answer on record fits none in the file either. A choice's digest may follow the fingerprint.
    pub(super) fn anchor(&self, old: Anchor) -> Anchor {
        let fingerprint = old.answer.get(..16).unwrap_or_default();
        self.anchors.get(&(old.key.clone(), fingerprint.into())).cloned().unwrap_or(old)
    }

    /// It did not say whose the answer was.
    pub(super) fn in_force(&self, old: record::InForce) -> InForce {
        let record::InForce { question, answer, is_said } = old;
        let shelved = self.ledger.shelved_with(&question.key, answer.as_ref());
        let said = shelved
            .map(|kept| kept.said.clone())
            .or_else(|| self.ledger.said_before(&question, answer?));
        InForce { said: said.filter(|_| is_said), key: question.key }
    }
}
