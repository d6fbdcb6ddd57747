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
    /// Nothing else will collect the request's answers, so it is withdrawn if this one is killed.
    #[serde(default)]
    pub is_last: bool,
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

    /// Each with its file, and whether it is still there.
    fn entries(&self) -> impl Iterator<Item = (Waiter, PathBuf, bool)> {
        let read = |path: PathBuf| {
            let is_there = File::open(&path).ok()?.try_lock().is_err();
            let waiter: Option<Waiter> = serde_json::from_slice(&fs::read(&path).ok()?).ok();
            if !is_there && !waiter.as_ref().is_some_and(|waiter| waiter.is_last) {
                let _ = fs::remove_file(&path);
            }
            Some((waiter?, path, is_there))
        };
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some()).filter_map(read)
    }

    pub fn all(&self) -> Vec<Waiter> {
        let present = self.entries().filter_map(|(waiter, _, is_there)| is_there.then_some(waiter));
        let mut all: Vec<_> = present.collect();
        all.sort();
        all
    }

    /// The folders of the requests whose last collector was killed. Each is given once.
    pub fn take_abandoned(&self) -> Vec<PathBuf> {
        let (present, gone): (Vec<_>, Vec<_>) =
            self.entries().partition(|(.., is_there)| *is_there);
        let taken = gone
            .into_iter()
            .filter(|(waiter, path, _)| waiter.is_last && fs::remove_file(path).is_ok());
        let is_rejoined =
            |on: &Vec<PathBuf>| present.iter().any(|(other, ..)| other.is_last && other.on == *on);
        taken.map(|(waiter, ..)| waiter.on).filter(|on| !is_rejoined(on)).flatten().collect()
    }
}
