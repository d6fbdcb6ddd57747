//! The operating system's watches. They are set on folders, since files get replaced, and an event
//! only ever means "look again".

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
};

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

/// Windows tells of a folder whenever something in it changes, and of that thing too.
fn paths_of(mut event: notify::Event) -> Vec<PathBuf> {
    event.paths.retain(|path| event.kind != EventKind::Modify(ModifyKind::Any) || !path.is_dir());
    event.paths
}

impl Watches {
    pub fn new(tell: Sender<Change>, limit: usize) -> Self {
        // Opening a file is an event too, and reading in answer to it would never end.
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let pass_on = move |event: notify::Result<notify::Event>| {
            let _ = tell.send(event.ok().filter(|event| !event.need_rescan()).map(paths_of));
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
        const TOO_MANY: &str = "there are more folders than the system can watch";
        self.failure = match watcher.watch(folder, mode).map_err(|error| error.kind) {
            _ if self.folders.len() > self.limit => Some(TOO_MANY.into()),
            Err(ErrorKind::MaxFilesWatch) => Some(TOO_MANY.into()),
            // There is nothing to see in one that is gone or shut.
            Err(ErrorKind::PathNotFound) => None,
            Err(_) if std::fs::read_dir(folder).is_ok() => {
                Some(format!("{} cannot be watched", folder.display()))
            }
            _ => None,
        };
        if self.failure.is_some() {
            self.watcher = None;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_whose_child_changed_is_not_scanned_again_and_a_new_one_is() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [folder.path().to_owned(), folder.path().join("questions.md")];
        let told = |kind| {
            paths_of(paths.iter().cloned().fold(notify::Event::new(kind), notify::Event::add_path))
        };
        assert_eq!(told(EventKind::Modify(ModifyKind::Any)), paths[1..]);
        assert_eq!(told(EventKind::Create(notify::event::CreateKind::Any)), paths);
    }
}
