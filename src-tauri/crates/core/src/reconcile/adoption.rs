//! What a JSON file takes over from the journal of its Markdown twin.

use crate::journal::{Event, JournalState, RecordedAnswer};
use crate::model::{AnswerContent, AnswerSource, Topic};

impl JournalState {
    /// Records for the person's words in `other` that are new to this state. Each is taken once,
    /// and none replaces what the person said here.
    pub fn adoptions(&self, other: &Self) -> Vec<Event> {
        let takes_hold = other.sending.handover.held && self.sending == Default::default();
        let mut events = Vec::from_iter(takes_hold.then_some(Event::Held));
        let handoffs = other.handoffs.iter().filter(|handoff| !self.has_handoff(&handoff.code));
        events.extend(handoffs.cloned().map(Event::HandedOff));
        let mut settled: Vec<_> = other
            .settled
            .iter()
            .filter(|(subject, _)| {
                !self.topics.contains_key(*subject) && !self.settled.contains_key(*subject)
            })
            .collect();
        settled.sort_by_key(|(subject, _)| *subject);
        for (subject, settlement) in settled {
            let topic = other
                .topics
                .get(subject)
                .cloned()
                .unwrap_or_else(|| Topic { subject: subject.clone(), ..Topic::default() });
            events.extend([
                Event::Topic(topic),
                Event::Settled { subject: subject.clone(), settlement: Some(settlement.clone()) },
            ]);
        }

        let mut theirs: Vec<&RecordedAnswer> =
            other.kept.values().filter(|kept| kept.source != AnswerSource::File).collect();
        theirs.sort_by_key(|kept| kept.sequence);
        for RecordedAnswer { question, answer, source, by, .. } in theirs {
            let last = self.adopted.get(&question.key);
            let is_last = |answer: &Option<AnswerContent>| {
                last == Some(&AnswerContent::fingerprint(answer.as_ref()))
            };
            let is_answered_here = self
                .kept
                .get(&question.key)
                .is_some_and(|own| own.source != AnswerSource::File && !is_last(&own.answer));
            if let Some(answer) = answer.clone().filter(|_| !is_answered_here && !is_last(answer)) {
                events.push(Event::Operation {
                    id: String::new(),
                    by: by.clone(),
                    edits: Vec::new(),
                });
                events.push(Event::Adopted { question: question.clone(), answer, source: *source });
            }
        }
        events
    }
}
