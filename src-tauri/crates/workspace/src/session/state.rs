//! What the session knows, and how a change on disk becomes an update.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use clarify_core::{Error, Result};

use super::backlog::Backlog;
use super::changes::Changes;
use super::search::Found;
use super::watched::WatchedProject;
use super::{Inbox, Opened, Update};
use crate::discovery::{Index, Members};
use crate::documents::files::{create_private_dir, io_error};
use crate::documents::{Change, Watch, text_of};
use crate::project::{Project, ProjectSummary, ProjectView};
use crate::waiters::Waiter;
use crate::workspace::Workspace;

/// Followed projects are polled as well, since network drives send no events.
pub(super) const POLL: Duration = Duration::from_secs(1);
const RECHECK: Duration = Duration::from_millis(50);
const FOLLOWED: usize = 8;
/// Between two parts of the backlog, so that others get the lock.
const BREATH: Duration = Duration::from_millis(1);

pub(super) struct State {
    workspace: Workspace,
    watches: Box<dyn Watch>,
    tell: Box<dyn Fn(Update) + Send>,
    roots: Vec<Index>,
    projects: BTreeMap<String, WatchedProject>,
    backlog: Backlog,
    /// The latest last.
    followed: VecDeque<String>,
    /// As of the last poll.
    waiters: Vec<Waiter>,
    revision: u32,
    is_inbox_stale: bool,
    next_poll: Instant,
}

impl State {
    pub fn new(
        workspace: Workspace,
        sender: Sender<Change>,
        tell: Box<dyn Fn(Update) + Send>,
    ) -> Self {
        let (roots, projects, backlog, followed) = Default::default();
        Self {
            watches: workspace.storage.documents.watch(sender),
            workspace,
            tell,
            roots,
            projects,
            backlog,
            followed,
            waiters: Vec::new(),
            revision: 0,
            is_inbox_stale: false,
            next_poll: Instant::now() + POLL,
        }
    }

    /// With `is_gradual`, all but the newest projects are left in the backlog.
    pub fn open(&mut self, path: &Path, is_gradual: bool) -> Result<Opened> {
        let storage = &self.workspace.storage;
        let is_file = storage.exists(path) && !storage.is_folder(path);
        let mut index =
            if is_file { Index::of_file(path, storage) } else { Index::of_tree(path, storage) }?;
        tracing::info!(path = %index.named().display(), "open");
        let named = index.named().to_owned();
        let file = is_file.then(|| text_of(&named));
        let holds =
            |watched: &&WatchedProject| watched.project.documents().any(|path| *path == named);
        if let Some(watched) = self.projects.values().find(holds) {
            let project = Some(watched.project.id().to_owned());
            return Ok(Opened { root: text_of(&named), project, file });
        }
        scan(&mut index, None, &mut *self.watches);
        let own = index.projects_before_moves();
        let project = (own.len() == 1).then(|| own[0].id.clone());
        self.roots.retain(|root| root.named() != named);
        self.watch_own_folders();
        let changed = self.arrange(self.found().chain(own).collect());
        let written = |id: &String| {
            let files = self.projects[id].project.documents();
            files.filter_map(|file| Some(index.listed(file)?.modified)).max()
        };
        let (later, now): (HashSet<_>, _) = changed.into_iter().partition(|_| is_gradual);
        self.backlog.add(later.into_iter().map(|id| (written(&id), id)));
        self.roots.push(index);
        self.read(now, false);
        self.is_inbox_stale = true;
        self.read_backlog();
        Ok(Opened { root: text_of(&named), project, file })
    }

    pub fn open_requests(&mut self) -> Result<()> {
        let folder = self.workspace.storage.requests.clone();
        create_private_dir(&folder).map_err(|error| io_error(&error))?;
        self.open(&folder, false).map(drop)
    }

    pub fn close(&mut self, root: &Path) {
        self.roots.retain(|index| index.named() != root);
        let open: HashSet<String> = self.found().map(|project| project.id).collect();
        self.followed.retain(|id| open.contains(id));
        self.watches.retain(&|folder| {
            self.roots
                .iter()
                .any(|index| index.has_folder(folder) || index.root().starts_with(folder))
        });
        self.watch_own_folders();
        let changed = self.regroup();
        self.is_inbox_stale = true;
        self.update(changed, false);
    }

    /// The command line sends, puts away and waits with no change to a project's files.
    fn watch_own_folders(&mut self) {
        let storage = &self.workspace.storage;
        for folder in [storage.journals.folder(), storage.waiters.folder()] {
            if create_private_dir(folder).is_ok() {
                self.watches.enter(folder, folder);
            }
        }
    }

