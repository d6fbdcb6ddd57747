//! An agent's side: its questions go out on its branch, and Sends come in. Nothing else of its work is
//! pushed, changed or unstaged.

mod incoming;
mod outgoing;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_core::{Error, Result, shell_word};

use super::host::Host;
use super::paths::may_be_document;
use super::tree::{BRANCH_TRAILER, FILE_TRAILER};
use crate::documents::files::{Repository, io_error, take_lock};
use crate::git::Git;
use crate::mailbox::{PEOPLE, PROJECT, remote_of, unlinked};

const PATIENCE: Duration = Duration::from_secs(60);
const TRIES: usize = 5;

#[derive(Debug, Clone)]
pub struct Courier {
    top: PathBuf,
    /// Git's own folder.
    own: PathBuf,
    remote: String,
    /// In a clone with no blobs, git may fetch those that it needs.
    variables: [(&'static str, OsString); 1],
    pub branch: String,
}

impl Courier {
    pub(crate) fn of(dir: &Path) -> Result<Self> {
        let refused = |cause: &str| Error::Invalid(format!("--remote needs {cause}"));
        let Repository { top, own } =
            Repository::around(dir).ok_or_else(|| refused("a git repository"))?;
        let git = Git::within(top);
        let remote =
            remote_of(git)?.ok_or_else(|| refused("a remote; run `git remote add origin URL`"))?;
        let branch = git.lines(&["symbolic-ref", "-q", "HEAD"])?.pop();
        let branch = branch.as_ref().and_then(|name| name.strip_prefix("refs/heads/"));
        let branch = branch.ok_or_else(|| refused("a branch; run `git switch -c NAME`"))?.into();
        Ok(Self {
            top: top.into(),
            own,
            remote,
            variables: [("GIT_NO_LAZY_FETCH", "0".into())],
            branch,
        })
    }

    fn git(&self) -> Git<'_> {
        Git::within(&self.top).with(&self.variables).waiting(PATIENCE)
    }

    fn host(&self) -> Host<'_> {
        Host { git: self.git(), remote: &self.remote, options: &[] }
    }

    fn id_of(&self, name: &str) -> Result<Option<String>> {
        Ok(self.git().lines(&["rev-parse", "-q", "--verify", name])?.pop())
    }

    /// Brings in what was sent, and publishes these files with their pictures. `Error::MergeConflict`
    /// says what to run where the first cannot be done.
    pub fn exchange(&self, paths: &[PathBuf]) -> Result<()> {
        let _turn = take_lock(&self.own.join("clarify.lock"), PATIENCE)
            .map_err(|error| io_error(&error).in_file(self.own.display()))?;
        if Self::of(&self.top)?.branch != self.branch {
            return Err(Error::MergeConflict(format!(
                "this checkout has left the branch {}; switch back",
                self.branch
            )));
        }
        let names = paths
            .iter()
            .filter(|path| path.is_file())
            .filter_map(|path| path.strip_prefix(&self.top).ok()?.to_str());
        let mut names: BTreeSet<_> =
            names.map(|name| name.replace(std::path::MAIN_SEPARATOR, "/")).collect();
        names.retain(|name| may_be_document(name));
        for _ in 0..TRIES {
            let (tip, default) = self.fetch()?;
            tip.iter().try_for_each(|tip| self.bring_in(tip))?;
            let Some(commit) = self.publication(tip.as_deref(), default.as_deref(), &names)? else {
                return Ok(());
            };
            if self.host().push(&commit, &self.branch)? {
                return self.set_upstream().and_then(|()| self.bring_in(&commit));
            }
        }
        Err(Error::Busy("the branch keeps moving".into()))
    }

    fn set_upstream(&self) -> Result<()> {
        let [remote, merge] =
            ["remote", "merge"].map(|name| format!("branch.{}.{name}", self.branch));
        if self.git().lines(&["config", &merge])?.is_empty() {
            self.git().run(&["config", &remote, &self.remote], "")?;
            self.git().run(&["config", &merge, &format!("refs/heads/{}", self.branch)], "")?;
        }
        Ok(())
    }

    /// `branch` is the one on the host that the agent must take in first.
    fn stuck(&self, cause: String, branch: &str) -> Error {
        let pull =
            format!("git pull --no-rebase {} {}", shell_word(&self.remote), shell_word(branch));
        Error::MergeConflict(format!("{cause}; commit your work, run `{pull}`, and try again"))
    }

    /// The branch's tip, and the name of the default one, which says whose Sends count.
    fn fetch(&self) -> Result<(Option<String>, Option<String>)> {
        let (host, mut refspecs) = (self.host(), String::new());
        let refs = host.refs()?;
        let wanted = [Some(&self.branch), refs.default.as_ref()]
            .map(|name| refs.branches.get_key_value(name?));
        for (name, tip) in wanted.iter().flatten() {
            let is_new = self.id_of(&host.tracking(name))?.as_ref() != Some(tip);
            refspecs.extend(is_new.then(|| host.refspec(name)));
        }
        if !refspecs.is_empty() {
            host.fetch(&[], &refspecs)?;
        }
        let head = host.tracking("HEAD");
        if let (Some(default), None) = (&refs.default, self.id_of(&head)?) {
            host.git.run(&["symbolic-ref", &head, &host.tracking(default)], "")?;
        }
        // Such a clone must have the list, since judging fetches nothing.
        for name in [PEOPLE, PROJECT].iter().filter(|_| !refspecs.is_empty()) {
            host.git.lines(&["cat-file", "-s", &format!("{head}:{name}")])?;
        }
        let tip = wanted[0].map(|(name, _)| self.id_of(&host.tracking(name))).transpose()?;
        Ok((tip.flatten(), refs.default))
    }

    /// The blob that `git add` would make of a file.
    fn working(&self, name: &str) -> Result<Option<String>> {
        let is_there = unlinked(&self.top, name)?.is_file();
        Ok(is_there.then(|| self.git().text(&["hash-object", "-w", "--", name], "")).transpose()?)
    }

    /// The documents that these commits say that this branch asks in.
    fn claimed(&self, tip: &str, base: &str) -> Result<BTreeSet<String>> {
        let log = self.git().text(
            &["log", "-z", "--format=%B", "--no-show-signature", tip, "--not", base, "--"],
            "",
        )?;
        let own = log.split('\0').filter(|message| {
            message.lines().any(|line| line.strip_prefix(BRANCH_TRAILER) == Some(&self.branch))
        });
        let names = own.flat_map(str::lines).filter_map(|line| line.strip_prefix(FILE_TRAILER));
        Ok(names.filter(|name| may_be_document(name)).map(Into::into).collect())
    }

    /// The blobs that a file has had on the host since `base`, the latest first, and then that of `base`.
    fn versions(&self, name: &str, tip: &str, base: &str) -> Result<Vec<String>> {
        let commits = self.git().lines(&["rev-list", tip, "--not", base, "--", name])?;
        let asked: String = commits
            .iter()
            .map(String::as_str)
            .chain([base])
            .map(|commit| format!("{commit}:{name}\n"))
            .collect();
        let found = self.git().text(&["cat-file", "--batch-check=%(objectname)"], asked)?;
        Ok(found.lines().filter(|line| !line.contains(' ')).map(Into::into).collect())
    }
}
