//! A repository that this computer watches with no checkout. Clarify's own clone of it has no files
//! checked out, and no blob but those that a copy needs.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clarify_core::check::Origin;
use clarify_core::{Address, Error, Result, digest};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::asking::{self, Shown};
use super::copy::{self, Refresh};
use super::host::{Host, Login, Refs};
use super::manifest::Manifest;
use super::{outbox, state, tree};
use crate::documents::files::{BranchCopy, create_private_dir, io_error, take_lock};
use crate::git::Git;
use crate::mailbox::{PEOPLE, PROJECT, names_in};

/// For local work on a repository of any size, and for another process that has the turn.
const PATIENCE: Duration = Duration::from_secs(60);
/// Nothing of the person's own set-up runs on what is fetched, and no address names a program.
const SETTINGS: [&str; 9] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "protocol.allow=never",
    "protocol.ext.allow=never",
    "protocol.https.allow=always",
    "protocol.http.allow=always",
    "protocol.ssh.allow=always",
    "protocol.git.allow=always",
    "protocol.file.allow=always",
];
const HELPER: &str =
    r#"!f() { printf 'username=%s\npassword=%s\n' "$CLARIFY_LOGIN" "$CLARIFY_PASSWORD"; }; f"#;

/// By the host's site, for as long as this program runs.
fn logins() -> MutexGuard<'static, BTreeMap<String, Login>> {
    static LOGINS: Mutex<BTreeMap<String, Login>> = Mutex::new(BTreeMap::new());
    LOGINS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Remote {
    pub repository: String,
    pub name: String,
    /// Why the last look at it failed.
    pub problem: Option<Error>,
    /// How many Sends wait to be pushed.
    pub waiting: u32,
}

/// A stored form: add to it, and never change it.
#[derive(Serialize, Deserialize)]
struct State {
    address: Address,
    /// The digest of the refs that the copies were made from.
    seen: String,
    problem: Option<Error>,
}

#[derive(Debug, Clone)]
pub(crate) struct Watched {
    pub address: Address,
    /// Has its state, and the copies.
    pub folder: PathBuf,
    clone: PathBuf,
}

/// A name for a folder that says something, and is another for each `id`.
fn slug(name: &str, id: &str) -> String {
    format!("{:.24}-{:.10}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"), id)
}

fn state_in(folder: &Path) -> PathBuf {
    folder.join("watched")
}

impl Watched {
    pub fn new(data_dir: &Path, address: Address) -> Self {
        let name = slug(address.name(), &address.id());
        let clone = data_dir.join("repositories").join(&name);
        Self { address, folder: data_dir.join(BranchCopy::FOLDER).join(name), clone }
    }

    fn within(folder: &Path) -> Option<Self> {
        let state: State = state::load(&state_in(folder)).ok()??;
        Some(Self::new(folder.ancestors().nth(2)?, state.address))
    }

    pub fn of(copy: BranchCopy) -> Option<Self> {
        Self::within(copy.top.parent()?)
    }

    pub fn all(data_dir: &Path) -> Vec<Self> {
        let folders =
            fs::read_dir(data_dir.join(BranchCopy::FOLDER)).into_iter().flatten().flatten();
        let mut all: Vec<_> = folders.filter_map(|entry| Self::within(&entry.path())).collect();
        all.sort_by(|one, other| one.folder.cmp(&other.folder));
        all
    }

    /// One whose state cannot be read is there too, by its folder's name, and says so.
    pub fn statuses(data_dir: &Path) -> Vec<Remote> {
        let unreadable = |folder: fs::DirEntry| {
            let cause = state::load::<State>(&state_in(&folder.path()))
                .err()
                .filter(|_| folder.path().is_dir())?;
            let advice = "update Clarify, or else delete that file and add the repository again";
            let (name, problem) = (
                folder.file_name().display().to_string(),
                Error::Unreadable(format!("{cause}; {advice}")),
            );
            Some(Remote { repository: name.clone(), name, problem: Some(problem), waiting: 0 })
        };
        let folders =
            fs::read_dir(data_dir.join(BranchCopy::FOLDER)).into_iter().flatten().flatten();
        let unreadable = folders.filter_map(unreadable);
        Self::all(data_dir).iter().map(Self::status).chain(unreadable).collect()
    }

    pub fn exists(&self) -> bool {
        state_in(&self.folder).exists()
    }

