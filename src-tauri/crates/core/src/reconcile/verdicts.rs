//! A verdict belongs to the question and answer that it was first seen with, and lapses when they
//! change.

use std::collections::{BTreeMap, HashMap};

use super::Snapshot;
use crate::formats::Evaluation;
use crate::journal::{Anchor, Deed, Ledger, Record, Sighting, Waiver};
use crate::model::{Document, Question, Verdict, VerdictKind};
use crate::text::{gist_of, hex, unstyled};
use crate::{Error, Result};

impl Snapshot {
    /// Whether an answer was given or changed since the last evaluation, or there is none.
    pub fn needs_evaluation(&self) -> bool {
        let anchors = self.evaluation.as_ref().and(self.ledger.evaluation.as_ref());
        let judged: HashMap<&String, &Anchor> =
            anchors.iter().flat_map(|(_, anchors)| anchors.values()).map(|a| (&a.key, a)).collect();
        let mut questions = self.file.iter().flat_map(|file| file.document.questions());
        questions.any(|q| q.answer.is_some() && judged.get(&q.key) != Some(&&Anchor::of(q)))
    }
}

impl Document {
    /// The answers that a current verdict sets against each other: two, or one where it names no other.
    pub(crate) fn contradictions(&self) -> Vec<Vec<&Question>> {
        let mut all: Vec<Vec<&Question>> = Vec::new();
        for question in self.questions() {
            let Some(verdict) = question.verdict.as_ref().filter(|v| v.is_side()) else { continue };
            let others = verdict.contradicts.iter().filter_map(|id| self.question(id).ok());
            let mut pairs: Vec<_> = others.map(|other| vec![question, other]).collect();
            pairs.extend(pairs.is_empty().then(|| vec![question]));
            pairs.iter_mut().for_each(|pair| pair.sort_by_key(|side| side.line));
            pairs.retain(|pair| !all.contains(pair));
            all.extend(pairs);
        }
        all
    }
}

impl Evaluation {
    /// The record that ties the verdicts to today's answers, if this evaluation is new.
    pub fn first_sight(&self, document: &Document, ledger: &Ledger) -> Option<Record> {
        let is_known = ledger.evaluation.as_ref().is_some_and(|(stamp, _)| *stamp == self.stamp);
        (!is_known && document.questions().next().is_some()).then(|| self.about(document))
    }

    /// The record that ties the verdicts to this document's answers.
    pub fn about(&self, document: &Document) -> Record {
        let mut anchors = BTreeMap::new();
        for question in document.questions() {
            anchors.entry(question.id.to_uppercase()).or_insert_with(|| Anchor::of(question));
        }
        Record::Saw(Sighting::Evaluated { stamp: self.stamp.clone(), anchors })
    }

    /// Puts each verdict on its question, and returns the ids that name none, and names for those that have lapsed.
    /// Final decisions that are newer than the evaluation have dealt with its contradictions.
    pub fn annotate(
        &self,
        document: &mut Document,
        ledger: &Ledger,
        is_decided: bool,
    ) -> (Vec<String>, Vec<String>) {
        let Some((_, anchors)) = &ledger.evaluation else { return Default::default() };
        let mut lapsed = Vec::new();
        let questions = document.by_key();
        let resolve = |id: &str| {
            let anchor = anchors.get(&id.to_uppercase())?;
            let question = questions.get(anchor.key.as_str());
            Some((question, question.is_some_and(|question| Anchor::of(question) == *anchor)))
        };
        let (mut verdicts, mut links, mut unknown) = (HashMap::new(), Vec::new(), Vec::new());
        for judgement in &self.judgements {
            let Some((Some(question), mut current)) = resolve(&judgement.question_id) else {
                unknown.push(judgement.question_id.clone());
                continue;
            };
            let reason = judgement.reason.clone().unwrap_or_default();
            let Anchor { key, answer } = Anchor::of(question);
            let name = gist_of([&*key, &answer, judgement.verdict.name(), &reason]);
            current &= !ledger.is_waived(Waiver::Verdict, &name);
            if judgement.verdict == VerdictKind::Contradictory {
                let named = judgement.others();
                let sides: Vec<_> = named.iter().filter_map(|id| resolve(id)).collect();
                let others = || {
                    sides
                        .iter()
                        .filter_map(|(other, _)| *other)
                        .filter(|other| other.key != question.key)
                };
                // The second is how the first release named it.
                let is_waived = |side: &Question| {
                    [self.subject(side), format!("{}:{}", self.stamp, side.key)]
                        .iter()
                        .any(|subject| ledger.is_waived(Waiver::Contradiction, subject))
                };
                current &= !is_decided
                    && sides.iter().all(|(_, is_same)| *is_same)
                    && !is_waived(question)
                    && !others().any(|other| is_waived(other));
                for other in others().filter(|_| current) {
                    links.extend([
                        (question.key.clone(), other.id.clone()),
                        (other.key.clone(), question.id.clone()),
                    ]);
                }
            }
            lapsed.extend((!current).then_some(name));
            verdicts.insert(
                question.key.clone(),
                Verdict { verdict: judgement.verdict, reason, contradicts: Vec::new(), current },
            );
        }
        for (key, id) in links {
            let unjudged = || Verdict {
                verdict: VerdictKind::Clear,
                reason: String::new(),
                contradicts: Vec::new(),
                current: true,
            };
            let sides = &mut verdicts.entry(key).or_insert_with(unjudged).contradicts;
            if !sides.contains(&id) {
                sides.push(id);
            }
        }
        document.for_each_question(|question| {
            question.verdict = verdicts.remove(&question.key);
            question.needs_attention |=
                question.verdict.as_ref().is_some_and(|v| v.objects() || !v.contradicts.is_empty());
        });
        (unknown, lapsed)
    }

    /// By what is said, so that neither writing the same verdicts again nor a new style revives it.
    fn subject(&self, question: &Question) -> String {
        let contradictions = self
            .judgements
            .iter()
            .filter(|judgement| judgement.verdict == VerdictKind::Contradictory);
        let words = contradictions
            .flat_map(|judgement| {
                [
                    Some(&judgement.question_id),
                    judgement.contradicts.as_ref(),
                    judgement.reason.as_ref(),
                ]
            })
            .flatten();
        let answered =
            question.asked().hash(question.reply().unwrap_or_default().unstyled(), unstyled);
        hex(words.fold(answered, |seed, words| unstyled(words, seed)))
    }

    /// Sets aside the contradictions that this annotated question is a side of.
    pub fn waiver(&self, question: &Question) -> Result<[Deed; 2]> {
        let is_side = |v: &Verdict| v.is_side() || !v.contradicts.is_empty();
        if !question.verdict.as_ref().is_some_and(is_side) {
            return Err(Error::NotFound(format!("{} is in no current contradiction", question.id)));
        }
        let message = format!("Dismissed the contradiction at {}: {}", question.id, question.title);
        Ok(Deed::waive(Waiver::Contradiction, self.subject(question), message))
    }
}
