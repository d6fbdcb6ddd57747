//! `answer-evaluation.json`.

use schemars::JsonSchema;

use crate::model::{Diagnostics, Gate, VerdictKind};
use crate::syntax::json::Json;
use crate::{Error, Result};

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
