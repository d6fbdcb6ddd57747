//! `answer-evaluation.json`. A verdict belongs to the question and answer that it was first seen
//! with, and lapses when they change.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use super::Gate;
use crate::formats::json::Json;
use crate::journal::{Anchor, Event, Ledger};
use crate::model::{Diagnostics, Document, Question, ids_in};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VerdictKind {
    Clear,
    NeedsRefinement,
    NotAnswered,
    Vague,
    Contradictory,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    pub verdict: VerdictKind,
    pub reason: String,
    /// The ids of the questions on the other side of a contradiction, whichever side reported it.
    pub contradicts: Vec<String>,
    /// False once it is out of date, or dismissed.
    pub current: bool,
}

impl Verdict {
    pub(crate) fn objects(&self) -> bool {
        self.current && matches!(self.verdict, VerdictKind::Vague | VerdictKind::Contradictory)
    }
}

impl VerdictKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::NeedsRefinement => "needs_refinement",
            Self::NotAnswered => "not_answered",
            Self::Vague => "vague",
            Self::Contradictory => "contradictory",
            Self::Unknown => "unknown",
        }
    }

    fn read(word: &str) -> Self {
        let word = word.to_lowercase().replace(['-', ' '], "_");
        let known = [
            Self::Clear,
            Self::NeedsRefinement,
            Self::NotAnswered,
            Self::Vague,
            Self::Contradictory,
        ];
        known.into_iter().find(|kind| kind.name() == word).unwrap_or(Self::Unknown)
    }
}

/// `answer-evaluation.json`. Clarify goes by `per_question` alone, since models miscount.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "the source of the schema; reading is more lenient")]
pub struct EvaluationFile {
    verdict: Gate,
    answered_count: u32,
    empty_count: u32,
    vague_count: u32,
    contradictory_count: Option<u32>,
    total_count: u32,
    reasoning: Option<String>,
    per_question: Option<Vec<Judgement>>,
}

#[derive(Debug, Clone, JsonSchema)]
pub(crate) struct Judgement {
    pub question_id: String,
    pub verdict: VerdictKind,
    pub reason: Option<String>,
    /// The id of the question that this answer contradicts.
    pub contradicts: Option<String>,
    #[schemars(skip)]
    pub line: u32,
}

impl Judgement {
    pub fn read_all(text: &str, problems: &mut Diagnostics) -> Result<Vec<Self>> {
        let json = Json::new(text);
        let root = json.root()?;
        if ["per_question", "verdict"].iter().all(|key| root.member(key).is_none()) {
            return Err(Error::Unreadable("line 1: it has no `per_question` list".into()));
        }
        let objects = json.objects(&root, "per_question", problems)?;
        let filled = |text: String| Some(text).filter(|text| !text.is_empty());
        let judgements = objects.iter().map(|object| Judgement {
            question_id: match object.text("question_id") {
                number if number.parse::<u32>().is_ok() => format!("Q{number}"),
                id => id,
            },
            verdict: VerdictKind::read(&object.text("verdict")),
            reason: filled(object.text("reason")),
            contradicts: filled(object.texts("contradicts").join(" ")),
            line: json.line_at(json.start_of(object).unwrap_or_default()),
        });
        let judgements: Vec<_> = judgements.collect();
        for nameless in judgements.iter().filter(|judgement| judgement.question_id.is_empty()) {
            problems.error("missing_field", nameless.line, "add `question_id` to this verdict");
        }
        Ok(judgements)
    }
}

#[derive(Debug, Clone)]
pub struct Evaluation {
    judgements: Vec<Judgement>,
    /// Differs for each time that the file is written.
    stamp: String,
}

impl Evaluation {
    /// Refuses verdicts that cannot be placed, since any of them may be a contradiction.
    pub fn read(text: &str, stamp: String) -> Result<Self> {
        let mut problems = Diagnostics::default();
        let judgements = Judgement::read_all(text, &mut problems)?;
        match problems.first() {
            Some(first) => {
                Err(Error::Unreadable(format!("line {}: {}", first.line, first.message)))
            }
            None => Ok(Self { judgements, stamp }),
        }
    }

    /// The record that ties the verdicts to today's answers, if this evaluation is new.
    pub fn first_sight(&self, document: &Document, ledger: &Ledger) -> Option<Event> {
        let is_known = ledger.evaluation.as_ref().is_some_and(|(stamp, _)| *stamp == self.stamp);
        let mut anchors = BTreeMap::new();
        for question in document.questions().take_while(|_| !is_known) {
            anchors.entry(question.id.to_uppercase()).or_insert_with(|| Anchor::of(question));
        }
        (!anchors.is_empty()).then(|| Event::Evaluated { stamp: self.stamp.clone(), anchors })
    }

    /// Puts each verdict on its question, and returns the ids that name none.
    /// Final decisions that are newer than the evaluation have dealt with its contradictions.
    pub fn annotate(
        &self,
        document: &mut Document,
        ledger: &Ledger,
        is_decided: bool,
    ) -> Vec<String> {
        let Some((_, anchors)) = &ledger.evaluation else { return Vec::new() };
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
            if judgement.verdict == VerdictKind::Contradictory {
                let named = ids_in(judgement.contradicts.as_deref().unwrap_or_default());
                let sides: Vec<_> = named.iter().filter_map(|id| resolve(id)).collect();
                let others = || {
                    sides
                        .iter()
                        .filter_map(|(other, _)| *other)
                        .filter(|other| other.key != question.key)
                };
                let is_waived = |side: &Question| ledger.waived.contains(&self.subject(side));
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
            let reason = judgement.reason.clone().unwrap_or_default();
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
        unknown
    }

    fn subject(&self, question: &Question) -> String {
        format!("contradiction:{}:{}", self.stamp, question.key)
    }

    /// Sets aside the contradictions that this annotated question is a side of.
    pub fn waiver(&self, question: &Question) -> Result<Event> {
        let is_side = |v: &Verdict| {
            (v.current && v.verdict == VerdictKind::Contradictory) || !v.contradicts.is_empty()
        };
        if !question.verdict.as_ref().is_some_and(is_side) {
            return Err(Error::NotFound(format!("{} is in no current contradiction", question.id)));
        }
        let message = format!("Dismissed the contradiction at {}: {}", question.id, question.title);
        Ok(Event::Waived { subject: self.subject(question), message })
    }
}
