//! Plans the changes that undo and redo make.

use super::ledger::{Step, Undoable};
use super::{Action, Intent, Ledger};
use crate::model::{Asked, Document, Reply};
use crate::{Error, Result};

impl Ledger {
    /// What taking back the last answer, autofill or dismissal writes, or making it again, and the
    /// questions concerned. Answers that have changed since are left alone.
    pub fn travel(&self, action: Action, document: &Document) -> Result<(Vec<Intent>, Vec<Asked>)> {
        let (stack, verb) =
            if action == Action::Undo { (&self.undo, "undo") } else { (&self.redo, "redo") };
        let steps = match stack.last() {
            None => return Err(Error::Refused(format!("there is nothing to {verb}"))),
            Some(Undoable::Dismissal(kept)) => {
                return Ok((Vec::new(), kept.iter().map(|kept| kept.question.clone()).collect()));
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