    pub fn reaches(&self, path: &Path) -> bool {
        let real = self.workspace.storage.documents.real_path(path);
        self.roots.iter().any(|index| real.starts_with(index.named()))
    }

    pub fn roots(&self) -> Vec<String> {
        let named = self.roots.iter().map(Index::named);
        named.filter(|root| *root != self.workspace.storage.requests).map(text_of).collect()
    }

    pub fn inbox(&self) -> Inbox {
        let mut projects: Vec<_> =
            self.projects.values().filter_map(|watched| watched.summary.clone()).collect();
        ProjectSummary::sort(&mut projects);
        Inbox {
            revision: self.revision,
            roots: self.roots(),
            projects,
            polling: self.watches.failure().map(Into::into),
            is_partial: !self.backlog.is_empty(),
        }
    }

    pub fn search(&self, words: &str) -> Found {
        Found::among(self.projects.values(), words)
    }

    pub fn projects(&self) -> Vec<Project> {
        self.projects.values().map(|watched| watched.project.clone()).collect()
    }

    pub fn project(&mut self, id: &str) -> Result<Project> {
        self.read_early(id);
        self.projects.get(id).map(|watched| watched.project.clone()).ok_or_else(|| not_open(id))
    }

    pub fn follow(&mut self, id: &str) -> Result<Arc<ProjectView>> {
        self.read_early(id);
        let watched = self.projects.get_mut(id).ok_or_else(|| not_open(id))?;
        let dir = watched.project.dir();
        watched
            .inputs
            .iter()
            .filter(|path| !path.starts_with(dir))
            .for_each(|path| self.watches.expect(path));
        self.revision += 1;
        let view = Arc::new(ProjectView { revision: self.revision, ..watched.read_afresh() });
        watched.shown = Some(Arc::clone(&view));
        self.is_inbox_stale |= watched.note(&view);

        self.followed.retain(|followed| followed != id);
        self.followed.push_back(id.to_owned());
        let oldest = (self.followed.len() > FOLLOWED).then(|| self.followed.pop_front()).flatten();
        if let Some(watched) = oldest.and_then(|id| self.projects.get_mut(&id)) {
            watched.shown = None;
        }
        self.tell_inbox();
        Ok(view)
    }

    pub fn follow_folder(&mut self, dir: &Path) -> Result<String> {
        let id = text_of(dir);
        if !self.reaches(dir) {
            return Err(not_open(&id));
        }
        if !self.projects.contains_key(&id) {
            self.take_in(&Changes { paths: [dir.into()].into(), are_unknown: false });
        }
        let empty = || WatchedProject::new(self.workspace.no_project(dir));
        self.projects.entry(id.clone()).or_insert_with(empty);
        self.follow(&id).map(|_| id)
    }

    pub fn set_workspace_dir(&mut self, root: &Path) {
        self.workspace = self.workspace.clone().with_workspace_dir(Some(root));
        let changed = self.regroup();
        self.update(changed, false);
    }

    pub fn after_own_change(&mut self, id: &str) -> u32 {
        let mut changed = HashSet::from([id.to_owned()]);
        if self.refresh(self.folders_of(&[id])) {
            changed.extend(self.regroup());
        }
        self.update(changed, false);
        self.projects
            .get(id)
            .and_then(|watched| watched.shown.as_ref())
            .map_or(self.revision, |view| view.revision)
    }

