//! Which question a decision comes from, and whether that answer has changed since.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::journal::{Anchor, Deed, Ledger, Sighting, Waiver};
use crate::model::{AnswerContent, Decision, Document, Question, ids_in};
use crate::text::{Likeness, Words, fingerprint, hex};

/// Finds the questions that a decision names, or else the one that it words most alike.
pub(crate) fn origins_in(questions: &Document) -> impl Fn(&Decision) -> Vec<Anchor> {
    let all: Vec<&Question> = questions.questions().collect();
    let by_id: HashMap<&str, &Question> = all.iter().rev().map(|q| (q.id.as_str(), *q)).collect();
    let alike = LazyCell::new(|| {
        let texts = questions.questions().flat_map(|q| [&q.text, &q.title]);
        Likeness::among(texts.map(|text| Words::of(text)))
    });
    move |decision: &Decision| {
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
    }
}

/// Links the decisions to the questions. The sighting puts on record the answers that new decisions
/// are first seen with.
pub(super) fn link_decisions(
    decisions: &mut Document,
    questions: &Document,
    ledger: &Ledger,
) -> Option<Sighting> {
    let (by_key, origins) = (questions.by_key(), origins_in(questions));
    let mut new = BTreeMap::new();
    for decision in &mut decisions.decisions {
        let mut anchors = ledger.decisions.get(&decision.key).cloned().unwrap_or_else(|| {
            let anchors = origins(decision);
            new.extend((!anchors.is_empty()).then(|| (decision.key.clone(), anchors.clone())));
            anchors
        });
        anchors.retain(|anchor| by_key.contains_key(anchor.key.as_str()));
        decision.answer_changed = ledger.overtaken(&decision.key, &anchors, &by_key).is_some();
        decision.questions = anchors.into_iter().map(|anchor| anchor.key).collect();
    }
    // Going by the wording alone would name too many.
    if decisions.decisions.iter().any(|decision| !decision.sources.is_empty()) {
        decisions.uncovered = uncovered(decisions, questions);
    }
    (!new.is_empty()).then_some(Sighting::Decided(new))
}

/// The ids of the answered questions that none of these linked decisions comes from.
pub(crate) fn uncovered(decisions: &Document, questions: &Document) -> Vec<String> {
    let covered: HashSet<&String> = decisions.decisions.iter().flat_map(|d| &d.questions).collect();
    let left_out = questions.questions().filter(|q| q.is_answered() && !covered.contains(&q.key));
    left_out.map(|question| question.id.clone()).collect()
}

impl Ledger {
    /// Names a decision with today's answers, if it was written for others and the person has not
    /// said that it still holds.
    fn overtaken(
        &self,
        decision: &str,
        anchors: &[Anchor],
        questions: &HashMap<&str, &Question>,
    ) -> Option<String> {
        let pairs =
            || anchors.iter().filter_map(|old| Some((old, *questions.get(old.key.as_str())?)));
        pairs().find(|(old, question)| Anchor::of(question) != **old)?;
        let answers = pairs().map(|(_, q)| AnswerContent::fingerprint(q.reply().as_ref()));
        let answers = answers.fold(0, |seed, answer| fingerprint(&answer, seed));
        Some(format!("{decision}:{}", hex(answers)))
            .filter(|name| !self.is_waived(Waiver::ChangedAnswer, name))
    }

    /// For the questions' journal: the decision holds for the answers as they are now.
    pub fn reaffirmation(&self, decision: &Decision, questions: &Document) -> Option<[Deed; 2]> {
        let anchors = self.decisions.get(&decision.key)?;
        let subject = self.overtaken(&decision.key, anchors, &questions.by_key())?;
        let message = format!("{} still holds, though its answer has changed.", decision.id);
        Some(Deed::waive(Waiver::ChangedAnswer, subject, message))
    }
}
