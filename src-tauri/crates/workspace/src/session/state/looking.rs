//! From what the watcher reports, or a poll finds, to the projects that must be read again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{POLL, State};
use crate::discovery::Index;
use crate::documents::Watch;
use crate::mailbox::FOLDER;
use crate::session::changes::Changes;
use crate::session::watched::WatchedProject;
use crate::waiters::Waiter;

const RECHECK: Duration = Duration::from_millis(50);
/// Between two parts of the backlog, so that others get the lock.
const BREATH: Duration = Duration::from_millis(1);

impl State {
    /// Deals with what the watcher reported, and returns how long to wait for more.
    pub fn take_in(&mut self, changes: &Changes) -> Duration {
        let start = Instant::now();
        let is_time = start >= self.next_poll;
        let was_watching = self.watches.failure().is_none();
        // Any other store tells of each change, and may have to be locked to be asked.
        let is_poll = is_time && (self.workspace.storage.documents.are_files() || !was_watching);
        if !changes.is_empty() {
            tracing::debug!(paths = changes.paths.len(), changes.are_unknown, "change");
        }
        let is_blind = changes.are_unknown || (is_poll && !was_watching);

        let mut is_rearranged = false;
        for index in &mut self.roots {
            let root = index.root().to_owned();
            let is_back =
                is_poll && !index.has_folder(&root) && self.workspace.storage.is_folder(&root);
            let folders = changes.paths.iter().filter(|path| index.has_folder(path));
            let mut trees: Vec<_> = folders.map(|path| Some(&**path)).collect();
            if is_blind || is_back || changes.touch(&root) {
                trees = vec![None];
            }
            is_rearranged |= !trees.is_empty();
            trees.into_iter().for_each(|tree| scan(index, tree, &mut *self.watches));
        }
        let mut folders: HashSet<PathBuf> =
            changes.paths.iter().filter_map(|path| path.parent()).map(Into::into).collect();
        if is_poll {
            folders.extend(
                self.folders_of(&self.followed.iter().map(String::as_str).collect::<Vec<_>>()),
            );
        }
        is_rearranged |= self.refresh(folders);

        let mut changed = if is_rearranged { self.regroup() } else { HashSet::new() };
        let register = self.workspace.storage.mailboxes.register();
        let is_mail =
            |path: &PathBuf| path.starts_with(&register) || path.iter().any(|name| name == FOLDER);
        let branches = self.workspace.branches_dir();
        let is_from_host = changes.paths.iter().any(|path| path.starts_with(&branches));
        if is_from_host || (is_blind && self.reaches(&branches)) {
            let before = std::mem::replace(&mut self.remotes, self.workspace.watched());
            self.is_inbox_stale |= before != self.remotes;
        }
        if is_poll || is_from_host || changes.paths.iter().any(is_mail) {
            changed.extend(self.poll_mailboxes());
        }
        let has_waiters_changed = is_poll
            || changes
                .paths
                .iter()
                .any(|path| path.starts_with(self.workspace.storage.waiters.folder()));
        let came_or_went = if has_waiters_changed { self.poll_waiters() } else { Vec::new() };
        let is_due = |watched: &WatchedProject| {
            watched.held_since.is_some()
                || watched.journals.iter().any(|journal| changes.paths.contains(journal))
                    && watched.may_have_changed()
                || came_or_went.iter().any(|waiter| watched.project.is_awaited_by(waiter))
                || (!changes.is_empty() && watched.inputs.iter().any(|path| changes.touch(path)))
                || (is_poll && (is_blind || watched.shown.is_some()) && watched.may_have_changed())
        };
        changed.extend(
            self.projects.iter().filter(|(_, watched)| is_due(watched)).map(|(id, _)| id.clone()),
        );
        self.is_inbox_stale |= was_watching != self.watches.failure().is_none();
        self.update(changed, true);

        if is_time {
            // Polling a large tree may take no more than a twentieth of the time.
            self.next_poll = Instant::now() + POLL.max(start.elapsed() * 20);
        }
        if self.read_backlog() {
            return BREATH;
        }
        let is_holding = self.projects.values().any(|watched| watched.held_since.is_some());
        if is_holding { RECHECK } else { self.next_poll.saturating_duration_since(Instant::now()) }
    }

    /// Those that were there or are there now, if any has come or gone.
    fn poll_waiters(&mut self) -> Vec<Waiter> {
        self.workspace.withdraw_abandoned();
        let before = std::mem::replace(&mut self.waiters, self.workspace.storage.waiters.all());
        if before == self.waiters { Vec::new() } else { [before, self.waiters.clone()].concat() }
    }

    /// The folders where these projects' files are, or would be.
    pub(super) fn folders_of(&self, ids: &[&str]) -> HashSet<PathBuf> {
        let inputs =
            ids.iter().filter_map(|id| self.projects.get(*id)).flat_map(|watched| &watched.inputs);
        inputs.filter_map(|path| path.parent()).map(Into::into).collect()
    }

    pub(super) fn refresh(&mut self, folders: HashSet<PathBuf>) -> bool {
        let mut is_rearranged = false;
        for index in &mut self.roots {
            let mut enter = watching(index, &mut *self.watches);
            for folder in &folders {
                is_rearranged |= index.refresh(folder, &mut enter);
            }
        }
        is_rearranged
    }
}

/// Lists and watches a tree of the index, or all of it.
pub(super) fn scan(index: &mut Index, tree: Option<&Path>, watches: &mut dyn Watch) {
    let root = index.root().to_owned();
    if tree.is_none() {
        watches.expect(&root);
    }
    index.scan(tree.unwrap_or(&root), &mut watching(index, watches));
}

/// A single file needs its own folders watched, and not all that lies below them.
fn watching<'a>(index: &Index, watches: &'a mut dyn Watch) -> impl FnMut(&[PathBuf]) + use<'a> {
    let (root, is_tree) = (index.root().to_owned(), index.named() == index.root());
    move |folders| {
        if is_tree {
            watches.enter(folders, &root);
        } else {
            folders.iter().for_each(|folder| watches.expect(&folder.join("any")));
        }
    }
}
