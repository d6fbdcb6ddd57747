//! `answer-evaluation.json`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::{Diagnostics, Document, Gate, VerdictKind, ids_in};
use crate::syntax::json::{Json, pretty};
use crate::text::{fingerprint, hex, pattern};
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

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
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
    /// The ids on the other side of a contradiction. Some agents name them only in the reason.
    pub(crate) fn others(&self) -> Vec<String> {
        let others = |text: &str| {
            Vec::from_iter(
                ids_in(text).into_iter().filter(|id| !id.eq_ignore_ascii_case(&self.question_id)),
            )
        };
        if let Some(named) = &self.contradicts {
            return others(named);
        }
        let reason = self.reason.as_deref().unwrap_or_default();
        let after_verb = pattern!(r"(?i)conflict|contradict|inconsistent")
            .find(reason)
            .map(|verb| others(&reason[verb.end()..]));
        after_verb.filter(|ids| !ids.is_empty()).unwrap_or_else(|| others(reason))
    }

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

    /// Adds the verdicts that stand on the questions. Of two for one question, a contradiction counts.
    pub fn with_stored(own: Option<Self>, document: &Document) -> Option<Self> {
        let Some(stored) = document.verdicts.as_ref().filter(|stored| !stored.is_empty()) else {
            return own;
        };
        let Self { judgements: others, stamp } =
            own.unwrap_or(Self { judgements: Vec::new(), stamp: String::new() });
        let judgement = |(id, verdict, reason): &(String, VerdictKind, String)| Judgement {
            question_id: id.clone(),
            verdict: *verdict,
            reason: Some(reason.clone()),
            contradicts: None,
            line: 1,
        };
        let mut judgements: Vec<_> = stored.iter().map(judgement).chain(others).collect();
        judgements.sort_by_key(|each| each.verdict == VerdictKind::Contradictory);
        let words = stored.iter().flat_map(|(id, verdict, reason)| [id, verdict.name(), reason]);
        Some(Self {
            judgements,
            stamp: stamp + &hex(words.fold(0, |seed, words| fingerprint(words, seed))),
        })
    }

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
