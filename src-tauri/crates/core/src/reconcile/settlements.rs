//! The person's words for decisions, and whether the file still holds them.

use std::collections::{BTreeSet, HashSet};

use crate::journal::{Event, JournalState};
use crate::model::{
    Decision, DecisionStatus, Document, RemovedDecision, Settlement, Topic, share_a_half,
};
use crate::text::unstyled;

const AS_WRITTEN: &str = "as-written";
const UPHELD: &str = "upheld";

impl JournalState {
    pub(super) fn annotate_decisions(&self, document: &mut Document) {
        let (round, decisions) = (document.round(), &mut document.decisions);
        let recorded: BTreeSet<&String> = self.settled.keys().chain(self.settling.keys()).collect();
        let present: HashSet<&String> =
            decisions.iter().map(|decision| &decision.subject).collect();
        let mut vacated: Vec<&String> =
            recorded.iter().copied().filter(|subject| !present.contains(subject)).collect();
        for decision in decisions {
            // A decision with a new title, or a reworded question, keeps the subject on record.
            if !recorded.contains(&decision.subject)
                && let Some(at) =
                    vacated.iter().position(|old| share_a_half(old, &decision.subject))
            {
                decision.subject.clone_from(vacated.remove(at));
            }
            decision.draft = self.settling.get(&decision.subject).cloned();
            let is_dropped = |settled: &&Settlement| !decision.holds(settled);
            let settled = self.settled.get(&decision.subject);
            decision.dropped = settled.filter(is_dropped).cloned();
            decision.is_settled = decision.status == DecisionStatus::Revised
                || (settled.is_some() && decision.dropped.is_none());
            decision.reopened = self.reopened.get(&decision.key).cloned();
            let is_waived = |what| self.waived.contains(&decision.waiver_subject(what));
            decision.settled_as_written =
                decision.status.is_final() && is_waived(AS_WRITTEN) && !is_waived(UPHELD);
        }
        let removed = |subject: &String| {
            let topic = self.topics.get(subject).filter(|topic| topic.round == round)?.clone();
            Some(RemovedDecision { topic, settlement: self.settled.get(subject)?.clone() })
        };
        document.removed_decisions = vacated.into_iter().filter_map(removed).collect();
    }
}

impl Decision {
    /// Puts on record what it is about. `document` is the one that holds it.
    pub fn topic_record(&self, document: &Document) -> Event {
        let Self { subject, id, title, original_question, .. } = self.clone();
        Event::Topic(Topic { subject, id, title, original_question, round: document.round() })
    }

    /// Puts its words on record as the person's.
    pub fn settlement_record(&self) -> Event {
        let (decision, implication) = (Some(self.decision.clone()), Some(self.implication.clone()));
        Event::Settled {
            subject: self.subject.clone(),
            settlement: Some(Settlement { decision, implication }),
        }
    }

    /// Notes that it was a side of a contradiction, and was settled in the same words.
    pub fn as_written_record(&self) -> Event {
        let message = format!("Left {} as it was written.", self.id);
        Event::Waived { subject: self.waiver_subject(AS_WRITTEN), message }
    }

    /// Notes that the person stands by it, having seen the other side.
    pub fn upheld_record(&self) -> Event {
        Event::Waived {
            subject: self.waiver_subject(UPHELD),
            message: format!("{} holds.", self.id),
        }
    }

    fn waiver_subject(&self, what: &str) -> String {
        format!("{what}:{}", self.key)
    }

    fn holds(&self, settled: &Settlement) -> bool {
        let texts =
            [(&settled.decision, &self.decision), (&settled.implication, &self.implication)];
        self.status.is_final()
            && texts.iter().all(|(theirs, own)| {
                theirs.iter().all(|text| unstyled(text, 0) == unstyled(own, 0))
            })
    }
}
