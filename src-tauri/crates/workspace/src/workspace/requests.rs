//! The questions that agents hand to Clarify. Each request is a project of its own, named by the
//! agent's repository or folder and by its content. It is in the repository where that is shared, and else in the data folder.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::check::{Correction, Outcome, Status};
use clarify_core::limits::PENDING_REQUESTS;
use clarify_core::{Asker, Error, Request, Result, digest};

use super::Workspace;
use crate::discovery::Members;
use crate::documents::files::{
    self, PATIENCE, create_parent, create_private_dir, io_error, lock_within, open_lock,
};
use crate::documents::text_of;
use crate::journals::random_id;
use crate::mailbox::{ASKED, unlinked};
use crate::project::{Project, ProjectView, ReadOptions};
use crate::waiters::{Waiter, Waiting};

pub(super) const FILE: &str = "clarifications.json";
const NAMELESS: &str = "An agent";
const NAME_CHARACTERS: usize = 60;

/// Who asks, and where.
#[derive(Debug, Clone)]
pub struct Asking<'a> {
    dir: &'a Path,
    agent: String,
    conversation: Option<&'a str>,
}

impl<'a> Asking<'a> {
    pub fn new(dir: &'a Path, agent: &str) -> Self {
        let name: String = agent
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(NAME_CHARACTERS)
            .collect();
        Self {
            dir,
            agent: if name.is_empty() { NAMELESS.into() } else { name },
            conversation: None,
        }
    }

    /// Joins no request of another conversation.
    #[must_use]
    pub fn within(self, conversation: &'a str) -> Self {
        Self { conversation: Some(conversation), ..self }
    }
}

fn prefix_of(project: &[u8]) -> String {
    format!("{}-", &digest(project)[..10])
}

impl Workspace {
    /// What the ids of a folder's requests start with: one for each id of its repository, and last its own.
    pub(super) fn prefixes_of(&self, dir: &Path) -> Vec<String> {
        let dir = self.real_path(dir);
        let repository = self.storage.documents.repository(&dir, &[]);
        let ids =
            repository.iter().map(String::as_bytes).chain([dir.as_os_str().as_encoded_bytes()]);
        ids.map(prefix_of).collect()
    }

    /// Stores a request, or joins the same one that is there already. Tells whether it is new.
    pub fn ask(&self, request: &Request, asking: &Asking) -> Result<(Project, bool)> {
        if !self.storage.is_folder(asking.dir) {
            return Err(
                Error::NotFound("there is no such folder".into()).in_file(asking.dir.display())
            );
        }
        let (project, storage) = (self.real_path(asking.dir), &self.storage);
        let mailbox = storage.mailbox(&project);
        let (folder, prefixes, stored_as) = match &mailbox {
            Some(mailbox) => {
                let prefix = prefix_of(mailbox.project()?.as_bytes());
                (unlinked(&mailbox.top, ASKED)?, vec![prefix], mailbox.name_of(&project))
            }
            None => (storage.requests.clone(), self.prefixes_of(&project), text_of(&project)),
        };
        let unwritable = |error| io_error(&error).in_file(folder.display());
        let _turn = match open_lock(&storage.requests.with_extension("lock")) {
            // An agent's sandbox may let it write in its repository alone.
            Err(_) if mailbox.is_some() => None,
            turn => Some(
                turn.and_then(|turn| lock_within(&turn, 4 * PATIENCE).map(|()| turn))
                    .map_err(unwritable)?,
            ),
        };
        mailbox.iter().for_each(|mailbox| storage.mailboxes.note_asking(&mailbox.top));

        // Agents in two folders of one repository do not share a request.
        let within = if prefixes.len() > 1 || mailbox.is_some() { &stored_as } else { "" };
        let content = request.digest() + asking.conversation.unwrap_or_default() + within;
        let first = prefixes[0].clone() + &digest(content.as_bytes())[..12];
        let (mut id, mut copies) = (first.clone(), 1);
        let path_of = |id: &str| folder.join(id).join(FILE);
        loop {
            match self.request_in(&folder, &id) {
                Some(earlier) if earlier.takes_retry(asking) => return Ok((earlier, false)),
                // Whoever deleted an earlier one with this id has left its receipts.
                None if !mailbox.as_ref().is_some_and(|all| all.has_receipt_for(&path_of(&id))) => {
                    break;
                }
                _ => copies += 1,
            }
            id = format!("{first}-{copies}");
        }
        self.make_room(&folder, &prefixes[0], &id)?;
        let file = request.file(Asker::new(id.clone(), stored_as, asking.agent.clone()))?;
        let path = path_of(&id);
        // And its answers on record.
        storage.journals.close(&path)?;
        match &mailbox {
            Some(mailbox) => create_parent(&unlinked(&mailbox.top, &mailbox.name_of(&path))?)?,
            None => create_private_dir(&folder.join(&id)).map_err(unwritable)?,
        }
        let _ = files::replace(&path, None, file.bytes())
            .map_err(|error| error.in_file(path.display()))?;
        Ok((self.request(&id, &project)?, true))
    }