    /// The tops of its copies.
    fn tops(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut tops: Vec<_> =
            entries.map(|entry| entry.path().with_extension(BranchCopy::EXTENSION)).collect();
        tops.sort();
        tops.dedup();
        tops.retain(|top| BranchCopy::at(top).is_some());
        tops
    }

    /// Those in which a Send waits, with how many do.
    fn outboxes(&self) -> Vec<(PathBuf, usize)> {
        let count = |top: PathBuf| {
            let waiting =
                names_in(&BranchCopy { top: &top }.outbox()).map_or(0, |names| names.len());
            (waiting > 0).then_some((top, waiting))
        };
        self.tops().into_iter().filter_map(count).collect()
    }

    pub fn status(&self) -> Remote {
        let state = state::load::<State>(&state_in(&self.folder));
        Remote {
            repository: self.address.as_str().into(),
            name: self.address.name().into(),
            problem: state.map_or_else(Some, |state| state?.problem),
            waiting: self.outboxes().iter().map(|(_, waiting)| *waiting as u32).sum(),
        }
    }

    fn turn(&self) -> Result<File> {
        take_lock(&self.clone.with_extension("lock"), PATIENCE)
            .map_err(|error| io_error(&error).in_file(self.clone.display()))
    }

    fn with_host<T>(&self, work: impl FnOnce(Host) -> Result<T>) -> Result<T> {
        let mut variables = vec![("GIT_DIR", OsString::from(&self.clone))];
        let mut settings = Vec::from(SETTINGS.map(String::from));
        let site = self.address.site().unwrap_or_default();
        if let Some(Login { name, password }) = logins().get(site) {
            variables
                .extend([("CLARIFY_LOGIN", name.into()), ("CLARIFY_PASSWORD", password.into())]);
            settings.extend([
                "credential.helper=".into(),
                format!("credential.{site}.helper={HELPER}"),
            ]);
        }
        let options: Vec<_> = settings.iter().flat_map(|setting| ["-c", setting]).collect();
        let git = Git::within(&self.clone).with(&variables).waiting(PATIENCE);
        if !self.clone.join("refs/remotes/origin").exists() {
            create_private_dir(&self.clone)
                .map_err(|error| io_error(&error).in_file(self.clone.display()))?;
            git.run(&["init", "--quiet", "--bare", "--template="], "")?;
            git.run(&["config", "--", "remote.origin.url", self.address.as_str()], "")?;
            git.run(&["config", "core.hooksPath", "/dev/null"], "")?;
        }
        work(Host { git, remote: "origin", options: &options })
    }

    /// Nothing is kept of one that cannot be read. A login that works goes to git's own store, if it has one.
    pub fn add(&self, login: Option<Login>) -> Result<()> {
        let site = self.address.site().unwrap_or_default();
        let login = login.filter(|_| !site.is_empty());
        if login.iter().any(|own| {
            [&own.name, &own.password].iter().any(|text| text.contains(char::is_control))
        }) {
            return Err(Error::Login("a name or a password cannot have a line break".into()));
        }
        logins().extend(login.clone().map(|login| (site.into(), login)));
        let turn = self.turn()?;
        let looked = self.with_host(|host| host.refs());
        if looked.is_ok() && !self.exists() {
            let _ = fs::rename(self.set_aside(), &self.folder);
            state::store(
                &state_in(&self.folder),
                &State { address: self.address.clone(), seen: String::new(), problem: None },
            )?;
        } else if !self.exists() {
            let _ = fs::remove_dir_all(&self.clone);
        }
        drop(turn);
        // A repository that all may read wants the login only for a push.
        let synced = looked.and_then(|_| match self.sync() {
            Err(wanted @ Error::Login(_)) => Err(wanted),
            _ => Ok(()),
        });
        match (synced, login) {
            (Err(Error::Login(_)), Some(_)) => {
                logins().remove(site);
                Err(Error::Login("the git host did not take that name and password; many hosts want a token in the password's place".into()))
            }
            (Ok(()), Some(Login { name, password })) => {
                let told = format!(
                    "url={}\nusername={name}\npassword={password}\n",
                    self.address.as_str()
                );
                let _ = Git::within(&self.clone).run(&["credential", "approve"], told);
                Ok(())
            }
            (synced, _) => synced,
        }
    }

    /// Where its folder is kept while it is not watched, if a Send waits there.
    fn set_aside(&self) -> PathBuf {
        self.clone.with_extension("removed")
    }

