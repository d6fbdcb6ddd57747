//! The person's words for decisions, and whether the file still holds them.

use std::collections::{BTreeSet, HashSet};

use crate::journal::{About, Deed, Ledger, Said, Says, Waiver};
use crate::model::{
    Decision, DecisionStatus, Document, RemovedDecision, Settlement, Topic, share_a_half,
};
use crate::text::gist;

/// The subject of a decision's words, settled or being typed, and the words.
fn words_of(said: &Said) -> Option<(&String, &Settlement)> {
    match &said.says {
        Says::Settles { topic, settlement } => Some((&topic.subject, settlement)),
        Says::Settling { subject, settlement } => Some((subject, settlement)),
        _ => None,
    }
}

impl Ledger {
    /// The reasons that decisions were sent back with.
    pub fn objections(&self) -> Vec<String> {
        let reasons = self.all(About::Reopening).filter_map(|said| match &said.says {
            Says::Reopens { decision, reason } if !reason.is_empty() => Some((decision, reason)),
            _ => None,
        });
        reasons.collect::<BTreeSet<_>>().into_iter().map(|(_, reason)| reason.clone()).collect()
    }

    pub(super) fn annotate_decisions(&self, document: &mut Document) {
        let (round, decisions) = (document.round(), &mut document.decisions);
        let all = self.all(About::Settlement).chain(self.all(About::Settling));
        let recorded: BTreeSet<&String> =
            all.filter_map(words_of).map(|(subject, _)| subject).collect();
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
            let words = |about| Some(words_of(self.said(about, &decision.subject)?)?.1);
            let (settled, typed) = (words(About::Settlement), words(About::Settling));
            decision.draft = typed.cloned();
            decision.dropped = settled.filter(|settled| !decision.holds(settled)).cloned();
            decision.is_settled = decision.status == DecisionStatus::Revised
                || (settled.is_some() && decision.dropped.is_none());
            decision.reopened =
                match self.said(About::Reopening, &decision.key).map(|said| &said.says) {
                    Some(Says::Reopens { reason, .. }) => Some(reason.clone()),
                    _ => None,
                };
            decision.settled_as_written = decision.status.is_final()
                && self.is_waived(Waiver::AsWritten, &decision.key)
                && !self.is_waived(Waiver::Upheld, &decision.key);
        }
        let removed = |subject: &String| match &self.said(About::Settlement, subject)?.says {
            Says::Settles { topic, settlement } if topic.round == round => {
                Some(RemovedDecision { topic: topic.clone(), settlement: settlement.clone() })
            }
            _ => None,
        };
        document.removed_decisions = vacated.into_iter().filter_map(removed).collect();
    }
}

impl Decision {
    /// Makes its words the person's. `document` is the one that holds it.
    pub fn settling(&self, document: &Document) -> Deed {
        let Self { subject, id, title, original_question, decision, implication, .. } =
            self.clone();
        Deed::say(Says::Settles {
            topic: Topic { subject, id, title, original_question, round: document.round() },
            settlement: Settlement { decision: Some(decision), implication: Some(implication) },
        })
    }

    /// It was a side of a contradiction, and was settled in the same words.
    pub fn leaving_as_written(&self) -> [Deed; 2] {
        let message = format!("Left {} as it was written.", self.id);
        Deed::waive(Waiver::AsWritten, self.key.clone(), message)
    }

    /// The person stands by it, having seen the other side.
    pub fn upholding(&self) -> [Deed; 2] {
        Deed::waive(Waiver::Upheld, self.key.clone(), format!("{} holds.", self.id))
    }

    fn holds(&self, settled: &Settlement) -> bool {
        let texts =
            [(&settled.decision, &self.decision), (&settled.implication, &self.implication)];
        self.status.is_final()
            && texts
                .iter()
                .all(|(theirs, own)| theirs.iter().all(|text| gist(text, 0) == gist(own, 0)))
    }
}