    /// Deals with what the watcher reported, and returns how long to wait for more.
    pub fn take_in(&mut self, changes: &Changes) -> Duration {
        let start = Instant::now();
        let is_poll = start >= self.next_poll;
        if !changes.is_empty() {
            tracing::debug!(paths = changes.paths.len(), changes.are_unknown, "change");
        }
        let was_watching = self.watches.failure().is_none();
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

        if is_poll {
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
        let before = std::mem::replace(&mut self.waiters, self.workspace.storage.waiters.all());
        if before == self.waiters { Vec::new() } else { [before, self.waiters.clone()].concat() }
    }

    /// The folders where these projects' files are, or would be.
    fn folders_of(&self, ids: &[&str]) -> HashSet<PathBuf> {
        let inputs =
            ids.iter().filter_map(|id| self.projects.get(*id)).flat_map(|watched| &watched.inputs);
        inputs.filter_map(|path| path.parent()).map(Into::into).collect()
    }

    fn refresh(&mut self, folders: HashSet<PathBuf>) -> bool {
        let mut is_rearranged = false;
        for index in &mut self.roots {
            let mut enter = watching(index, &mut *self.watches);
            for folder in &folders {
                is_rearranged |= index.refresh(folder, &mut enter);
            }
        }
        is_rearranged
    }

    fn found(&self) -> impl Iterator<Item = Members> {
        self.roots.iter().flat_map(Index::projects_before_moves)
    }

    /// Sorts the files into projects again, and returns the ids of those whose files are others now.
    fn regroup(&mut self) -> HashSet<String> {
        self.arrange(self.found().collect())
    }

    fn arrange(&mut self, found: Vec<Members>) -> HashSet<String> {
        let mut found: BTreeMap<_, _> = found.into_iter().map(|p| (p.id.clone(), p)).collect();
        // A project on screen stays, so that it can say that its files are gone and see them return.
        for (id, watched) in self.followed.iter().filter_map(|id| self.projects.get_key_value(id)) {
            let emptied = || Members { id: id.clone(), ..Members::none_in(watched.project.dir()) };
            found.entry(id.clone()).or_insert_with(emptied);
        }
        let count = self.projects.len();
        self.projects.retain(|id, _| found.contains_key(id));
        self.is_inbox_stale |= self.projects.len() < count;
        let mut changed = HashSet::new();
        for (id, members) in found {
            let project = self.workspace.project(members);
            match self.projects.get_mut(&id) {
                Some(watched) if watched.project == project => continue,
                Some(watched) => watched.set_project(project),
                None => drop(self.projects.insert(id.clone(), WatchedProject::new(project))),
            }
            changed.insert(id);
        }
        changed
    }

    /// Reads the next part of it, and tells whether more is left.
    fn read_backlog(&mut self) -> bool {
        let (ids, is_worth_telling) = self.backlog.take();
        self.read(ids, false);
        self.is_inbox_stale |= is_worth_telling;
        self.tell_inbox();
        !self.backlog.is_empty()
    }

    /// Takes a project that is asked for out of its turn.
    fn read_early(&mut self, id: &str) {
        if self.projects.get(id).is_some_and(WatchedProject::is_unread) {
            self.update([id.to_owned()].into(), false);
        }
    }

    /// Reads these projects again, and tells of whatever differs.
    fn update(&mut self, ids: HashSet<String>, is_patient: bool) {
        self.is_inbox_stale |= self.read(ids, is_patient);
        self.tell_inbox();
    }

    /// Tells of those that are followed, and returns whether a row of the inbox has changed.
    fn read(&mut self, mut ids: HashSet<String>, is_patient: bool) -> bool {
        let has_moved =
            |id: &&String| self.projects.get_mut(*id).is_some_and(WatchedProject::follow_moves);
        if ids.iter().filter(has_moved).count() > 0 {
            // What was deleted from a folder before it moved has come along.
            ids.extend(self.regroup());
        }
        let mut has_changed = false;
        for id in ids {
            let Some(watched) = self.projects.get_mut(&id) else { continue };
            let Some(mut view) = watched.read(is_patient) else { continue };
            has_changed |= watched.note(&view);
            let Some(shown) = &mut watched.shown else { continue };
            view.revision = shown.revision;
            if view != **shown {
                self.revision += 1;
                view.revision = self.revision;
                let before = std::mem::replace(shown, Arc::new(view));
                (self.tell)(Update::Project { before, view: Arc::clone(shown) });
            }
        }
        has_changed
    }

    fn tell_inbox(&mut self) {
        if std::mem::take(&mut self.is_inbox_stale) {
            self.revision += 1;
            (self.tell)(Update::Inbox(self.inbox()));
        }
    }
}

/// Lists and watches a tree of the index, or all of it.
fn scan(index: &mut Index, tree: Option<&Path>, watches: &mut dyn Watch) {
    let root = index.root().to_owned();
    if tree.is_none() {
        watches.expect(&root);
    }
    index.scan(tree.unwrap_or(&root), &mut watching(index, watches));
}

/// A single file needs its own folders watched, and not all that lies below them.
fn watching<'a>(index: &Index, watches: &'a mut dyn Watch) -> impl FnMut(&Path) + use<'a> {
    let (root, is_tree) = (index.root().to_owned(), index.named() == index.root());
    move |folder| {
        if is_tree { watches.enter(folder, &root) } else { watches.expect(&folder.join("any")) }
    }
}

fn not_open(id: &str) -> Error {
    Error::OutOfScope("this is not a project that was opened".into()).in_file(id)
}
