//! Handing the project to the agent, and taking it back.

use std::path::PathBuf;

use clarify_core::check::{FileView, SendReview};
use clarify_core::journal::Ledger;
use clarify_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::write::Save;
use super::{Project, ReadOptions};
use crate::waiters::Waiter;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Sent {
    #[serde(flatten)]
    pub review: SendReview,
    /// An agent is in `clarify wait` for it.
    pub is_awaited: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct TakenBack {
    /// What a new send would hand over.
    #[serde(flatten)]
    pub review: SendReview,
    /// An agent had already gone on, and nothing stops it before its next check.
    pub was_received: bool,
}

impl Project {
    pub fn send_review(&self) -> SendReview {
        self.view().files.send_review(self.storage.person().as_deref())
    }

    /// Hands over all that an agent would act on, as it stands. `seen` is the digest of the review that
    /// the person saw.
    pub fn send(&self, seen: Option<&str>) -> Result<Sent> {
        self.send_or_show(seen, false)
    }

    pub(crate) fn send_or_show(&self, seen: Option<&str>, is_dry_run: bool) -> Result<Sent> {
        let (files, is_awaited) = (self.view().files, self.waiter().is_some());
        let review = files.send_review(self.storage.person().as_deref());
        if seen.is_some_and(|digest| digest != review.digest) {
            return Err(Error::Refused(
                "something changed while you were looking; look again".into(),
            ));
        }
        if self.is_request() && files.is_archived() {
            return Err(Error::Refused("this request was declined; bring it back first".into()));
        }
        let sendings: Vec<_> = files.sendings().collect();
        if sendings.is_empty() {
            files.all_files().next().ok_or_else(|| self.lacks("project to send here"))?;
            files.all_files().try_for_each(FileView::require_readable)?;
        }
        if is_dry_run {
            return Ok(Sent { review, is_awaited });
        }
        // What was read above is what is sent, whatever an agent has written since.
        let (author, project) = (self.author(), self.without_hold());
        for (file, deeds) in sendings {
            project.edit_in(&author, file.path.as_ref(), |_| {
                Ok((Save::of_handover(deeds.clone()), ()))
            })?;
        }
        Ok(Sent { review, is_awaited })
    }

    /// Undoes the last send.
    pub fn take_back(&self) -> Result<TakenBack> {
        let ledger = |path: PathBuf| {
            let locked = self.with_document(&path).lock(&path, ReadOptions::READ, None)?;
            Ok((path, locked.snapshot.ledger))
        };
        // A deleted file may have been another project's, below this one.
        let own = self.documents_ever().into_iter().filter(|path| self.is_beside(path));
        let ledgers = own.map(ledger).collect::<Result<Vec<_>>>()?;
        let last = ledgers.iter().filter_map(|(_, ledger)| ledger.last_send()).max();
        let last = last.ok_or_else(|| Error::Refused("nothing was sent".into()))?;
        let (author, mut was_received) = (self.author(), false);
        for (path, ledger) in ledgers.iter().filter(|(_, ledger)| ledger.last_send() == Some(last))
        {
            was_received |= ledger.was_received();
            self.with_document(path).edit_in(&author, path, |now| {
                Ok((Save::of_handover(now.ledger.taking_back()), ()))
            })?;
        }
        Ok(TakenBack { review: self.send_review(), was_received })
    }

    /// Notes that an agent goes on from the last send. It only informs, so it cannot fail.
    pub fn note_receipt(&self) {
        // A request's answers reach the agent only with its outcome.
        if !self.is_request() {
            self.inform(Ledger::receipt);
        }
    }

    /// Its folder, or the files that were named.
    pub fn awaited_paths(&self) -> Vec<PathBuf> {
        match self.members.are_named {
            true => self.documents().cloned().collect(),
            false => vec![self.dir().into()],
        }
    }

    pub(crate) fn is_awaited_by(&self, waiter: &Waiter) -> bool {
        waiter.on.iter().any(|path| path == self.dir() || self.has_document(path))
    }

    /// The most demanding of the agents that wait for it.
    pub(super) fn waiter(&self) -> Option<Waiter> {
        self.storage
            .waiters
            .all()
            .into_iter()
            .filter(|each| self.is_awaited_by(each))
            .max_by_key(|each| each.strict)
    }
}
