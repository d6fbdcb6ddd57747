//! All that is in a folder: each project below it, and the requests that were made there.

use std::path::{Path, PathBuf};

use clarify_core::check::{ProjectFiles, Status};
use clarify_core::{Asker, Result};
use memchr::memmem;

use super::Workspace;
use crate::discovery::Index;
use crate::documents::{files, text_of};
use crate::journals::random_id;
use crate::mailbox::{ASKED, path_of};
use crate::project::{Project, ProjectSummary, ProjectView, ReadOptions};
use crate::waiters::{Waiter, Waiting};

pub(super) type Requests = Vec<(Project, ProjectView)>;

impl Workspace {
    /// The folder's own comes first. With them come the requests of the shared repositories there.
    fn all_below(&self, dir: &Path) -> Result<(Vec<Project>, Requests)> {
        let index = Index::of_tree(dir, &self.storage)?.scanned();
        let mut found = index.projects();
        found.sort_by(|one, other| one.dir.cmp(&other.dir));
        let projects = found.into_iter().map(|members| self.project(members));
        let requests = self.requests_below(dir, &index.shared_tops());
        Ok((projects.filter(|project| !project.is_request()).collect(), requests))
    }

    /// Those that were made in or below the folder, or anywhere in its repository. `tops` are the shared ones there.
    pub(super) fn requests_below(&self, dir: &Path, tops: &[PathBuf]) -> Requests {
        let every = [String::new()];
        let all = self.requests_in(&self.storage.requests, &every);
        let prefixes = if all.is_empty() { Vec::new() } else { self.prefixes_of(dir) };
        let root = self.real_path(dir);
        let is_below = |asker: &Asker| {
            Path::new(&asker.project).starts_with(&root)
                || prefixes.iter().any(|prefix| asker.id.starts_with(prefix))
        };
        // Only for speed: most requests are other projects', and need not be parsed to tell.
        let spelled = serde_json::json!(text_of(&root)).to_string();
        let may_be_below = |request: &Project| {
            let is_named = |bytes: Vec<u8>| {
                memmem::find(&bytes, spelled.trim_end_matches('"').as_bytes()).is_some()
            };
            prefixes.iter().any(|prefix| request.name().starts_with(prefix))
                || request.clarifications_file().and_then(files::read).is_ok_and(is_named)
        };
        let viewed = |request: Project| {
            let view = request.view_for(ReadOptions::GLANCE);
            (request, view)
        };
        let own = all.into_iter().filter(may_be_below).map(viewed);
        let own = own.filter(|(_, view)| view.files.asker().is_some_and(is_below));
        let shared = tops.iter().flat_map(|top| self.requests_in(&path_of(top, ASKED), &every));
        own.chain(shared.map(viewed)).collect()
    }

    /// Those that are blocked come first.
    pub fn list(&self, dir: &Path) -> Result<Vec<ProjectSummary>> {
        let summary = |project: Project| project.summary(&project.view_for(ReadOptions::GLANCE));
        let (projects, requests) = self.all_below(dir)?;
        let mut summaries: Vec<_> = projects.into_iter().map(summary).collect();
        summaries.extend(requests.iter().map(|(each, view)| each.summary(view)));
        ProjectSummary::sort(&mut summaries);
        Ok(summaries)
    }

    /// What an agent that works in this folder must wait for: its projects, and its pending requests.
    /// With no project, answers that are yet to be collected are something to go on from.
    pub fn awaited_in(&self, dir: &Path) -> Result<Vec<Project>> {
        let (mut awaited, requests) = self.all_below(dir)?;
        let has_no_files = awaited.is_empty();
        for (request, view) in requests {
            let counts = match view.files.outcome().map(|outcome| outcome.status) {
                // Only this computer knows that they were collected, and clones must agree.
                Ok(Status::Answered) if view.files.is_shared() => has_no_files,
                Ok(Status::Answered) => has_no_files && view.controls.handover.received.is_none(),
                Ok(Status::Declined | Status::Withdrawn) => false,
                Ok(Status::Pending) | Err(_) => true,
            };
            awaited.extend(counts.then_some(request));
        }
        awaited.extend(awaited.is_empty().then(|| self.no_project(dir)));
        Ok(awaited)
    }

    /// Every project and request there, as a gate in CI reports them.
    pub fn files_in(&self, dir: &Path) -> Result<Vec<ProjectFiles>> {
        let (projects, requests) = self.all_below(dir)?;
        let views = projects.iter().map(|project| project.view_for(ReadOptions::GLANCE));
        Ok(views.chain(requests.into_iter().map(|(_, view)| view)).map(|view| view.files).collect())
    }

    /// Shows the person that an agent waits for these. Null where the data folder cannot be written.
    pub fn announce_waiting(&self, projects: &[Project], strict: bool) -> Option<Waiting> {
        let on = projects.iter().flat_map(Project::awaited_paths).collect();
        self.storage.waiters.join(&random_id(), &Waiter { on, strict, is_last: false }).ok()
    }
}
