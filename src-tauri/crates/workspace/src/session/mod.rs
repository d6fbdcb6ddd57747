//! The folders that are open, kept current by a watcher.

mod backlog;
mod changes;
mod search;
mod state;
mod watched;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use changes::Changes;
use clarify_core::colleagues::code_in;
use clarify_core::{Error, Result};
pub use search::Found;
use serde::Serialize;
use state::State;

use crate::documents::{Change, text_of};
use crate::project::{Project, ProjectSummary, ProjectView, Rerun};
use crate::remote::Remote;
use crate::workspace::Workspace;

/// Events that follow each other within this time are taken together, up to `LONGEST_BURST`.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_BURST: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Inbox {
    /// Of two inboxes, the one with the higher number is the later.
    pub revision: u32,
    /// The folders and files that are open.
    pub roots: Vec<String>,
    /// The repositories that are watched with no checkout.
    pub remotes: Vec<Remote>,
    /// Those that are blocked come first. A row that has not changed is the same allocation.
    pub projects: Vec<Arc<ProjectSummary>>,
    /// Why changes are polled for, and so show later than usual.
    pub polling: Option<String>,
    /// Older projects are still being read.
    pub is_partial: bool,
}

/// Where to go after opening a path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Opened {
    /// The folder or file, with its links followed.
    pub root: String,
    /// Its project, if it has just one.
    pub project: Option<String>,
    pub file: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Update {
    Inbox(Inbox),
    /// For a project that is followed.
    Project {
        before: Arc<ProjectView>,
        view: Arc<ProjectView>,
    },
}

/// Reaches only what was opened. The watcher stops when the last clone is dropped.
#[derive(Clone)]
pub struct Session {
    state: Arc<Mutex<State>>,
    changes: Sender<Change>,
    last_seen: LastSeen,
}

/// By its folder, each project of a host's own store as it was last read. Its lock is never held
/// while the store is asked.
type LastSeen = Arc<Mutex<HashMap<PathBuf, Rerun>>>;

impl Session {
    /// `tell` is called in order of revision, and must not call back into the session.
    pub fn new(workspace: Workspace, tell: impl FnMut(Update) + Send + 'static) -> Self {
        let (sender, told) = mpsc::channel();
        let last_seen = LastSeen::default();
        let state = State::new(workspace, sender.clone(), Box::new(tell), last_seen.clone());
        let state = Arc::new(Mutex::new(state));
        let weak = Arc::downgrade(&state);
        std::thread::spawn(move || watch(&weak, &told));
        Self { state, changes: sender, last_seen }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a folder or a file. This is what grants access to it.
    pub fn open(&self, path: &Path) -> Result<Opened> {
        self.state().open(path, false)
    }

    /// The same, but returns once the newest projects are read. The others are told of as they come.
    pub fn open_gradually(&self, path: &Path) -> Result<Opened> {
        let opened = self.state().open(path, true)?;
        // The watcher's thread reads on.
        self.look_again(Vec::new());
        Ok(opened)
    }

    /// Adds the requests that agents make, whichever project they are about.
    pub fn open_requests(&self) -> Result<()> {
        self.state().open_requests()
    }

    /// Adds what the branches of the watched repositories ask. Call it again to read them at once.
    pub fn open_remotes(&self) -> Result<()> {
        self.state().open_remotes()
    }

    pub fn close(&self, root: &Path) {
        self.state().close(root);
    }

    /// Whether the path, with its links followed, is within something that is open.
    pub fn reaches(&self, path: &Path) -> bool {
        self.state().reaches(path)
    }

    /// The folders and files that are open.
    pub fn roots(&self) -> Vec<String> {
        self.state().roots()
    }

    pub fn inbox(&self) -> Inbox {
        self.state().inbox()
    }

    /// The questions, answers and decisions that have all of these words.
    pub fn search(&self, words: &str) -> Found {
        self.state().search(words)
    }

    /// Where the questions are that this text is the page's reply to. Null for one that was typed.
    pub fn find_reply(&self, text: &str) -> Result<Option<Opened>> {
        let Some(code) = code_in(text)? else { return Ok(None) };
        let projects = self.state().projects();
        let opened = projects.iter().find_map(|project| {
            let file = text_of(project.handed_off(&code)?);
            Some(Opened {
                root: file.clone(),
                project: Some(project.id().into()),
                file: Some(file),
            })
        });
        let cause = "this reply is for a project that is not open here, or that another computer asked about";
        opened.map(Some).ok_or_else(|| Error::Invalid(cause.into()))
    }

    pub fn project(&self, id: &str) -> Result<Project> {
        self.state().project(id)
    }

    /// The project as it is now. From here on, each change to it is told.
    pub fn follow(&self, id: &str) -> Result<Arc<ProjectView>> {
        self.state().follow(id)
    }

    /// Follows the project in a folder that is open, also before it has any file. Returns its id.
    pub fn follow_folder(&self, dir: &Path) -> Result<String> {
        self.state().follow_folder(dir)
    }

    /// For changes that no watcher tells of. It takes no lock, so a store may call it under its own.
    pub fn look_again(&self, paths: Vec<PathBuf>) {
        let _ = self.changes.send(Some(paths));
    }

    /// The same for one folder, and returns once that is read.
    pub fn look_now(&self, folder: &Path) {
        self.state().take_in(&Changes { paths: [folder.into()].into(), are_unknown: false });
    }

    /// How the projects of a host's own store stand, by their folders. A store may ask under its own lock.
    pub fn before_rerun(&self) -> HashMap<PathBuf, Rerun> {
        self.last_seen.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set_workspace_dir(&self, root: &Path) {
        self.state().set_workspace_dir(root);
    }

    /// The project, for keeping a draft. That is told of once the typing pauses.
    pub fn typing_in(&self, id: &str) -> Result<Project> {
        self.state().note_key(id);
        self.project(id)
    }

    /// Changes a project and tells of the result at once, whether or not the change worked.
    /// Returns the revision that shows it.
    pub fn change<T>(
        &self,
        id: &str,
        change: impl FnOnce(&Project) -> Result<T>,
    ) -> Result<(T, u32)> {
        let result = change(&self.project(id)?);
        let revision = self.state().after_own_change(id);
        result.map(|value| (value, revision))
    }
}

fn watch(state: &Weak<Mutex<State>>, told: &Receiver<Change>) {
    let mut wait = state::POLL;
    loop {
        let mut changes = Changes::default();
        match told.recv_timeout(wait) {
            Ok(change) => changes.add(change),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let start = Instant::now();
        while !changes.is_empty() && start.elapsed() < LONGEST_BURST {
            let Ok(change) = told.recv_timeout(QUIET) else { break };
            changes.add(change);
        }
        let Some(state) = state.upgrade() else { return };
        wait = state.lock().unwrap_or_else(PoisonError::into_inner).take_in(&changes);
    }
}
