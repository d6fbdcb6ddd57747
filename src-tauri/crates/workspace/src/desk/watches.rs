//! The operating system's watches. They are set on folders, since files get replaced, and an event
//! only ever means "look again".

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

pub(super) type Signal = notify::Result<notify::Event>;

/// On Linux a recursive watch is one for each folder, `node_modules` included, so only the folders
/// that matter get one. Elsewhere one watch covers a tree at no such cost.
const IS_BY_FOLDER: bool = cfg!(target_os = "linux");

#[derive(Default)]
pub(super) struct Changes {
    pub paths: HashSet<PathBuf>,
    /// The queue overflowed, so anything may have changed.
    pub are_unknown: bool,
}

impl Changes {
    pub fn add(&mut self, signal: Signal) {
        match signal {
            Ok(event) if !event.need_rescan() => self.paths.extend(event.paths),
            _ => self.are_unknown = true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.are_unknown
    }

    /// Whether the path, or a folder above it, changed.
    pub fn touch(&self, path: &Path) -> bool {
        self.are_unknown
            || (!self.paths.is_empty() && path.ancestors().any(|path| self.paths.contains(path)))
    }
}

pub(super) struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    limit: usize,
    /// Why there are no watches any more.
    pub failure: Option<String>,
    /// Keeps the channel open while polling.
    _sender: Sender<Signal>,
}

impl Watches {
    pub fn new(sender: Sender<Signal>, limit: usize) -> Self {
        // Opening a file is an event too, and reading in answer to it would never end.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(sender.clone(), config);
        let failure =
            watcher.as_ref().err().map(|error| format!("the system cannot watch folders: {error}"));
        Self { watcher: watcher.ok(), folders: HashSet::new(), limit, failure, _sender: sender }
    }

    /// Watches a folder that a scan of `root` enters.
    pub fn enter(&mut self, folder: &Path, root: &Path) {
        match (IS_BY_FOLDER, folder == root) {
            (true, _) => self.add(folder, RecursiveMode::NonRecursive),
            (false, true) => self.add(folder, RecursiveMode::Recursive),
            (false, false) => {}
        }
    }

    /// Watches for a path to come or go, from the nearest folder above it that exists.
    pub fn expect(&mut self, path: &Path) {
        let above = path.ancestors().skip(1).find(|folder| folder.is_dir());
        if let Some(folder) = above.filter(|folder| IS_BY_FOLDER || !self.folders.contains(*folder))
        {
            self.add(folder, RecursiveMode::NonRecursive);
        }
    }

    /// Always asks again: a folder that was deleted and made anew has lost its watch.
    fn add(&mut self, folder: &Path, mode: RecursiveMode) {
        let Some(watcher) = &mut self.watcher else { return };
        self.folders.insert(folder.to_owned());
        let is_out = self.folders.len() > self.limit
            || watcher
                .watch(folder, mode)
                .is_err_and(|error| matches!(error.kind, ErrorKind::MaxFilesWatch));
        if is_out {
            self.watcher = None;
            self.failure = Some("there are more folders than the system can watch".into());
        }
    }

    pub fn retain(&mut self, is_needed: impl Fn(&Path) -> bool) {
        for folder in self.folders.extract_if(|folder| !is_needed(folder)) {
            let _ = self.watcher.as_mut().map(|watcher| watcher.unwatch(&folder));
        }
    }
}
