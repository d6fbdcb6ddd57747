//! A project that is one agent's request.

use clarify_core::check::{Outcome, ProjectFiles, Status};
use clarify_core::journal::Ledger;
use clarify_core::receipts::Handing;
use clarify_core::{Asker, Error, ParsedFile, Report, Result, limits, one_line, syntax_of};

use super::write::Save;
use super::{Project, ReadOptions};
use crate::documents::Replaced;

impl Project {
    pub fn is_request(&self) -> bool {
        self.dir().parent().is_some_and(|folder| self.storage.holds_requests(folder))
    }

    pub fn outcome(&self) -> Result<Outcome> {
        self.outcome_at(ReadOptions::READ)
    }

    pub(crate) fn outcome_at(&self, options: ReadOptions) -> Result<Outcome> {
        self.request_at(options)?.outcome()
    }

    fn request_at(&self, options: ReadOptions) -> Result<ProjectFiles> {
        let (path, mut files) = (self.clarifications_file()?, ProjectFiles::default());
        files.questions = vec![self.file_view(path, options, &mut files, &mut Default::default())];
        Ok(files)
    }

    /// Notes that the agent has been told how its request ended. It only informs, so it cannot fail.
    pub fn note_delivery(&self) {
        self.inform(Ledger::delivery);
    }

    /// The agent takes its request back. One that has ended stays as it is.
    pub fn withdraw(&self) -> Result<()> {
        self.change_asker(|outcome, asker| asker.withdrawn |= outcome.status == Status::Pending)
    }

    /// Keeps one line on what the agent did with the answers, for the person's inbox.
    pub fn report(&self, text: &str) -> Result<()> {
        let text = one_line(text);
        if text.is_empty() || text.chars().count() > limits::REPORT_CHARACTERS {
            let most = limits::REPORT_CHARACTERS;
            return Err(Error::Invalid(format!(
                "`text`: give one line of up to {most} characters"
            )));
        }
        // A correction that came meanwhile is not what the report is about.
        let files = self.request_at(ReadOptions::READ)?;
        let sent = files.outcome()?.sent.filter(|_| files.corrections().is_empty());
        let cause =
            "you do not have the person's latest answers; collect them, and report on those";
        let report = Report { text, sent: sent.ok_or_else(|| Error::Refused(cause.into()))? };
        self.change_asker(|_, asker| asker.report = Some(report.clone()))
    }

    fn change_asker(&self, change: impl Fn(&Outcome, &mut Asker)) -> Result<()> {
        let (documents, path) =
            (&self.storage.documents, self.authorize_path(self.clarifications_file()?)?);
        loop {
            let (old, outcome) = (documents.read(&path)?, self.outcome()?);
            let file = ParsedFile::read_as(old.clone(), syntax_of(&path))?;
            let new = file.with_asker(|asker| change(&outcome, asker))?;
            if new.document.asker == file.document.asker
                || documents.replace(&path, Some(&old), new.bytes())? == Replaced::Done
            {
                return Ok(());
            }
        }
    }

    /// Tells the agent that no answers will come, and puts the request away.
    pub fn decline(&self, reason: &str) -> Result<Outcome> {
        limits::check_answer(reason)?;
        if self.outcome()?.status == Status::Answered {
            return Err(Error::Refused("the answers are sent; take them back first".into()));
        }
        if self.is_shared() {
            let file = &self.request_at(ReadOptions::READ)?.questions[0];
            self.publish(
                Handing::Decline,
                Vec::from_iter(file.declining(reason.trim()).map(|part| (file, part))),
            )?;
        } else {
            self.without_hold().edit(self.clarifications_file()?, |snapshot| {
                Ok((Save::of(snapshot.file()?.document.declining(reason.trim())), ()))
            })?;
        }
        self.outcome()
    }

    /// Putting a request away before it is sent declines it, which the agent must be able to learn.
    /// Tells whether that, or bringing it back, took a receipt.
    pub(super) fn archive_signed(&self, is_archived: bool) -> Result<bool> {
        if !(self.is_request() && self.is_shared()) {
            return Ok(false);
        }
        let files = self.request_at(ReadOptions::READ)?;
        let (file, status) = (&files.questions[0], files.outcome()?.status);
        let is_sent =
            file.document.as_ref().is_some_and(|document| document.handover.sent.is_some());
        let (act, part) = match (is_archived, file.is_archived()) {
            (true, false) if status == Status::Pending => (Handing::Decline, file.declining("")),
            (false, true) if !is_sent => (Handing::TakeBack, file.taking_back()),
            _ => return Ok(false),
        };
        Ok(self.publish(act, Vec::from_iter(part.map(|part| (file, part))))?.is_some())
    }
}
