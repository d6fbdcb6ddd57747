//! Where documents live. They are named by paths, whatever holds them.

pub(crate) mod files;
mod records;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant, SystemTime};

pub use clarify_core::journal::{Branches, Version};
use clarify_core::{Error, Result, digest};
pub use records::{RecordDocuments, Records, SkillEntry, StoreResult};

/// Errors name no path, and are `NotFound` for one that does not exist.
pub trait Documents: Debug + Send + Sync + RefUnwindSafe {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// In one step, and only if it still holds `expected`. That is null for a new document.
    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> Result<Replaced>;

    /// What is in a folder, and whether each is a folder too.
    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, bool)>>;

    fn stamp(&self, path: &Path) -> Result<Stamp>;

    /// Tells of changes until the result is dropped. Without it, the host says when there is one.
    fn watch(&self, _tell: Sender<Change>) -> Box<dyn Watch> {
        Box::new(())
    }

    /// Whether a document that is gone may be back under another path.
    fn has_moves(&self) -> bool {
        true
    }

    /// Whether its paths are those of the file system, where a repository may be shared and a change
    /// may go untold.
    fn are_files(&self) -> bool {
        false
    }

    /// What a person calls a document or a project's folder, where its path means nothing to them.
    fn label(&self, _path: &Path) -> Option<String> {
        None
    }

    /// The one name of a document that has several.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.components().collect()
    }

    fn is_being_written(&self, _path: &Path) -> bool {
        false
    }

    /// Whether reading it would first have to download it.
    fn is_placeholder(&self, _path: &Path) -> bool {
        false
    }

    /// What stays the same when a folder is renamed or moved, and differs for a copy.
    fn identity(&self, _folder: &Path) -> Option<String> {
        None
    }

    /// What differs whenever version control has checked something out there, or committed.
    fn checkout(&self, _path: &Path) -> Option<String> {
        None
    }

    /// The ids of the repository that a path is in, the most lasting first. `known` are those that it had.
    fn repository(&self, _path: &Path, _known: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// A branch may be left out unless `is_of_interest` in its version, beside the committed one.
    fn branches(
        &self,
        _path: &Path,
        _is_of_interest: &dyn Fn(&Version, &Version) -> bool,
    ) -> Option<Branches> {
        None
    }
}

/// What is worth watching. A store that tells of every change needs none of this.
pub trait Watch: Send {
    /// Folders that a scan of `root` enters.
    fn enter(&mut self, _folders: &[PathBuf], _root: &Path) {}

    /// A path that may come or go.
    fn expect(&mut self, _path: &Path) {}

    fn retain(&mut self, _is_needed: &dyn Fn(&Path) -> bool) {}

    /// Why changes are no longer told, and must be polled for.
    fn failure(&self) -> Option<&str> {
        None
    }
}

impl Watch for () {}

/// The paths to look at again, or null where anything may have changed.
pub type Change = Option<Vec<PathBuf>>;

/// What tells, without reading a document, that it may have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub modified: SystemTime,
    pub length: u64,
    pub is_folder: bool,
}

#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub enum Replaced {
    Done,
    /// Somebody wrote the file meanwhile. Nothing was changed.
    Outdated,
}

/// Reads once the file has rested for `settle_time`, or at once if `is_own` knows its digest.
/// Half a Markdown file parses well, and replacing it would cut off its other half for good.
pub(crate) fn read_settled(
    documents: &dyn Documents,
    path: &Path,
    settle_time: Duration,
    is_own: impl Fn(&str) -> bool,
) -> Result<Option<Vec<u8>>> {
    const PATIENCE: Duration = Duration::from_secs(5);
    const PAUSE: Duration = Duration::from_millis(15);
    let start = Instant::now();
    let mut unchanged = (documents.stamp(path).ok(), start);
    while start.elapsed() < PATIENCE {
        let stamp = documents.stamp(path).ok();
        if stamp != unchanged.0 {
            unchanged = (stamp, Instant::now());
        }
        // On Windows, a writer may keep readers out.
        let bytes = match if_present(documents.read(path)) {
            Err(Error::Busy(_)) => {
                std::thread::sleep(PAUSE);
                continue;
            }
            read => read?,
        };
        // The file's own time may be another machine's, so the time spent watching counts too.
        let age = stamp.and_then(|stamp| stamp.modified.elapsed().ok()).unwrap_or_default();
        let has_rested = age.max(unchanged.1.elapsed()) >= settle_time;
        let is_whole = has_rested || bytes.as_ref().is_some_and(|bytes| is_own(&digest(bytes)));
        if is_whole && !documents.is_being_written(path) && documents.stamp(path).ok() == stamp {
            return Ok(bytes);
        }
        std::thread::sleep(PAUSE);
    }
    Err(Error::Busy("another program is still writing this file; try again when it is done".into()))
}

/// Turns "there is no such file" into a value.
pub(crate) fn if_present<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::NotFound(_)) => Ok(None),
        result => result.map(Some),
    }
}

pub(crate) fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
