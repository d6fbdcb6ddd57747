//! A project that is one agent's request.

use clarify_core::check::{Outcome, ProjectFiles, Status};
use clarify_core::journal::Ledger;
use clarify_core::{Error, Result, limits};

use super::write::Save;
use super::{Project, ReadOptions};

impl Project {
    pub fn is_request(&self) -> bool {
        self.dir().parent() == Some(&self.storage.requests)
    }

    pub fn outcome(&self) -> Result<Outcome> {
        self.outcome_at(ReadOptions::READ)
    }

    pub(crate) fn outcome_at(&self, options: ReadOptions) -> Result<Outcome> {
        let path = self.clarifications_file()?;
        self.file_view(path, options, &mut ProjectFiles::default(), &mut Default::default())
            .outcome()
    }

    /// Notes that the agent has been told how its request ended. It only informs, so it cannot fail.
    pub fn note_delivery(&self) {
        self.inform(Ledger::delivery);
    }

    /// Tells the agent that no answers will come, and puts the request away.
    pub fn decline(&self, reason: &str) -> Result<Outcome> {
        limits::check_answer(reason)?;
        if self.outcome()?.status == Status::Answered {
            return Err(Error::Refused("the answers are sent; take them back first".into()));
        }
        self.without_hold().edit(self.clarifications_file()?, |snapshot| {
            Ok((Save::of(snapshot.file()?.document.declining(reason.trim())), ()))
        })?;
        self.outcome()
    }
}
