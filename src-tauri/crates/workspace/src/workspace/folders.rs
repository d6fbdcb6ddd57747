//! All that is in a folder: each project below it, and the requests that were made there.

use std::path::Path;

use clarify_core::check::Status;
use clarify_core::{Asker, Result};
use memchr::memmem;

use super::Workspace;
use crate::discovery::Index;
use crate::documents::{files, text_of};
use crate::journals::random_id;
use crate::project::{Project, ProjectSummary, ProjectView, ReadOptions};
use crate::waiters::{Waiter, Waiting};

impl Workspace {
    /// The folder's own comes first.
    fn projects_below(&self, dir: &Path) -> Result<Vec<Project>> {
        let mut found = Index::of_tree(dir, &self.storage)?.scanned().projects();
        found.sort_by(|one, other| one.dir.cmp(&other.dir));
        let projects = found.into_iter().map(|members| self.project(members));
        Ok(projects.filter(|project| !project.is_request()).collect())
    }

    /// Those that were made in or below the folder, or anywhere in its repository.
    pub(super) fn requests_below(&self, dir: &Path) -> Vec<(Project, ProjectView)> {
        let all = self.requests(&[String::new()]);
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
        let viewed = all.into_iter().filter(may_be_below).map(|request| {
            let view = request.view_for(ReadOptions::GLANCE);
            (request, view)
        });
        viewed.filter(|(_, view)| view.files.asker().is_some_and(is_below)).collect()
    }

    /// Those that are blocked come first.
    pub fn list(&self, dir: &Path) -> Result<Vec<ProjectSummary>> {
        let summary = |project: Project| project.summary(&project.view_for(ReadOptions::GLANCE));
        let mut summaries: Vec<_> = self.projects_below(dir)?.into_iter().map(summary).collect();
        summaries.extend(self.requests_below(dir).iter().map(|(each, view)| each.summary(view)));
        ProjectSummary::sort(&mut summaries);
        Ok(summaries)
    }

    /// What an agent that works in this folder must wait for: its projects, and its pending requests.
    /// With no project, answers that are yet to be collected are something to go on from.
    pub fn awaited_in(&self, dir: &Path) -> Result<Vec<Project>> {
        let mut awaited = self.projects_below(dir)?;
        let has_no_files = awaited.is_empty();
        for (request, view) in self.requests_below(dir) {
            let counts = match view.files.questions[0].outcome().map(|outcome| outcome.status) {
                Ok(Status::Answered) => has_no_files && view.controls.handover.received.is_none(),
                Ok(Status::Declined) => false,
                Ok(Status::Pending) | Err(_) => true,
            };
            awaited.extend(counts.then_some(request));
        }
        awaited.extend(awaited.is_empty().then(|| self.no_project(dir)));
        Ok(awaited)
    }

    /// Shows the person that an agent waits for these. Null where the data folder cannot be written.
    pub fn announce_waiting(&self, projects: &[Project], strict: bool) -> Option<Waiting> {
        let on = projects.iter().flat_map(Project::awaited_paths).collect();
        self.storage.waiters.join(&random_id(), &Waiter { on, strict }).ok()
    }
}
