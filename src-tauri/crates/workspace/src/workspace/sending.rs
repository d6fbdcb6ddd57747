//! Sending a folder's project together with the requests that were made in it.

use std::path::Path;

use clarify_core::{Error, Handover, Result};

use super::Workspace;
use super::finished::Requests;
use super::folders::ALL;
use crate::project::{Project, Sent, TakenBack};

/// The result for the project stands for all. Where it has nothing to act on, a request's does.
/// It comes with the titles of the requests.
fn act_on_all<T>(
    own: &Project,
    requests: &Requests,
    act: impl Fn(&Project) -> Result<T>,
) -> Result<(T, Vec<String>)> {
    let others = requests.iter().map(|(request, _)| act(request)).collect::<Result<Vec<_>>>()?;
    let result = act(own).or_else(|error| match error {
        Error::NotFound(_) | Error::Refused(_) => others.into_iter().next().ok_or(error),
        error => Err(error),
    });
    let titles = requests.iter().flat_map(|(_, view)| &view.listing).map(|file| file.title.clone());
    Ok((result?, titles.collect()))
}

impl Workspace {
    fn with_requests(&self, path: &Path, finished: usize) -> Result<(Project, Requests)> {
        let path = &self.file_named(path);
        if self.storage.exists(path) && !self.storage.is_folder(path) {
            return Ok((self.project_of(path)?.0, Vec::new()));
        }
        // Those made elsewhere in the repository stay. Its top has those whose folder is gone.
        let dir = self.real_path(path);
        let tops = Vec::from_iter(self.storage.shared_top(&dir).map(Into::into));
        let (mut requests, _) = self.requests_below(path, &tops, finished);
        let is_top = self.storage.exists(&dir.join(".git"));
        let is_here =
            |folder: &Path| folder.starts_with(&dir) || (is_top && !self.storage.exists(folder));
        requests.retain(|(_, view)| {
            view.files.asker().is_some_and(|asker| is_here(asker.project.as_ref()))
        });
        Ok((self.project_at(path)?, requests))
    }

    /// With the titles of the requests that went along.
    pub fn send(&self, path: &Path, is_dry_run: bool) -> Result<(Sent, Vec<String>)> {
        let (own, mut requests) = self.with_requests(path, 0)?;
        requests.retain(|(_, view)| view.files.has_new_words() && !view.files.is_withdrawn());
        // What was taken back goes again only where nothing else can be meant.
        if requests.len() + own.view().files.all_files().count() > 1 {
            requests.retain(|(_, view)| !view.controls.handover.taken_back);
        }
        act_on_all(&own, &requests, |project| project.send_or_show(None, is_dry_run))
    }

    /// Takes back the last send, and each request that no agent has collected.
    pub fn take_back(&self, path: &Path) -> Result<(TakenBack, Vec<String>)> {
        let (own, mut requests) = self.with_requests(path, ALL)?;
        let orders = requests.iter().map(|(_, view)| view.controls.handover.order);
        let last = orders.chain([own.view().controls.handover.order]).max().flatten();
        requests.retain(|(_, view)| {
            let Handover { order, received, .. } = &view.controls.handover;
            // An agent elsewhere does not tell that it has collected one.
            order.is_some() && ((received.is_none() && !view.files.is_shared()) || *order == last)
        });
        let (mut taken, titles) = act_on_all(&own, &requests, Project::take_back)?;
        taken.was_received |=
            requests.iter().any(|(_, view)| view.controls.handover.received.is_some());
        Ok((taken, titles))
    }
}
