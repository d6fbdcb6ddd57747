//! Which question a decision comes from, and whether that answer has changed since.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use crate::journal::{Anchor, Event, JournalState};
use crate::model::{Decision, Document, Question, ids_in};
use crate::text::{Likeness, Words};

/// Links the decisions to the questions. The event puts on record the answers that new decisions
/// are first seen with.
pub fn link_decisions(
    decisions: &mut Document,
    questions: &Document,
    state: &JournalState,
) -> Option<Event> {
    let all: Vec<&Question> = questions.questions().collect();
    let by_key = questions.by_key();
    let by_id: HashMap<&str, &Question> = all.iter().rev().map(|q| (q.id.as_str(), *q)).collect();
    let alike = LazyCell::new(|| {
        Likeness::among(all.iter().flat_map(|q| [&q.text, &q.title]).map(|text| Words::of(text)))
    });
    let origins = |decision: &Decision| {
        let mentioned = decision.sources.iter().cloned().chain(ids_in(&decision.original_question));
        let named: Vec<_> =
            mentioned.filter_map(|id| by_id.get(id.as_str())).map(|q| Anchor::of(q)).collect();
        if !named.is_empty() {
            return named;
        }
        let wording = if decision.original_question.is_empty() {
            &decision.title
        } else {
            &decision.original_question
        };
        let best = alike.best(&Words::of(wording), 0.7);
        // A tie between two questions tells nothing.
        let is_clear = |&(at, top): &(usize, f32)| {
            best.iter().all(|&(other, likeness)| other / 2 == at / 2 || likeness < top)
        };
        Vec::from_iter(
            best.first().copied().filter(is_clear).map(|(at, _)| Anchor::of(all[at / 2])),
        )
    };

    let mut new = BTreeMap::new();
    for decision in &mut decisions.decisions {
        let anchors = state.decisions.get(&decision.key).cloned().unwrap_or_else(|| {
            let anchors = origins(decision);
            new.extend((!anchors.is_empty()).then(|| (decision.key.clone(), anchors.clone())));
            anchors
        });
        for anchor in anchors {
            let Some(question) = by_key.get(anchor.key.as_str()) else { continue };
            decision.answer_changed |= Anchor::of(question) != anchor;
            decision.questions.push(anchor.key);
        }
    }
    (!new.is_empty()).then_some(Event::Decided { anchors: new })
}
