//! The agents that wait for the person right now. Each keeps a file of its own locked, so that one
//! which was killed is told from one which is still there.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::documents::files::create_private_dir;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Waiter {
    /// A project's folder, or the files that were named.
    pub on: Vec<PathBuf>,
    pub strict: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Waiters(PathBuf);

/// Shows the person that an agent is waiting, until this is dropped.
#[derive(Debug)]
pub struct Waiting {
    path: PathBuf,
    _lock: File,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Waiters {
    pub fn within(data_dir: &Path) -> Self {
        Self(data_dir.join("waiting"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The file has its name only once it is locked and whole.
    pub fn join(&self, name: &str, waiter: &Waiter) -> std::io::Result<Waiting> {
        create_private_dir(&self.0)?;
        let (new, path) = (self.0.join(name), self.0.join(format!("{name}.json")));
        let mut file = File::create_new(&new)?;
        file.write_all(&serde_json::to_vec(waiter)?)?;
        file.lock_shared()?;
        fs::rename(new, &path).map(|()| Waiting { path, _lock: file })
    }

    pub fn all(&self) -> Vec<Waiter> {
        let present = |path: PathBuf| {
            let file = File::open(&path).ok()?;
            if file.try_lock().is_ok() {
                let _ = fs::remove_file(path);
                return None;
            }
            serde_json::from_slice(&fs::read(path).ok()?).ok()
        };
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut all: Vec<_> =
            paths.filter(|path| path.extension().is_some()).filter_map(present).collect();
        all.sort();
        all
    }
}
