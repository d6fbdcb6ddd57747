//! What can be undone, and the changes that undo and redo make.

use serde::{Deserialize, Serialize};

use super::ledger::Kept;
use super::{Action, Intent, Ledger};
use crate::model::{AnswerSource, Asked, Document, Reply};
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Undoable {
    Answers(Vec<Step>),
    Dismissal(Vec<Dismissed>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Dismissed {
    Answer(Kept),
    Draft(Asked, Reply),
}

impl Dismissed {
    pub fn question(&self) -> &Asked {
        let (Self::Answer(Kept { question, .. }) | Self::Draft(question, _)) = self;
        question
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub key: String,
    pub before: (Option<Reply>, AnswerSource),
    pub after: (Option<Reply>, AnswerSource),
}

impl Undoable {
    pub fn dismissed(&self) -> &[Dismissed] {
        if let Self::Dismissal(dismissed) = self { dismissed } else { &[] }
    }
}

impl Ledger {
    /// What taking back the last answer, autofill or dismissal writes, or making it again, and the
    /// questions concerned. Answers that have changed since are left alone.
    pub fn travel(&self, action: Action, document: &Document) -> Result<(Vec<Intent>, Vec<Asked>)> {
        let (stack, verb) =
            if action == Action::Undo { (&self.undo, "undo") } else { (&self.redo, "redo") };
        let steps = match stack.last() {
            None => return Err(Error::Refused(format!("there is nothing to {verb}"))),
            Some(Undoable::Dismissal(dismissed)) => {
                return Ok((
                    Vec::new(),
                    dismissed.iter().map(|each| each.question().clone()).collect(),
                ));
            }
            Some(Undoable::Answers(steps)) => steps,
        };
        let questions = document.by_key();
        let change = |Step { key, before, after }: &Step| {
            let question = questions.get(key.as_str())?;
            let in_file = Reply::fingerprint(question.reply().as_ref());
            let is_untouched =
                [before, after].iter().any(|(end, _)| Reply::fingerprint(end.as_ref()) == in_file);
            let (to, source) = if action == Action::Undo { before } else { after };
            is_untouched
                .then(|| (Intent::from_reply(question, to.as_ref(), *source), question.asked()))
        };
        Ok(steps.iter().filter_map(change).unzip())
    }
}
