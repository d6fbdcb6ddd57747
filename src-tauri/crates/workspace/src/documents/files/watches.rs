//! The operating system's watches. They are set on folders, since files get replaced, and an event
//! only ever means "look again".

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, EventKind, EventKindMask, PathOp, RecommendedWatcher, UpdatePathsError,
    Watcher,
};

use crate::documents::{Change, Watch};

/// On Linux a recursive watch is one for each folder, `node_modules` included, so only the folders
/// that matter get one. Elsewhere one watch covers a tree at no such cost.
const IS_BY_FOLDER: bool = cfg!(target_os = "linux");

const TOO_MANY: &str = "there are more folders than the system can watch";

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
        let failure = watcher.as_ref().err().map(cannot_watch);
        Self { watcher: watcher.ok(), folders: HashSet::new(), limit, failure }
    }

    /// Always asks again: a folder that was deleted and made anew has lost its watch.
    fn add(&mut self, folders: &[PathBuf], watch: fn(PathBuf) -> PathOp) {
        let Some(watcher) = &mut self.watcher else { return };
        self.folders.extend(folders.iter().cloned());
        self.failure = if self.folders.len() > self.limit {
            Some(TOO_MANY.into())
        } else {
            watch_all(watcher, folders.iter().cloned().map(watch).collect()).err()
        };
        if self.failure.is_some() {
            self.watcher = None;
        }
    }
}

/// In one call, since each waits for the watcher's thread.
fn watch_all(watcher: &mut RecommendedWatcher, mut watches: Vec<PathOp>) -> Result<(), String> {
    while let Err(UpdatePathsError { source, origin, remaining, .. }) =
        watcher.update_paths(watches)
    {
        match (&source.kind, origin.as_ref().map(PathOp::as_path)) {
            (ErrorKind::MaxFilesWatch, _) => return Err(TOO_MANY.into()),
            (_, None) => return Err(cannot_watch(&source)),
            // There is nothing to see in one that is gone or shut.
            (ErrorKind::PathNotFound, _) => {}
            (_, Some(folder)) if std::fs::read_dir(folder).is_err() => {}
            (_, Some(folder)) => return Err(format!("{} cannot be watched", folder.display())),
        }
        watches = remaining;
    }
    Ok(())
}

fn cannot_watch(error: &notify::Error) -> String {
    format!("the system cannot watch folders: {error}")
}

impl Watch for Watches {
    fn enter(&mut self, folders: &[PathBuf], root: &Path) {
        if IS_BY_FOLDER {
            self.add(folders, PathOp::watch_non_recursive);
        } else if folders == [root] {
            self.add(folders, PathOp::watch_recursive);
        }
    }

    /// From the nearest folder above it that exists.
    fn expect(&mut self, path: &Path) {
        let above = path.ancestors().skip(1).find(|folder| folder.is_dir());
        if let Some(folder) = above.filter(|folder| IS_BY_FOLDER || !self.folders.contains(*folder))
        {
            self.add(&[folder.into()], PathOp::watch_non_recursive);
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
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_folder_that_is_gone_keeps_no_later_one_from_being_watched() {
        let folder = tempfile::tempdir().unwrap();
        let root = crate::platform::canonical(folder.path()).unwrap();
        let (tell, told) = std::sync::mpsc::channel();
        let mut watches = Watches::new(tell, 2);
        watches.add(&[root.join("gone"), root.clone()], PathOp::watch_non_recursive);
        assert_eq!(watches.failure(), None);

        let file = root.join("questions.md");
        std::fs::write(&file, "").unwrap();
        let mut changes = std::iter::from_fn(|| told.recv_timeout(Duration::from_secs(30)).ok());
        assert!(changes.any(|paths| paths.is_some_and(|paths| paths.contains(&file))));

        watches.add(&[root.join("third")], PathOp::watch_non_recursive);
        assert_eq!(watches.failure(), Some(TOO_MANY));
    }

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
