use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use crate::agent::jobs::prompt::{context_or_none, fenced, fill};
use crate::model::VerdictKind;
use crate::model::{AnswerSource, Document, Flag, NonAnswer, Question, Section};
use crate::text::{one_line, some_of};
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct RoundPlan {
    pub status: RoundStatus,
    /// One sentence.
    pub message: String,
    pub briefs: Vec<Brief>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum RoundStatus {
    Ok,
    AllClear,
    ScopeGuard,
    Cancelled,
    /// No reply could be used.
    Failed,
}

/// What one run of the agent is asked.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Brief {
    /// `detailed-` and the section's slug.
    pub name: String,
    pub section: String,
    pub questions: Vec<BriefQuestion>,
    pub prompt: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct BriefQuestion {
    pub id: String,
    pub verdict: VerdictKind,
}

pub(super) const SCOPE_MESSAGE: &str =
    "Scope recommendation detected. Detailed research skipped — no refinements needed.";

/// Plans a round for an annotated document, whose file has this text.
pub fn plan_round(
    document: &Document,
    text: &str,
    user_context: Option<&str>,
) -> Result<RoundPlan> {
    let mut plan = RoundPlan {
        status: RoundStatus::Ok,
        message: String::new(),
        briefs: Vec::new(),
        warnings: Vec::new(),
    };
    match &document.flags.scope_recommendation {
        Flag::On => {
            return Ok(RoundPlan {
                status: RoundStatus::ScopeGuard,
                message: SCOPE_MESSAGE.into(),
                ..plan
            });
        }
        Flag::Unknown(cause) => {
            return Err(Error::Refused(format!("the scope guard cannot be told: {cause}")));
        }
        Flag::Off => {}
    }
    if document.questions().all(|question| question.open) {
        let cause = "no question is answered yet; follow-up questions need first-round answers";
        return Err(Error::Refused(cause.into()));
    }
    let is_evaluated = document.questions().any(|question| question.verdict.is_some());
    if !is_evaluated {
        let warning = "There is no evaluation in answer-evaluation.json, \
            so open and autofilled questions are taken as not answered.";
        plan.warnings.push(warning.into());
    }
    let verdict_of = |question: &Question| match &question.verdict {
        _ if question.non_answer.is_some_and(|said| said != NonAnswer::NotApplicable) => {
            Some(VerdictKind::NotAnswered)
        }
        Some(verdict) => Some(verdict.verdict),
        None if is_evaluated => None,
        None if question.open || question.has_source(AnswerSource::Autofilled) => {
            Some(VerdictKind::NotAnswered)
        }
        None => Some(VerdictKind::Clear),
    };

    let mut names = HashSet::new();
    for (section, number) in document.sections.iter().zip(1..) {
        let judged =
            section.all_questions().filter_map(|question| Some((question, verdict_of(question)?)));
        let (clear, unclear): (Vec<_>, Vec<_>) =
            judged.partition(|(_, verdict)| *verdict == VerdictKind::Clear);
        if unclear.is_empty() {
            continue;
        }
        let id = if section.id.is_empty() { number.to_string() } else { section.id.clone() };
        let values = [
            ("section", &*format!("{id}: {}", one_line(&section.title))),
            ("unclear", &list(&unclear)),
            ("clear", &list(&clear)),
            ("user_context", &context_or_none(user_context)),
            ("file", &fenced(text)),
        ];
        plan.briefs.push(Brief {
            name: unique_name(section, number, &mut names),
            section: section.title.clone(),
            questions: unclear
                .iter()
                .map(|&(question, verdict)| BriefQuestion { id: question.id.clone(), verdict })
                .collect(),
            prompt: fill(include_str!("prompt.md"), &values),
        });
    }
    let is_unjudged = |q: &&Question| !q.open && !q.verdict.as_ref().is_some_and(|v| v.current);
    let unjudged: Vec<_> = document.questions().filter(is_unjudged).map(|q| &q.id).collect();
    (plan.status, plan.message) = match plan.briefs.len() {
        0 if !unjudged.is_empty() => (
            RoundStatus::AllClear,
            format!(
                "Nothing is known to need a follow-up, but {} went unchecked.",
                some_of(&unjudged)
            ),
        ),
        0 => (RoundStatus::AllClear, "Every answer is clear, so no refinements are needed.".into()),
        briefs => (
            RoundStatus::Ok,
            format!("Follow-up questions are needed in {}.", crate::text::count(briefs, "section")),
        ),
    };
    Ok(plan)
}

fn list(questions: &[(&Question, VerdictKind)]) -> String {
    let item = |&(question, verdict): &(&Question, VerdictKind)| {
        let answer =
            question.reply().map_or_else(|| "(none)".into(), |reply| one_line(&reply.in_words()));
        let reason = question
            .verdict
            .as_ref()
            .map(|v| one_line(&v.reason))
            .filter(|reason| !reason.is_empty());
        let reason =
            reason.map(|reason| format!("\n  Why this verdict: {reason}")).unwrap_or_default();
        let origin = question.answer.iter().filter_map(|answer| answer.source.caveat());
        let origin: String = origin.map(|caveat| format!(" ({caveat})")).collect();
        format!(
            "- {} (`{}`): {}\n  Answer{origin}: {answer}{reason}",
            question.id,
            verdict.name(),
            one_line(&question.title)
        )
    };
    if questions.is_empty() {
        "None.".into()
    } else {
        questions.iter().map(item).collect::<Vec<_>>().join("\n")
    }
}

fn unique_name(section: &Section, number: usize, taken: &mut HashSet<String>) -> String {
    let title = section.title.to_lowercase();
    let words: Vec<_> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let mut name =
        format!("detailed-{}", if words.is_empty() { "questions".into() } else { words.join("-") });
    while !taken.insert(name.clone()) {
        name = format!("{name}-{number}");
    }
    name
}
