//! What the assistant is asked, and what is made of its reply. It only ever returns text.

mod decisions;
mod evaluation;
mod explanation;
pub(crate) mod prompt;
mod reply;

pub use decisions::{Decided, decisions_brief};
pub use evaluation::{Judged, evaluation_brief};
pub use explanation::{explanation_brief, read_explanation, test_brief};

use super::refine::Brief;
pub use crate::formats::Judgement;
use crate::model::{Document, Flag, Kind};
use crate::{Error, Result};

impl Brief {
    fn of_job(name: &str, prompt: String) -> Self {
        Self { name: name.into(), section: String::new(), questions: Vec::new(), prompt }
    }

    /// The same once more, with what was wrong with the first reply.
    #[must_use]
    pub fn again(&self, cause: &str) -> Self {
        let cause = prompt::fenced(&prompt::inert(cause));
        let prompt = format!("{}\n## Your last reply could not be used\n\n{cause}\n", self.prompt);
        Self { prompt, ..self.clone() }
    }
}

/// Refuses an annotated document that an agent could not work from.
pub fn require_answers(questions: &Document) -> Result<()> {
    questions.require(Kind::Clarifications)?;
    if questions.flags.scope_recommendation != Flag::Off {
        return Err(Error::Refused(
            "the scope guard blocks every step after the first review".into(),
        ));
    }
    if questions.questions().any(|question| question.awaits_lost_answer) {
        return Err(Error::Refused(
            "a rewrite lost some answers; restore or dismiss them first".into(),
        ));
    }
    if questions.questions().all(|question| question.open) {
        return Err(Error::Refused("no question is answered yet".into()));
    }
    Ok(())
}
