//! The questions that agents hand to Clarify. Each request is a project of its own in the data
//! folder, named by the agent's repository or folder, and by its content.

use std::fs;
use std::path::Path;

use clarify_core::check::{Outcome, Status};
use clarify_core::limits::PENDING_REQUESTS;
use clarify_core::recall::{Memory, Recall};
use clarify_core::{Asker, Error, Request, Result, digest};

use super::Workspace;
use crate::discovery::Members;
use crate::documents::files::{
    self, PATIENCE, create_private_dir, io_error, lock_within, open_lock,
};
use crate::documents::text_of;
use crate::project::{Project, ReadOptions};

const FILE: &str = "clarifications.json";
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

    /// Stores a request, or joins the same one that is there already.
    pub fn ask(&self, request: &Request, asking: &Asking) -> Result<Project> {
        if !self.storage.is_folder(asking.dir) {
            return Err(
                Error::NotFound("there is no such folder".into()).in_file(asking.dir.display())
            );
        }
        let (folder, project) = (&self.storage.requests, self.real_path(asking.dir));
        let prefixes = self.prefixes_of(&project);
        let unwritable = |error| io_error(&error).in_file(folder.display());
        let turn = open_lock(&folder.with_extension("lock")).map_err(unwritable)?;
        lock_within(&turn, 4 * PATIENCE).map_err(unwritable)?;

        // Agents in two folders of one repository do not share a request.
        let within = if prefixes.len() > 1 { text_of(&project) } else { String::new() };
        let content = request.digest() + asking.conversation.unwrap_or_default() + &within;
        let first = prefixes[0].clone() + &digest(content.as_bytes())[..12];
        let (mut id, mut copies) = (first.clone(), 1);
        while let Ok(earlier) = self.request(&id) {
            if earlier.takes_retry(asking) {
                return Ok(earlier);
            }
            copies += 1;
            id = format!("{first}-{copies}");
        }
        self.require_room(&prefixes)?;
        let file = request.file(Asker::new(id.clone(), text_of(&project), asking.agent.clone()))?;
        let path = folder.join(&id).join(FILE);
        // Whoever deleted an earlier one with this id has left its answers on record.
        self.storage.journals.close(&path)?;
        create_private_dir(&folder.join(&id)).map_err(unwritable)?;
        let _ = files::replace(&path, None, file.bytes())
            .map_err(|error| error.in_file(path.display()))?;
        self.request(&id)
    }

    fn require_room(&self, prefixes: &[String]) -> Result<()> {
        let all = self.requests(prefixes);
        let is_pending = |request: &&Project| {
            request
                .outcome_at(ReadOptions::GLANCE)
                .is_ok_and(|outcome| outcome.status == Status::Pending)
        };
        if all.len() >= PENDING_REQUESTS
            && all.iter().filter(is_pending).count() >= PENDING_REQUESTS
        {
            return Err(Error::Limit(format!(
                "this project has reached the limit of {PENDING_REQUESTS} pending requests; \
                 wait for the person to answer those, and ask several questions in one request"
            )));
        }
        Ok(())
    }

    pub fn request(&self, id: &str) -> Result<Project> {
        let dir = self.storage.requests.join(id);
        if !Asker::is_id(id) || !self.storage.exists(&dir.join(FILE)) {
            return Err(Error::NotFound(format!("there is no request {id:.80}; ask again")));
        }
        let questions = vec![dir.join(FILE)];
        let members = Members { questions, has_clarifications: true, ..Members::none_in(&dir) };
        // Clarify alone writes it, and in one step.
        Ok(self.clone().with_settle_time(std::time::Duration::ZERO).project(members))
    }

    /// Those whose ids start in one of these ways.
    pub(super) fn requests(&self, prefixes: &[String]) -> Vec<Project> {
        let entries = fs::read_dir(&self.storage.requests).into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().into_string().ok());
        ids.filter(|id| prefixes.iter().any(|prefix| id.starts_with(prefix)))
            .filter_map(|id| self.request(&id).ok())
            .collect()
    }

    /// What the person has answered or decided in this folder's project, in the rest of its
    /// repository with all its worktrees, and in their requests.
    pub fn recall(&self, dir: &Path, words: &str) -> Result<Recall> {
        let (mut memory, project) = (Memory::default(), self.project_at(dir)?);
        project.remember(&mut memory);
        project.remember_repository(&mut memory);
        self.requests(&self.prefixes_of(dir))
            .iter()
            .for_each(|request| request.remember(&mut memory));
        memory.recall(words)
    }
}

impl Project {
    /// A request ends when its outcome is delivered. Another agent's words are another question.
    fn takes_retry(&self, asking: &Asking) -> bool {
        let view = self.view_for(ReadOptions::GLANCE);
        let is_open = |outcome: Outcome| {
            outcome.status == Status::Pending || view.controls.handover.received.is_none()
        };
        let may_be = |asker: &Asker| {
            asker.agent == asking.agent || asker.agent == NAMELESS || asking.agent == NAMELESS
        };
        view.files.asker().is_some_and(may_be)
            && view.files.questions[0].outcome().is_ok_and(is_open)
    }
}
