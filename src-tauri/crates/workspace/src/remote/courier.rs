//! An agent's side: its questions go out on its branch, and Sends come in. Nothing else of its work is
//! pushed, changed or unstaged.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_core::{Error, Result, shell_word};

use super::host::Host;
use super::paths::{is_document, is_picture, is_receipt, may_be_document, pictures_in};
use super::tree::{self, BRANCH_TRAILER, FILE_TRAILER, Tree};
use crate::documents::files::{self, Repository, create_parent, io_error, lock_within, open_lock};
use crate::documents::{Replaced, if_present};
use crate::git::Git;
use crate::mailbox::{PROJECT, remote_of, unlinked};

const PATIENCE: Duration = Duration::from_secs(60);
const TRIES: usize = 5;

#[derive(Debug, Clone)]
pub struct Courier {
    top: PathBuf,
    /// Git's own folder.
    own: PathBuf,
    remote: String,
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
        Ok(Self { top: top.into(), own, remote, branch })
    }

    fn git(&self) -> Git<'_> {
        Git::within(&self.top).waiting(PATIENCE)
    }

    fn host(&self) -> Host<'_> {
        Host { git: self.git(), remote: &self.remote, options: &[] }
    }

    fn commit_of(&self, name: &str) -> Result<Option<String>> {
        Ok(self.git().lines(&["rev-parse", "-q", "--verify", name])?.pop())
    }

    /// Brings in what was sent, and publishes these files with their pictures. `Error::MergeConflict`
    /// says what to run where the first cannot be done.
    pub fn exchange(&self, paths: &[PathBuf]) -> Result<()> {
        let turn = open_lock(&self.own.join("clarify.lock"));
        let _turn = turn
            .and_then(|turn| lock_within(&turn, PATIENCE).map(|()| turn))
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
                return self.bring_in(&commit);
            }
        }
        Err(Error::Busy("the branch keeps moving".into()))
    }

    /// The tips of the branch, and of the default one, which says whose Sends count.
    fn fetch(&self) -> Result<(Option<String>, Option<String>)> {
        let (host, mut refspecs) = (self.host(), String::new());
        let refs = host.refs()?;
        let wanted = [Some(&self.branch), refs.default.as_ref()]
            .map(|name| refs.branches.get_key_value(name?));
        for (name, tip) in wanted.iter().flatten() {
            let is_new = self.commit_of(&host.tracking(name))?.as_ref() != Some(tip);
            refspecs.extend(is_new.then(|| host.refspec(name)));
        }
        if !refspecs.is_empty() {
            host.fetch(&[], &refspecs)?;
        }
        let head = host.tracking("HEAD");
        if let (Some(default), None) = (&refs.default, self.commit_of(&head)?) {
            host.git.run(&["symbolic-ref", &head, &host.tracking(default)], "")?;
        }
        let [tip, default] = wanted
            .map(|own| own.map_or(Ok(None), |(name, _)| self.commit_of(&host.tracking(name))));
        Ok((tip?, default?))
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

    /// The commit that publishes these documents, unless the branch has them as its own.
    fn publication(
        &self,
        tip: Option<&str>,
        default: Option<&str>,
        names: &BTreeSet<String>,
    ) -> Result<Option<String>> {
        if names.is_empty() {
            return Ok(None);
        }
        let git = self.git();
        // A new branch starts at the last commit that the host has, so that no other work goes along.
        let unpushed = git.text(
            &[
                "rev-list",
                "--boundary",
                "HEAD",
                "--not",
                &format!("--remotes={}", self.remote),
                "--",
            ],
            "",
        )?;
        let pushed = unpushed
            .lines()
            .find_map(|line| line.strip_prefix('-'))
            .or(unpushed.is_empty().then_some("HEAD"));
        let parent = tip
            .or(pushed)
            .ok_or_else(|| Error::Refused("no commit of this branch is pushed yet".into()))?;

        let pictures = names
            .iter()
            .flat_map(|name| pictures_in(name, &fs::read(self.top.join(name)).unwrap_or_default()));
        let mut all: BTreeSet<_> =
            names.iter().cloned().chain(pictures).chain([PROJECT.into()]).collect();
        let there = tree::listed(git, parent, &Vec::from_iter(all.iter().map(String::as_str)))?;
        all.retain(|name| name != PROJECT || !there.contains_key(PROJECT));
        let mut changes = Tree::new();
        for name in all {
            changes.extend(
                self.working(&name)?
                    .filter(|blob| there.get(&name) != Some(blob))
                    .map(|blob| (name, blob)),
            );
        }
        let is_claimed = match tip.zip(default) {
            Some((tip, default)) => {
                self.is_default() || names.is_subset(&self.claimed(tip, default)?)
            }
            None => tip.is_some(),
        };
        let message = tree::message("Ask the person", &self.branch, names.iter());
        (!changes.is_empty() || !is_claimed)
            .then(|| tree::commit(git, &[parent], &changes, &message, None))
            .transpose()
    }

    fn is_default(&self) -> bool {
        let host = self.host();
        host.git
            .text(&["symbolic-ref", &host.tracking("HEAD")], "")
            .is_ok_and(|name| name == host.tracking(&self.branch))
    }

    /// Writes Clarify's files as `tip` has them, and commits them, so that the agent can still push and pull.
    fn bring_in(&self, tip: &str) -> Result<()> {
        let git = self.git();
        let stuck = |cause: String| {
            let pull = format!(
                "git pull --no-rebase {} {}",
                shell_word(&self.remote),
                shell_word(&self.branch)
            );
            Error::MergeConflict(format!("{cause}; commit your work, run `{pull}`, and try again"))
        };
        let head = git.text(&["rev-parse", "--verify", "HEAD"], "")?;
        let base = git.lines(&["merge-base", &head, tip])?.pop();
        let base = base.ok_or_else(|| stuck("the branch was rewritten on the host".into()))?;
        if base == tip {
            return Ok(());
        }
        let (changed, claimed) = (
            git.text(&["diff-tree", "-r", "-z", "--name-only", "--no-renames", &base, tip], "")?,
            self.claimed(tip, &base)?,
        );
        let changed: Vec<_> = changed.split('\0').filter(|name| !name.is_empty()).collect();
        let mut own = changed.clone();
        own.retain(|name| {
            is_receipt(name)
                || is_document(name)
                || is_picture(name)
                || *name == PROJECT
                || claimed.contains(*name)
        });
        let [theirs, before, ours] = [tip, &base, &head].map(|commit| {
            if own.is_empty() { Ok(Tree::new()) } else { tree::listed(git, commit, &own) }
        });
        let (mut theirs, before, ours) = (theirs?, before?, ours?);
        // A picture is Clarify's only where it went out from here.
        theirs.retain(|name, blob| {
            !is_picture(name) || self.working(name).is_ok_and(|own| own.as_ref() == Some(blob))
        });
        let is_all = theirs.len() == changed.len();
        theirs.retain(|name, blob| ours.get(name) != Some(blob));
        if theirs.is_empty() && !is_all {
            return Ok(());
        }
        if ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"]
            .iter()
            .any(|name| self.own.join(name).exists())
        {
            return Err(stuck("a merge is unfinished here".into()));
        }

        let mut writes = Vec::new();
        for (name, blob) in &theirs {
            let (working, path) = (self.working(name)?, unlinked(&self.top, name)?);
            let (old, new) = (if_present(files::read(&path))?, || tree::blob(git, blob));
            let bytes = match &old {
                _ if working.as_ref() == Some(blob) => continue,
                _ if working.as_ref() == before.get(name)
                    || self.is_version_of(name, working.as_deref(), tip, &base)? =>
                {
                    Some(new()?)
                }
                Some(own) => self.answers_onto(name, own, &new()?, tip, &base)?,
                None => None,
            };
            writes.push((
                path,
                old,
                bytes.ok_or_else(|| {
                    stuck(format!("{name} has changed both here and on the host"))
                })?,
            ));
        }
        for (path, old, bytes) in &writes {
            create_parent(path)?;
            if files::replace(path, old.as_deref(), bytes)? == Replaced::Outdated {
                return Err(Error::Busy("another program has just written it".into())
                    .in_file(path.display()));
            }
        }
        let message = "Bring in the questions and answers from the host\n";
        let new = match (is_all, base == head) {
            (true, true) => tip.into(),
            (true, false) => tree::commit(git, &[&head, tip], &theirs, message, None)?,
            // The rest is other people's work, which the agent pulls when it sees fit.
            (false, _) => tree::commit(git, &[&head], &theirs, message, None)?,
        };
        tree::index(git, &theirs)?;
        git.run(&["update-ref", "-m", "clarify", "HEAD", &new, &head], "")?;
        let _ = git.run(&["update-index", "-q", "--refresh"], "");
        Ok(())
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

    /// Whether the host has had the file just as it is here, so that nothing is lost by replacing it.
    fn is_version_of(
        &self,
        name: &str,
        working: Option<&str>,
        tip: &str,
        base: &str,
    ) -> Result<bool> {
        Ok(self.versions(name, tip, base)?.iter().any(|blob| Some(blob.as_str()) == working))
    }

    /// The agent's own version with the answers from the host, where nothing else has changed there.
    fn answers_onto(
        &self,
        name: &str,
        own: &[u8],
        new: &[u8],
        tip: &str,
        base: &str,
    ) -> Result<Option<Vec<u8>>> {
        let Some(before) = self.versions(name, tip, base)?.pop() else { return Ok(None) };
        let before = tree::blob(self.git(), &before)?;
        let both = tree::parsed(name, new).zip(tree::parsed(name, &before));
        let is_only_answered = both.is_some_and(|(new, before)| new.only_answers(&before));
        Ok(tree::carried(name, Some(&before), new, own).filter(|_| is_only_answered))
    }
}