    /// Notes that this request may be pending. Only those so noted are ever read again, and only once
    /// there are many, so finished ones cost nothing.
    fn make_room(&self, folder: &Path, prefix: &str, id: &str) -> Result<()> {
        let notes = self
            .data_dir
            .join("pending")
            .join(digest(format!("{}{prefix}", folder.display()).as_bytes()));
        let mut noted: Vec<_> = fs::read_dir(&notes).into_iter().flatten().flatten().collect();
        let is_pending = |note: &fs::DirEntry| {
            let request = self.request_in(folder, &note.file_name().to_string_lossy());
            let outcome = request.and_then(|request| request.outcome_at(ReadOptions::GLANCE).ok());
            outcome.is_some_and(|outcome| outcome.status == Status::Pending)
        };
        if noted.len() >= PENDING_REQUESTS {
            noted.retain(|note| is_pending(note) || fs::remove_file(note.path()).is_err());
        }
        if noted.len() >= PENDING_REQUESTS {
            return Err(Error::Limit(format!(
                "this project has reached the limit of {PENDING_REQUESTS} pending requests; \
                 wait for the person to answer those, and ask several questions in one request"
            )));
        }
        // An agent's sandbox may let it write in its repository alone.
        let _ = create_private_dir(&notes).and_then(|()| fs::write(notes.join(id), ""));
        Ok(())
    }

    /// `dir` is where the agent works.
    pub fn request(&self, id: &str, dir: &Path) -> Result<Project> {
        let (storage, dir) = (&self.storage, self.real_path(dir));
        let tops = storage
            .shared_top(&dir)
            .map(Into::into)
            .into_iter()
            .chain(storage.mailboxes.asked_in());
        let mut folders = [storage.requests.clone()]
            .into_iter()
            .chain(tops.filter_map(|top| unlinked(&top, ASKED).ok()));
        let found = folders.find_map(|folder| self.request_in(&folder, id));
        found.ok_or_else(|| Error::NotFound(format!("there is no request {id:.80}; ask again")))
    }

    /// Until this is dropped, the request is withdrawn if this program is killed.
    pub fn announce_collecting(&self, request: &Project) -> Option<Waiting> {
        let waiter = Waiter { on: vec![request.dir().into()], strict: false, is_last: true };
        self.storage.waiters.join(&random_id(), &waiter).ok()
    }

    /// What the person has corrected there since this listener last called.
    pub fn take_corrections(&self, dir: &Path, listener: &str) -> Vec<Correction> {
        let corrections = self.storage.corrections().take(&self.real_path(dir), listener);
        let answered = corrections.iter().filter_map(|each| self.request(&each.of, dir).ok());
        let is_sent = |request: &Project| request.outcome().is_ok_and(|now| now.sent.is_some());
        answered.filter(is_sent).for_each(|request| request.note_delivery());
        corrections
    }

    pub fn withdraw_abandoned(&self) {
        let request = |dir: PathBuf| self.request_in(dir.parent()?, dir.file_name()?.to_str()?);
        for request in self.storage.waiters.take_abandoned().into_iter().filter_map(request) {
            let _ = request.withdraw();
        }
    }

    /// A request's file, for its id or its folder. Any other path is as it is.
    pub(super) fn file_named(&self, path: &Path) -> PathBuf {
        let id = path.file_name().unwrap_or_default().to_string_lossy();
        if !Asker::is_id(&id) {
            return path.into();
        }
        let request = if self.storage.exists(path) {
            let folder = self.real_path(path).with_file_name("");
            self.request_in(&folder, &id).filter(|_| self.storage.holds_requests(&folder))
        } else {
            self.request(&text_of(path), Path::new(".")).ok()
        };
        request.map_or_else(|| path.into(), |request| request.dir().join(FILE))
    }

    pub(super) fn request_in(&self, folder: &Path, id: &str) -> Option<Project> {
        let dir = folder.join(id);
        (Asker::is_id(id) && self.storage.exists(&dir.join(FILE))).then_some(())?;
        let questions = vec![dir.join(FILE)];
        let members = Members { questions, has_clarifications: true, ..Members::none_in(&dir) };
        // Clarify and git write it in one step.
        Some(self.clone().with_settle_time(std::time::Duration::ZERO).project(members))
    }

    pub(super) fn viewed_in(
        &self,
        folder: &Path,
        mut ids: Vec<String>,
    ) -> Vec<(Project, ProjectView)> {
        ids.sort();
        let viewed = |request: Project| {
            let view = request.view_for(ReadOptions::GLANCE);
            (request, view)
        };
        ids.iter().filter_map(|id| self.request_in(folder, id)).map(viewed).collect()
    }
}

pub(super) fn ids_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

impl Project {
    /// A request ends when its outcome is delivered. Another agent's words are another question.
    fn takes_retry(&self, asking: &Asking) -> bool {
        let view = self.view_for(ReadOptions::GLANCE);
        let is_open = |outcome: Outcome| match outcome.status {
            Status::Pending => true,
            Status::Withdrawn => false,
            Status::Answered | Status::Declined => view.controls.handover.received.is_none(),
        };
        let may_be = |asker: &Asker| {
            asker.agent == asking.agent || asker.agent == NAMELESS || asking.agent == NAMELESS
        };
        view.files.asker().is_some_and(may_be) && view.files.outcome().is_ok_and(is_open)
    }
}
