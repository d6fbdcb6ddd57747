//! `answer-evaluation.json`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{Diagnostics, Gate, VerdictKind};
use crate::syntax::json::{Json, pretty};
use crate::{Error, Result};

/// `answer-evaluation.json`. Clarify goes by `per_question` alone, since models miscount.
#[derive(Serialize, JsonSchema)]
pub struct EvaluationFile {
    verdict: Gate,
    answered_count: u32,
    empty_count: u32,
    vague_count: u32,
    contradictory_count: Option<u32>,
    total_count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<String>,
    per_question: Option<Vec<Judgement>>,
}

#[derive(Debug, Clone, Serialize, specta::Type, JsonSchema)]
#[non_exhaustive]
pub struct Judgement {
    pub question_id: String,
    pub verdict: VerdictKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The id of the question that this answer contradicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contradicts: Option<String>,
    #[serde(skip)]
    pub(crate) line: u32,
}

impl EvaluationFile {
    /// The file for these verdicts, with its counts worked out.
    pub(crate) fn print(judgements: &[Judgement], reasoning: Option<String>) -> String {
        let with = |kind| judgements.iter().filter(|each| each.verdict == kind).count();
        let answered = with(VerdictKind::Clear) + with(VerdictKind::NeedsRefinement);
        pretty(&Self {
            verdict: Gate::of_share(answered, judgements.len()),
            answered_count: answered as u32,
            empty_count: with(VerdictKind::NotAnswered) as u32,
            vague_count: with(VerdictKind::Vague) as u32,
            contradictory_count: Some(with(VerdictKind::Contradictory) as u32),
            total_count: judgements.len() as u32,
            reasoning,
            per_question: Some(judgements.to_vec()),
        })
    }
}

impl Judgement {
    pub(crate) fn read_all(text: &str, problems: &mut Diagnostics) -> Result<Vec<Self>> {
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
    pub(crate) judgements: Vec<Judgement>,
    /// Differs for each time that the file is written.
    pub(crate) stamp: String,
}

impl Evaluation {
    pub const FILE: &str = "answer-evaluation.json";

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
}