    /// The journals stay, and with them all that the person has answered.
    pub fn remove(&self) -> Result<()> {
        let _turn = self.turn()?;
        let _ = fs::remove_dir_all(&self.clone);
        let removed = match self.outboxes().is_empty() {
            true => fs::remove_dir_all(&self.folder),
            false => fs::rename(&self.folder, self.set_aside()),
        };
        removed.map_err(|error| io_error(&error).in_file(self.folder.display()))
    }

    /// Pushes what waits, and brings the copies up to date. Tells whether anything was new.
    pub fn sync(&self) -> Result<bool> {
        let (_turn, path) = (self.turn()?, state_in(&self.folder));
        let Some(mut state) = state::load::<State>(&path)? else { return Ok(false) };
        let mut unpushed = self.outboxes();
        let synced = self.with_host(|host| {
            let refs = host.refs()?;
            let seen = digest(format!("{refs:?}").as_bytes());
            if seen == state.seen && unpushed.is_empty() {
                return Ok(false);
            }
            state.seen.clear();
            // After a push, even these very refs would be news.
            let seen = if unpushed.is_empty() { seen } else { String::new() };
            host.fetch(&["--prune", "--filter=blob:none"], &host.refspec("*"))?;
            let mut wants_login = None;
            for (top, _) in std::mem::take(&mut unpushed) {
                let copy = BranchCopy { top: &top };
                if let Err(cause) =
                    outbox::push(host, copy, |branch| refs.branches.contains_key(branch))
                {
                    state::put(&copy.cause(), cause.to_string().as_bytes())?;
                    wants_login = wants_login.or(matches!(cause, Error::Login(_)).then_some(cause));
                }
            }
            self.refresh(host, &refs)?;
            state.seen = seen;
            wants_login.map_or(Ok(true), Err)
        });
        state.problem = synced.as_ref().err().cloned();
        for ((top, _), cause) in unpushed.iter().zip(state.problem.iter().cycle()) {
            state::put(&BranchCopy { top }.cause(), cause.to_string().as_bytes())?;
        }
        state::store(&path, &state).and(synced)
    }

    /// One branch that cannot be copied holds up no other.
    fn refresh(&self, host: Host, refs: &Refs) -> Result<()> {
        let tips = host.git.text(
            &["for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", "refs/remotes/origin"],
            "",
        )?;
        let tips: tree::Tree = tips
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(name, id)| (name.into(), id.into()))
            .collect();
        let default = refs.default.as_ref().filter(|name| tips.contains_key(*name));
        let default = default
            .ok_or_else(|| Error::NotFound("the repository has no default branch yet".into()))?;
        let trusted = tree::listed(host.git, &tips[default], &[PEOPLE, PROJECT])?;
        let mut shown = asking::shown(host.git, &tips, default)?;
        let mut problems = Vec::new();
        for top in self.tops() {
            let copy = BranchCopy { top: &top };
            let branch = Manifest::of(copy)?.origin.branch;
            match tips.contains_key(&branch) {
                true => drop(shown.entry(branch).or_insert_with(Shown::default)),
                false => problems.extend(copy::let_go(copy).err()),
            }
        }
        for (branch, shown) in &shown {
            let top = self
                .folder
                .join(slug(branch, &digest(branch.as_bytes())))
                .with_extension(BranchCopy::EXTENSION);
            let pull = refs
                .branches
                .get(branch)
                .and_then(|tip| self.address.pull_request(refs.pulls.get(tip)?));
            // A pull request's ref follows a push with some delay.
            let link = pull.or_else(|| copy::origin_of(&top)?.link).or_else(|| self.address.page());
            let origin = Origin {
                repository: self.address.name().into(),
                branch: branch.clone(),
                author: shown.author.clone(),
                link,
            };
            let refresh = Refresh {
                host,
                copy: BranchCopy { top: &top },
                origin,
                tip: &tips[branch],
                shown,
                trusted: &trusted,
            };
            problems.extend(refresh.run().err().map(|error| error.in_file(branch)));
        }
        problems.extend((!trusted.contains_key(PROJECT)).then(|| {
            Error::Refused(format!("it is not shared yet; ask an engineer to run `clarify share`, and to merge that into {default}"))
        }));
        problems.into_iter().next().map_or(Ok(()), Err)
    }
}
