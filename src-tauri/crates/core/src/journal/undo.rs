//! What can be undone, and the changes that undo and redo make.

use serde::{Deserialize, Serialize};

use super::state::RecordedAnswer;
use super::{AnswerEdit, JournalState, WriteKind};
use crate::model::{AnswerContent, AnswerSource, Document, QuestionContent};
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Undoable {
    Answers(Vec<Step>),
    Dismissal(Vec<Dismissed>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Dismissed {
    Answer(RecordedAnswer),
    Draft(QuestionContent, AnswerContent),
}

impl Dismissed {
    pub fn question(&self) -> &QuestionContent {
        let (Self::Answer(RecordedAnswer { question, .. }) | Self::Draft(question, _)) = self;
        question
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub key: String,
    pub before: (Option<AnswerContent>, AnswerSource),
    pub after: (Option<AnswerContent>, AnswerSource),
}

impl Undoable {
    pub fn dismissed(&self) -> &[Dismissed] {
        if let Self::Dismissal(dismissed) = self { dismissed } else { &[] }
    }
}

impl JournalState {
    fn next_to(&self, kind: WriteKind) -> Option<&(String, Undoable)> {
        if kind == WriteKind::Undo { self.undo.last() } else { self.redo.last() }
    }

    /// When the change that undo would take back was made, or the one for redo was taken back.
    pub fn undo_time(&self, kind: WriteKind) -> Option<&str> {
        self.next_to(kind).map(|(time, _)| time.as_str())
    }

    /// What taking back the last answer, autofill or dismissal writes, or making it again, and the
    /// questions concerned. Answers that have changed since are left alone.
    pub fn plan_undo(
        &self,
        action: WriteKind,
        document: &Document,
    ) -> Result<(Vec<AnswerEdit>, Vec<QuestionContent>)> {
        let verb = if action == WriteKind::Undo { "undo" } else { "redo" };
        let steps = match self.next_to(action).map(|(_, undoable)| undoable) {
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
            let in_file = AnswerContent::fingerprint(question.reply().as_ref());
            let is_untouched = [before, after]
                .iter()
                .any(|(end, _)| AnswerContent::fingerprint(end.as_ref()) == in_file);
            let (to, source) = if action == WriteKind::Undo { before } else { after };
            is_untouched
                .then(|| (AnswerEdit::from_reply(question, to.as_ref(), *source), question.asked()))
        };
        Ok(steps.iter().filter_map(change).unzip())
    }
}
