//! Handing the project to the agent, and taking it back.

use std::path::PathBuf;

use clarify_core::check::{
    Comment, Controls, Correction, FileView, ProjectFiles, SendReview, Sending,
};
use clarify_core::journal::Ledger;
use clarify_core::receipts::Handing;
use clarify_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::publishing::is_pushed;
use super::write::Save;
use super::{Project, ProjectView, ReadOptions};
use crate::documents::text_of;
use crate::waiters::Waiter;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Sent {
    #[serde(flatten)]
    pub review: SendReview,
    /// An agent is in `clarify wait` for it.
    pub is_awaited: bool,
    /// The file that was written, in a shared repository.
    pub receipt: Option<PathBuf>,
    /// For a watched repository: whether it is on the branch. If not, it is kept, and goes when it can.
    pub pushed: Option<bool>,
    /// Once it is pushed: what wakes a hosted agent.
    pub comment: Option<Comment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct TakenBack {
    /// What a new send would hand over.
    #[serde(flatten)]
    pub review: SendReview,
    /// An agent had already gone on, and nothing stops it before its next check.
    pub was_received: bool,
    /// As for a send.
    pub pushed: Option<bool>,
}

fn nothing_sent() -> Error {
    Error::Refused("nothing was sent".into())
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
        let mut review = files.send_review(self.storage.person().as_deref());
        if seen.is_some_and(|digest| digest != review.digest) {
            return Err(Error::Refused(
                "something changed while you were looking; look again".into(),
            ));
        }
        if self.is_request() && files.is_archived() {
            return Err(Error::Refused("this request was declined; bring it back first".into()));
        }
        if files.is_withdrawn() {
            return Err(Error::Refused("the agent has withdrawn this request".into()));
        }
        files.all_files().try_for_each(FileView::require_no_unsent_losses)?;
        let sendings: Vec<_> = files.sendings().collect();
        if sendings.is_empty() {
            files.all_files().next().ok_or_else(|| self.lacks("project to send here"))?;
            files.all_files().try_for_each(FileView::require_readable)?;
        }
        if is_dry_run {
            return Ok(Sent { review, is_awaited, receipt: None, pushed: None, comment: None });
        }
        // What was read above is what is sent, whatever an agent has written since.
        let (author, project) = (self.author(), self.without_hold());
        let mut parts = Vec::new();
        for (file, sending) in sendings {
            match sending {
                Sending::Signed(part) => parts.push((file, part)),
                Sending::Recorded(deeds) => project.edit_in(&author, file.path.as_ref(), |_| {
                    Ok((Save::of_handover(deeds.clone()), ()))
                })?,
            }
        }
        let outbox = self.outbox();
        let receipt = self.publish(Handing::Send, parts)?;
        let corrections = self.storage.corrections();
        corrections.forget_taking_back(&self.known_as(&files));
        self.note_corrections(&files, files.unsent_corrections());
        if receipt.is_none() {
            self.push();
        }
        let pushed = outbox.map(is_pushed);
        let mut comment = None;
        if receipt.is_some() || pushed.is_some() {
            // Only now is there a key to name, where it does not count yet.
            let after = self.view().files;
            review.still_blocked =
                after.send_review(self.storage.person().as_deref()).still_blocked;
            comment = after.comment().filter(|_| pushed == Some(true));
        }
        Ok(Sent { review, is_awaited, receipt, pushed, comment })
    }

    /// Undoes the last send.
    pub fn take_back(&self) -> Result<TakenBack> {
        let outbox = self.outbox();
        let was_received =
            if self.is_shared() { self.take_back_signed() } else { self.take_back_recorded() }?;
        if was_received {
            let files = self.view().files;
            self.note_corrections(
                &files,
                vec![Correction { of: self.known_as(&files), ..Correction::default() }],
            );
        }
        Ok(TakenBack { review: self.send_review(), was_received, pushed: outbox.map(is_pushed) })
    }

    /// To an agent: a request's id, or the project's folder.
    fn known_as(&self, files: &ProjectFiles) -> String {
        files.asker().map_or_else(|| text_of(self.dir()), |asker| asker.id.clone())
    }

    /// No agent works in a branch's copy.
    fn note_corrections(&self, files: &ProjectFiles, corrections: Vec<Correction>) {
        if files.origin.is_none() {
            let folder = files.asker().map_or(self.dir(), |asker| asker.project.as_ref());
            self.storage.corrections().add(folder, corrections);
        }
    }

    fn take_back_signed(&self) -> Result<bool> {
        let ProjectView { files, controls: Controls { handover, .. }, .. } = self.view();
        let is_last = |file: &&FileView| {
            file.document.as_ref().is_some_and(|own| {
                own.handover.order.is_some() && own.handover.order == handover.order
            })
        };
        let parts =
            files.all_files().filter(is_last).filter_map(|file| Some((file, file.taking_back()?)));
        let receipt = self.publish(Handing::TakeBack, parts.collect())?;
        receipt.map(|_| handover.received.is_some()).ok_or_else(nothing_sent)
    }

    fn take_back_recorded(&self) -> Result<bool> {
        let ledger = |path: PathBuf| {
            let locked = self.with_document(&path).lock(&path, ReadOptions::READ, None)?;
            Ok((path, locked.snapshot.ledger))
        };
        // A deleted file may have been another project's, below this one.
        let own = self.documents_ever().into_iter().filter(|path| self.is_beside(path));
        let ledgers = own.map(ledger).collect::<Result<Vec<_>>>()?;
        let last = ledgers.iter().filter_map(|(_, ledger)| ledger.last_send()).max();
        let last = last.ok_or_else(nothing_sent)?;
        let (author, mut was_received) = (self.author(), false);
        for (path, ledger) in ledgers.iter().filter(|(_, ledger)| ledger.last_send() == Some(last))
        {
            was_received |= ledger.was_received();
            self.with_document(path).edit_in(&author, path, |now| {
                Ok((Save::of_handover(now.ledger.taking_back()), ()))
            })?;
        }
        Ok(was_received)
    }

    /// Notes that an agent goes on from the last send. It only informs, so it cannot fail.
    pub fn note_going_on(&self) {
        // A request's answers reach the agent only with its outcome.
        if !self.is_request() {
            self.inform(Ledger::going_on);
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
