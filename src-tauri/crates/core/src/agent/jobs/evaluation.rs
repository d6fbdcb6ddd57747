//! A verdict on each answer.

use std::collections::HashSet;

use super::prompt::{context_or_none, fill, questions_of};
use super::reply::{object_with, unfit};
use super::{Brief, Judgement, require_answers};
use crate::Result;
use crate::formats::{Evaluation, EvaluationFile};
use crate::model::{Document, VerdictKind, ids_in};

/// For an annotated document.
pub fn evaluation_brief(questions: &Document, user_context: Option<&str>) -> Result<Brief> {
    require_answers(questions)?;
    let listed = questions_of(questions);
    let values = [("questions", &*listed), ("user_context", &context_or_none(user_context))];
    Ok(Brief::of_job("evaluation", fill(include_str!("evaluation.md"), &values)))
}

/// A reply that fits the questions.
#[derive(Debug, Clone)]
pub struct Judged {
    /// What goes into `answer-evaluation.json`.
    pub text: String,
    pub verdicts: Vec<Judgement>,
    /// The ids of the answers that got no verdict.
    pub unjudged: Vec<String>,
}

impl Judged {
    /// `questions` are those that the brief was made from.
    pub fn read(reply: &str, questions: &Document) -> Result<Self> {
        let object = object_with("per_question", reply)?;
        let verdicts =
            Evaluation::read(&format!("{object:#}"), String::new()).map_err(unfit)?.judgements;
        let known: HashSet<String> = questions.questions().map(|q| q.id.to_uppercase()).collect();
        let mut judged = HashSet::new();
        for Judgement { question_id: id, verdict, contradicts, .. } in &verdicts {
            let named = ids_in(contradicts.as_deref().unwrap_or_default());
            if let Some(id) =
                named.iter().chain([id]).find(|id| !known.contains(&id.to_uppercase()))
            {
                return Err(unfit(format!("there is no question {id}")));
            }
            if *verdict == VerdictKind::Unknown {
                return Err(unfit(format!("the verdict of {id} is none of the five")));
            }
            // Copies of an id cannot be told apart, so each may have been given a verdict.
            if !judged.insert(id.to_uppercase()) && questions.question(id).is_ok() {
                return Err(unfit(format!("{id} has two verdicts")));
            }
        }
        if verdicts.is_empty() {
            return Err(unfit("it has no verdicts"));
        }
        let unjudged =
            questions.questions().filter(|q| !q.open && !judged.contains(&q.id.to_uppercase()));
        Ok(Self {
            text: EvaluationFile::print(&verdicts, object["reasoning"].as_str().map(Into::into)),
            unjudged: unjudged.map(|question| question.id.clone()).collect(),
            verdicts,
        })
    }
}
