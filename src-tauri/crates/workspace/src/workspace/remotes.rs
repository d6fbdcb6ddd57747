//! The repositories that this computer watches with no checkout.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use clarify_core::{Address, Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use crate::discovery::Index;
use crate::documents::files::BranchCopy;
use crate::documents::text_of;
use crate::remote::{Courier, Login, Remote, Watched, origin_of};

/// A repository is looked at again so soon after a change, and ever more seldom while nothing happens.
const SOONEST: Duration = Duration::from_secs(10);
const LATEST: Duration = Duration::from_secs(180);

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Remotes {
    pub repositories: Vec<Remote>,
    pub projects: Vec<RemoteProject>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct RemoteProject {
    /// Its address.
    pub repository: String,
    pub branch: String,
    /// The project's folder on this computer.
    pub id: String,
    pub files: Vec<String>,
}

/// The looking ends when this is dropped.
pub struct Lookout {
    _alive: Sender<()>,
}

impl Workspace {
    pub(crate) fn branches_dir(&self) -> PathBuf {
        self.data_dir.join(BranchCopy::FOLDER)
    }

    pub(crate) fn watched(&self) -> Vec<Remote> {
        Watched::statuses(&self.data_dir)
    }

    /// As of the last sync.
    pub fn remotes(&self) -> Result<Remotes> {
        let mut projects = Vec::new();
        for watched in Watched::all(&self.data_dir) {
            for members in Index::of_tree(&watched.folder, &self.storage)?.scanned().projects() {
                projects.extend(origin_of(&members.dir).map(|origin| {
                    RemoteProject {
                        repository: watched.address.as_str().into(),
                        branch: origin.branch,
                        files: members
                            .questions
                            .iter()
                            .chain(&members.decisions)
                            .map(|path| text_of(path))
                            .collect(),
                        id: members.id,
                    }
                }));
            }
        }
        Ok(Remotes { repositories: self.watched(), projects })
    }

    /// `text` has its address, as `Address::read` finds it. Adding one again gives it a new login.
    pub fn add_remote(&self, text: &str, login: Option<Login>) -> Result<Remote> {
        let watched = Watched::new(&self.data_dir, Address::read(text)?);
        watched.add(login).map(|()| watched.status())
    }

    pub fn remove_remote(&self, text: &str) -> Result<()> {
        let watched = Watched::new(&self.data_dir, Address::read(text)?);
        match watched.exists() {
            true => watched.remove(),
            false => {
                Err(Error::NotFound(format!("{} is not watched here", watched.address.as_str())))
            }
        }
    }

    /// Each one's status says how that went.
    pub fn sync_remotes(&self) {
        Watched::all(&self.data_dir).iter().for_each(|watched| drop(watched.sync()));
    }

    /// Keeps them all in sync, from a thread of its own.
    pub fn look_out(&self) -> Lookout {
        let (data_dir, (alive, ended)) = (self.data_dir.clone(), mpsc::channel());
        std::thread::spawn(move || {
            let mut looks: HashMap<PathBuf, (Instant, Duration)> = HashMap::new();
            loop {
                for watched in Watched::all(&data_dir) {
                    let last = looks.get(&watched.folder).copied();
                    let Remote { problem, waiting, .. } = watched.status();
                    let is_due = last.is_none_or(|(time, pause)| match problem {
                        // A host may lock out a login that keeps failing.
                        Some(Error::Login(_)) => false,
                        Some(Error::Offline(_)) if waiting > 0 => true,
                        _ => time.elapsed() >= pause,
                    });
                    if is_due {
                        let is_idle = !watched.sync().unwrap_or(false) || waiting > 0;
                        let pause = last
                            .filter(|_| is_idle)
                            .map_or(SOONEST, |(_, pause)| LATEST.min(2 * pause));
                        looks.insert(watched.folder, (Instant::now(), pause));
                    }
                }
                if ended.recv_timeout(SOONEST) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Lookout { _alive: alive }
    }

    /// For an agent that works in this folder, whose repository must be shared.
    pub fn courier(&self, dir: &Path) -> Result<Courier> {
        let dir = self.real_path(dir);
        let courier = Courier::of(&dir)?;
        let cause = "--remote needs a shared repository; ask the person to run `clarify share`, or merge the default branch if that has .clarify";
        self.storage.shared_top(&dir).map(|_| courier).ok_or_else(|| Error::Invalid(cause.into()))
    }
}
