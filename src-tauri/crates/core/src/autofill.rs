//! Filling open questions from their own recommendations.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::journal::AnswerEdit;
use crate::model::{Answer, AnswerSource, Document, Question, is_refinement};

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct AutofillOptions {
    /// Fill must-answer questions too.
    pub must_answer: bool,
    pub only: Option<Only>,
    /// Report, and write nothing.
    pub dry_run: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Only {
    Questions,
    Refinements,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct AutofillReport {
    pub filled: Vec<Filled>,
    /// The open questions that stay open.
    pub skipped: Vec<Skipped>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Filled {
    pub id: String,
    pub key: String,
    pub title: String,
    /// The recommended choice's text, or the whole recommendation.
    pub answer: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Skipped {
    pub id: String,
    pub key: String,
    pub title: String,
    pub reason: SkipReason,
    pub message: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    MustAnswer,
    NoRecommendation,
    RecommendsOther,
    UnknownChoice,
    Waiting,
    AnswerDropped,
    HasDraft,
    HasPossibleAnswer,
    HasNonAnswer,
}

impl SkipReason {
    pub fn message(self) -> &'static str {
        match self {
            Self::MustAnswer => "it is a must-answer question",
            Self::NoRecommendation => "it has no recommendation",
            Self::RecommendsOther => "the recommendation is “Other”",
            Self::UnknownChoice => "the recommendation is a choice that does not exist",
            Self::Waiting => "it is waiting on someone",
            Self::AnswerDropped => "its answer was dropped, and can be restored",
            Self::HasDraft => "it has text that is not saved yet",
            Self::HasPossibleAnswer => "it has text that may be an answer",
            Self::HasNonAnswer => "the person could not answer it as it is asked",
        }
    }
}

impl Document {
    /// The answer that a question's own recommendation gives.
    pub fn recommended_answer(
        &self,
        question: &Question,
        source: AnswerSource,
    ) -> Result<Answer, SkipReason> {
        let recommendation =
            question.recommendation.as_ref().ok_or(SkipReason::NoRecommendation)?;
        let text = recommendation.text.clone();
        let Some(id) = &recommendation.choice else {
            return Ok(Answer::new(Vec::new(), text, source));
        };
        match question.choice(id) {
            None => Err(SkipReason::UnknownChoice),
            Some(choice) if choice.is_other => Err(SkipReason::RecommendsOther),
            Some(choice) => {
                let text = if self.conventions.keeps_reason { text } else { String::new() };
                Ok(Answer::new(vec![choice.id.clone()], text, source))
            }
        }
    }
}

/// What autofill would write to an annotated document.
pub fn autofill(
    document: &Document,
    options: AutofillOptions,
) -> (Vec<AnswerEdit>, AutofillReport) {
    let (mut edits, mut report) = (Vec::new(), AutofillReport::default());
    let families = document.top_questions().flat_map(|top| top.family().enumerate());
    for (position, question) in families.filter(|(_, question)| question.open) {
        let refines = position > 0 || is_refinement(&question.id);
        if options.only.is_some_and(|only| (only == Only::Refinements) != refines) {
            continue;
        }
        let answer = match question {
            Question { awaits_lost_answer: true, .. } => Err(SkipReason::AnswerDropped),
            Question { waiting_on: Some(_), .. } => Err(SkipReason::Waiting),
            Question { draft: Some(_), .. } => Err(SkipReason::HasDraft),
            Question { possible_answer: Some(_), .. } => Err(SkipReason::HasPossibleAnswer),
            Question { non_answer: Some(_), .. } => Err(SkipReason::HasNonAnswer),
            Question { must_answer: true, .. } if !options.must_answer => {
                Err(SkipReason::MustAnswer)
            }
            _ => document.recommended_answer(question, AnswerSource::Autofilled),
        };
        let (id, key, title) = (question.id.clone(), question.key.clone(), question.title.clone());
        match answer {
            Ok(answer) => {
                let words = answer
                    .choices
                    .first()
                    .and_then(|id| question.choice(id))
                    .map_or(&answer.text, |c| &c.text);
                report.filled.push(Filled { id, key, title, answer: words.clone() });
                edits.push(AnswerEdit::new(question, Some(answer)));
            }
            Err(reason) => {
                report.skipped.push(Skipped { id, key, title, reason, message: reason.message() })
            }
        }
    }
    (edits, report)
}
