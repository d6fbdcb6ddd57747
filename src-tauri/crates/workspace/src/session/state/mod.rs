//! What the session knows, and what it is asked.

mod looking;
mod mailboxes;
mod reading;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use clarify_core::{Error, Result};

use looking::scan;

use super::backlog::Backlog;
use super::changes::Changes;
use super::search::Found;
use super::watched::WatchedProject;
use super::{Inbox, LastSeen, Opened, Update};
use crate::discovery::Index;
use crate::documents::files::{create_private_dir, io_error};
use crate::documents::{Change, Watch, text_of};
use crate::mailbox::{ASKED, Mailbox};
use crate::project::{Project, ProjectSummary, ProjectView};
use crate::remote::Remote;
use crate::waiters::Waiter;
use crate::workspace::Workspace;

/// Followed projects are polled as well, since network drives send no events.
pub(super) const POLL: Duration = Duration::from_secs(1);
const FOLLOWED: usize = 8;

pub(super) struct State {
    workspace: Workspace,
    watches: Box<dyn Watch>,
    tell: Box<dyn FnMut(Update) + Send>,
    last_seen: LastSeen,
    roots: Vec<Index>,
    projects: BTreeMap<String, WatchedProject>,
    backlog: Backlog,
    /// The latest last.
    followed: VecDeque<String>,
    /// As of the last poll.
    waiters: Vec<Waiter>,
    /// Those of the shared repositories that are open, by their tops. Also as of the last poll.
    mailboxes: HashMap<PathBuf, Arc<Mailbox>>,
    shows_requests: bool,
    remotes: Vec<Remote>,
    revision: u32,
    is_inbox_stale: bool,
    next_poll: Instant,
}

impl State {
    pub fn new(
        workspace: Workspace,
        sender: Sender<Change>,
        tell: Box<dyn FnMut(Update) + Send>,
        last_seen: LastSeen,
    ) -> Self {
        let (roots, projects, backlog, followed) = Default::default();
        Self {
            watches: workspace.storage.documents.watch(sender),
            workspace,
            tell,
            last_seen,
            roots,
            projects,
            backlog,
            followed,
            waiters: Vec::new(),
            mailboxes: HashMap::new(),
            shows_requests: false,
            remotes: Vec::new(),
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
        for top in index.shared_tops() {
            self.mailboxes
                .entry(top)
                .or_insert_with_key(|top| self.workspace.storage.mailboxes.at(top));
        }
        self.roots.push(index);
        self.read(now, false, &mut Default::default());
        self.is_inbox_stale = true;
        self.read_backlog();
        Ok(Opened { root: text_of(&named), project, file })
    }

    pub fn open_requests(&mut self) -> Result<()> {
        let folder = self.workspace.storage.requests.clone();
        create_private_dir(&folder).map_err(|error| io_error(&error))?;
        self.shows_requests = true;
        self.open_shared_requests();
        self.open(&folder, false).map(drop)
    }

    pub fn open_remotes(&mut self) -> Result<()> {
        let folder = self.workspace.branches_dir();
        create_private_dir(&folder).map_err(|error| io_error(&error))?;
        self.remotes = self.workspace.watched();
        self.open(&folder, false).map(drop)
    }

    pub fn close(&mut self, root: &Path) {
        self.roots.retain(|index| index.named() != root);
        let wanted = self.shared_requests();
        self.roots.retain(|index| {
            !index.named().ends_with(ASKED) || wanted.iter().any(|own| own == index.named())
        });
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
        for folder in
            [storage.journals.folder(), storage.waiters.folder(), &storage.mailboxes.register()]
        {
            if create_private_dir(folder).is_ok() {
                self.watches.enter(&[folder.into()], folder);
            }
        }
    }

    pub fn reaches(&self, path: &Path) -> bool {
        let real = self.workspace.storage.documents.real_path(path);
        self.roots.iter().any(|index| real.starts_with(index.named()))
    }

    pub fn roots(&self) -> Vec<String> {
        let branches = self.workspace.branches_dir();
        let named = self.roots.iter().map(Index::named).filter(|root| *root != branches);
        named.filter(|root| !self.workspace.storage.holds_requests(root)).map(text_of).collect()
    }

    pub fn inbox(&self) -> Inbox {
        let mut projects: Vec<_> =
            self.projects.values().filter_map(|watched| watched.summary.clone()).collect();
        ProjectSummary::sort(&mut projects);
        Inbox {
            revision: self.revision,
            roots: self.roots(),
            remotes: self.remotes.clone(),
            projects,
            polling: self.watches.failure().map(Into::into),
            is_partial: !self.backlog.is_empty(),
        }
    }

    pub fn search(&self, words: &str) -> Found {
        let listed = self
            .projects
            .values()
            .filter_map(|watched| Some((watched.summary.as_deref()?, &watched.searchable)));
        Found::among(listed.collect(), words)
    }

    pub fn projects(&self) -> Vec<Project> {
        self.projects.values().map(|watched| watched.project.clone()).collect()
    }

    pub fn project(&mut self, id: &str) -> Result<Project> {
        self.read_early(id);
        self.projects.get(id).map(|watched| watched.project.clone()).ok_or_else(|| not_open(id))
    }

    pub fn note_key(&mut self, id: &str) {
        if let Some(watched) = self.projects.get_mut(id) {
            watched.typed_at = Some(Instant::now());
        }
    }

    pub fn follow(&mut self, id: &str) -> Result<Arc<ProjectView>> {
        self.read_early(id);
        // A document that has just come may not have been told of yet.
        if self.refresh(self.folders_of(&[id])) {
            let changed = self.regroup();
            self.update(changed, false);
        }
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
        self.is_inbox_stale |= watched.note(&view, &self.last_seen);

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
}

fn not_open(id: &str) -> Error {
    Error::OutOfScope("this is not a project that was opened".into()).in_file(id)
}
