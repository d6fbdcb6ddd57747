//! The person's words for decisions, and whether the file still holds them.

use std::collections::{BTreeSet, HashSet};

use crate::journal::{Event, JournalState};
use crate::model::{Decision, Settlement, share_a_half};
use crate::text::same_words;

impl JournalState {
    pub(super) fn annotate_decisions(&self, decisions: &mut [Decision]) {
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
            decision.dropped = self.settled.get(&decision.subject).filter(is_dropped).cloned();
        }
    }
}

impl Decision {
    /// Puts its words on record as the person's.
    pub fn settlement_record(&self) -> Event {
        let (decision, implication) = (Some(self.decision.clone()), Some(self.implication.clone()));
        Event::Settled {
            subject: self.subject.clone(),
            settlement: Some(Settlement { decision, implication }),
        }
    }

    fn holds(&self, settled: &Settlement) -> bool {
        let texts =
            [(&settled.decision, &self.decision), (&settled.implication, &self.implication)];
        self.status.is_final()
            && texts.iter().all(|(theirs, own)| theirs.iter().all(|text| same_words(text, own)))
    }
}
