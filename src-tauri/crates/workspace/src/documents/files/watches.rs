//! The operating system's watches. They are set on folders, since files get replaced, and an event
//! only ever means "look again".

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::documents::{Change, Watch};

/// On Linux a recursive watch is one for each folder, `node_modules` included, so only the folders
/// that matter get one. Elsewhere one watch covers a tree at no such cost.
const IS_BY_FOLDER: bool = cfg!(target_os = "linux");

pub(super) struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: HashSet<PathBuf>,
    limit: usize,
    /// Why there are no watches any more.
    failure: Option<String>,
}

impl Watches {
    pub fn new(tell: Sender<Change>, limit: usize) -> Self {
        // Opening a file is an event too, and reading in answer to it would never end.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let pass_on = move |event: notify::Result<notify::Event>| {
            let _ =
                tell.send(event.ok().filter(|event| !event.need_rescan()).map(|event| event.paths));
        };
        let watcher = RecommendedWatcher::new(pass_on, config);
        let failure =
            watcher.as_ref().err().map(|error| format!("the system cannot watch folders: {error}"));
        Self { watcher: watcher.ok(), folders: HashSet::new(), limit, failure }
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
}

impl Watch for Watches {
    fn enter(&mut self, folder: &Path, root: &Path) {
        match (IS_BY_FOLDER, folder == root) {
            (true, _) => self.add(folder, RecursiveMode::NonRecursive),
            (false, true) => self.add(folder, RecursiveMode::Recursive),
            (false, false) => {}
        }
    }

    /// From the nearest folder above it that exists.
    fn expect(&mut self, path: &Path) {
        let above = path.ancestors().skip(1).find(|folder| folder.is_dir());
        if let Some(folder) = above.filter(|folder| IS_BY_FOLDER || !self.folders.contains(*folder))
        {
            self.add(folder, RecursiveMode::NonRecursive);
        }
    }

    fn retain(&mut self, is_needed: &dyn Fn(&Path) -> bool) {
        for folder in self.folders.extract_if(|folder| !is_needed(folder)) {
            let _ = self.watcher.as_mut().map(|watcher| watcher.unwatch(&folder));
        }
    }

    fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }
}
