//! All that is in a folder: each project below it, and the requests that were made there.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use clarify_core::Result;
use clarify_core::check::{ProjectFiles, Status};

use super::Workspace;
use super::finished::Requests;
use super::requests::ids_in;
use crate::discovery::Index;
use crate::journals::random_id;
use crate::mailbox::{ASKED, path_of};
use crate::project::{Project, ProjectSummary, ReadOptions};
use crate::waiters::{Waiter, Waiting};

/// For each request that is over.
pub(super) const ALL: usize = usize::MAX;

impl Workspace {
    /// The folder's own comes first. With them come the requests of the shared repositories there.
    fn all_below(&self, dir: &Path, finished: usize) -> Result<(Vec<Project>, Requests, usize)> {
        let index = Index::of_tree(dir, &self.storage)?.scanned();
        let mut found = index.projects();
        found.sort_by(|one, other| one.dir.cmp(&other.dir));
        let projects = found.into_iter().map(|members| self.project(members));
        let (requests, left_out) = self.requests_below(dir, &index.shared_tops(), finished);
        Ok((projects.filter(|project| !project.is_request()).collect(), requests, left_out))
    }

    /// Those that were made in or below the folder, or anywhere in its repository. `tops` are the shared
    /// ones there. Of the others that are over it has the newest `finished`, and says how many are left out.
    pub(super) fn requests_below(
        &self,
        dir: &Path,
        tops: &[PathBuf],
        finished: usize,
    ) -> (Requests, usize) {
        let (root, prefixes) = (self.real_path(dir), LazyCell::new(|| self.prefixes_of(dir)));
        let is_below = |id: &str, folder: &dyn Fn() -> String| {
            prefixes.iter().any(|prefix| id.starts_with(prefix))
                || Path::new(&folder()).starts_with(&root)
        };
        let mut over = Vec::new();
        let mut requests = self.unfinished_requests(is_below, |note| {
            over.push((note.since.to_owned(), note.id.to_owned()))
        });
        over.sort_unstable();
        let left_out = over.len().saturating_sub(finished);
        requests.extend(
            self.viewed_in(
                &self.storage.requests,
                over.drain(left_out..).map(|(_, id)| id).collect(),
            ),
        );
        for folder in tops.iter().map(|top| path_of(top, ASKED)) {
            requests.extend(self.viewed_in(&folder, ids_in(&folder)));
        }
        (requests, left_out)
    }

    /// Those that are blocked come first.
    pub fn list(&self, dir: &Path) -> Result<Vec<ProjectSummary>> {
        Ok(self.list_with(dir, ALL)?.0)
    }

    /// With at most so many requests that are over, and how many more there are.
    pub fn list_with(&self, dir: &Path, finished: usize) -> Result<(Vec<ProjectSummary>, usize)> {
        let summary = |project: Project| project.summary(&project.view_for(ReadOptions::GLANCE));
        let (projects, requests, left_out) = self.all_below(dir, finished)?;
        let mut summaries: Vec<_> = projects.into_iter().map(summary).collect();
        summaries.extend(requests.iter().map(|(each, view)| each.summary(view)));
        ProjectSummary::sort(&mut summaries);
        Ok((summaries, left_out))
    }

    /// What an agent that works in this folder must wait for: its projects, and its pending requests.
    /// With no project, answers that are yet to be collected are something to go on from.
    pub fn awaited_in(&self, dir: &Path) -> Result<Vec<Project>> {
        let (mut awaited, requests, _) = self.all_below(dir, 0)?;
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
        let (projects, requests, _) = self.all_below(dir, ALL)?;
        let views = projects.iter().map(|project| project.view_for(ReadOptions::GLANCE));
        Ok(views.chain(requests.into_iter().map(|(_, view)| view)).map(|view| view.files).collect())
    }

    /// Shows the person that an agent waits for these. Null where the data folder cannot be written.
    pub fn announce_waiting(&self, projects: &[Project], strict: bool) -> Option<Waiting> {
        let on = projects.iter().flat_map(Project::awaited_paths).collect();
        self.storage.waiters.join(&random_id(), &Waiter { on, strict, is_last: false }).ok()
    }
}
