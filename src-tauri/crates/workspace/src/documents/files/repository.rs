//! What git knows of a file: its repository, what is checked out, and its versions on other branches.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clarify_core::journal::{Branches, OtherBranch, Version};
use clarify_core::{digest, syntax_of};

use super::BranchCopy;
use crate::git::{Git, GitError};
use crate::platform;

const ROOT: &str = "root-";
const SPARSE: &str = "info/sparse-checkout";

pub(crate) struct Repository<'a> {
    /// The top of the work tree.
    pub top: &'a Path,
    /// Git's own folder for that.
    pub own: PathBuf,
}

impl<'a> Repository<'a> {
    pub fn around(path: &'a Path) -> Option<Self> {
        // The data folder may lie in a repository, as some people's homes do.
        let mut folders = path.ancestors().take_while(|folder| BranchCopy::at(folder).is_none());
        let top = folders.find(|folder| folder.join(".git").exists())?;
        let link = fs::read_to_string(top.join(".git")).unwrap_or_default();
        Some(Self { top, own: top.join(link.strip_prefix("gitdir:").map_or(".git", str::trim)) })
    }

    /// The folder that its worktrees share.
    fn common(&self) -> PathBuf {
        self.own.join(fs::read_to_string(self.own.join("commondir")).unwrap_or_default().trim())
    }

    /// A bare repository has none, and then it is this one.
    pub fn first_worktree(&self) -> PathBuf {
        let common = super::real_path(&self.common());
        common.parent().filter(|_| common.ends_with(".git")).unwrap_or(self.top).into()
    }

    /// The list of what git ignores in this clone alone.
    pub fn exclusions(&self) -> PathBuf {
        self.common().join("info").join("exclude")
    }

    pub fn is_shallow(&self) -> bool {
        self.common().join("shallow").exists()
    }

    pub fn may_be_sparse(&self) -> bool {
        self.own.join(SPARSE).exists()
    }

    /// The paths from the top that a sparse checkout leaves out.
    pub fn skipped(&self) -> HashSet<String> {
        let listed = || Git::within(self.top).run(&["ls-files", "-zt"], "").ok();
        let listed = self.may_be_sparse().then(listed).flatten().unwrap_or_default();
        let listed = String::from_utf8_lossy(&listed);
        listed.split('\0').filter_map(|line| Some(line.strip_prefix("S ")?.into())).collect()
    }

    /// Files and folders of which one changes with each commit, checkout, fetch and push.
    pub fn witnesses(&self) -> Vec<PathBuf> {
        let (common, own) =
            (self.common(), ["HEAD", "logs/HEAD", "FETCH_HEAD", "reftable", SPARSE]);
        let remotes = fs::read_dir(common.join("refs/remotes")).into_iter().flatten().flatten();
        let shared = ["config", "packed-refs", "reftable", "refs/heads", "refs/remotes"];
        let named = own
            .map(|name| self.own.join(name))
            .into_iter()
            .chain(shared.map(|name| common.join(name)));
        named.chain(remotes.map(|remote| remote.path())).collect()
    }

    /// The ref that is checked out, read without git.
    pub fn branch(&self) -> Option<String> {
        Some(fs::read_to_string(self.own.join("HEAD")).ok()?.strip_prefix("ref:")?.trim().into())
    }

    /// Read without git, since it is asked at every look. With reftables, only their list changes.
    pub fn checkout(&self) -> Option<String> {
        let stamp = |name| super::stamp(&self.own.join(name)).ok();
        let read = |name| fs::read_to_string(self.own.join(name)).ok();
        let (stamps, tables) = (["HEAD", "logs/HEAD"].map(stamp), read("reftable/tables.list"));
        Some(digest(
            format!("{} {stamps:?}{}", read("HEAD")?, tables.unwrap_or_default()).as_bytes(),
        ))
    }

    /// Its first commit, the folder that its worktrees share, and where it was cloned from, as far as it
    /// has those. `known` are the ids that it had, which spare asking git if they are still its own.
    pub fn ids(&self, known: &[String]) -> Result<Vec<String>, GitError> {
        static ASKED: Mutex<BTreeMap<String, Vec<String>>> = Mutex::new(BTreeMap::new());
        let asked = || ASKED.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = self.common();
        let folder =
            platform::identity(&shared).ok().map(|id| format!("git-{}", digest(id.as_bytes())));
        let is_complete = |ids: &[String]| ids.iter().any(|id| id.starts_with(ROOT));
        if let Some(folder) = &folder {
            let earlier =
                Some(known.to_vec()).filter(|ids| ids.contains(folder) && is_complete(ids));
            if let Some(ids) = earlier.or_else(|| asked().get(folder).cloned()) {
                return Ok(ids);
            }
        }
        let git = Git::within(self.top);
        let mut roots =
            git.lines(&["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"])?;
        // A shallow clone begins wherever it was cut.
        roots.retain(|_| !self.is_shallow());
        let origin = git.lines(&["config", "remote.origin.url"])?;
        let named =
            |prefix: &'static str| move |id: String| format!("{prefix}{}", digest(id.as_bytes()));
        let (roots, origin) =
            (roots.into_iter().map(named(ROOT)), origin.into_iter().map(named("origin-")));
        let ids: Vec<String> = roots.chain(folder.clone()).chain(origin).collect();
        asked().extend(folder.filter(|_| is_complete(&ids)).map(|folder| (folder, ids.clone())));
        Ok(ids)
    }

    /// `is_of_interest` is given a branch's version of the file, and that of the checked-out commit.
    pub fn branches(
        &self,
        path: &Path,
        is_of_interest: &dyn Fn(&Version, &Version) -> bool,
    ) -> Result<Branches, GitError> {
        let name = path.strip_prefix(self.top).unwrap_or(path).to_string_lossy();
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        let git = Git::within(self.top);
        let mut versions = Versions { git, path, name: &name, by_blob: HashMap::new() };
        let committed = versions.of(&["HEAD".into()])?.pop().flatten().unwrap_or_default();

        let commits = self.other_lines()?;
        // A stash keeps the files that git does not track in its third parent.
        let untracked: Vec<_> = commits.iter().map(|commit| format!("{commit}^3")).collect();
        let tips = versions.of(&commits)?.into_iter().zip(versions.of(&untracked)?);
        let mut others = Vec::new();
        for (commit, (tracked, untracked)) in commits.iter().zip(tips) {
            let Some(tip) = tracked.or(untracked).filter(|tip| is_of_interest(tip, &committed))
            else {
                continue;
            };
            let mut own =
                git.lines(&["rev-list", "--full-history", "HEAD", "--not", commit, "--", &name])?;
            own.extend(git.lines(&["merge-base", "HEAD", commit])?);
            others.push(OtherBranch {
                tip,
                since_fork: versions.of(&own)?.into_iter().flatten().collect(),
            });
        }
        Ok(Branches { committed, others })
    }

    /// The tips of the unmerged branches, and the stashes. The branch's own copy on a server is no
    /// other line, and nor is a stash that was made on it.
    pub fn other_lines(&self) -> Result<Vec<String>, GitError> {
        let git = Git::within(self.top);
        let own = git.lines(&["symbolic-ref", "--short", "-q", "HEAD"])?.pop();
        let is_own = |name: &str| {
            let branch = name.strip_prefix("refs/remotes/").and_then(|name| name.split_once('/'));
            branch.is_some_and(|(_, branch)| Some(branch) == own.as_deref())
        };
        let format = "--format=%(objectname) %(refname) %(symref)";
        let refs =
            git.lines(&["for-each-ref", "--no-merged=HEAD", format, "refs/heads", "refs/remotes"])?;
        let refs = refs.iter().filter_map(|line| line.strip_suffix(' ')?.split_once(' '));
        let mut commits: BTreeSet<String> =
            refs.filter(|(_, name)| !is_own(name)).map(|(commit, _)| commit.into()).collect();
        for stash in git.lines(&["rev-list", "--walk-reflogs", "refs/stash", "--"])? {
            let unmerged =
                git.lines(&["rev-list", "-1", &format!("{stash}^"), "--not", "HEAD", "--"])?;
            commits.extend((!unmerged.is_empty()).then_some(stash));
        }
        Ok(commits.into_iter().collect())
    }
}

/// Reads each version of a file once, however many commits have it.
struct Versions<'a> {
    git: Git<'a>,
    path: &'a Path,
    name: &'a str,
    by_blob: HashMap<String, Version>,
}

impl Versions<'_> {
    /// Null for a commit that lacks the file.
    fn of(&mut self, commits: &[String]) -> Result<Vec<Option<Version>>, GitError> {
        let asked: String =
            commits.iter().map(|commit| format!("{commit}:{}\n", self.name)).collect();
        let blobs =
            self.git.run(&["cat-file", "--batch-check=%(objecttype) %(objectname)"], asked)?;
        let version = |line: &str| {
            let Some(blob) = line.strip_prefix("blob ") else { return Ok(None) };
            if !self.by_blob.contains_key(blob) {
                let bytes = self.git.run(&["cat-file", "blob", blob], String::new())?;
                self.by_blob.insert(blob.into(), Version::read(bytes, syntax_of(self.path)));
            }
            Ok(self.by_blob.get(blob).cloned())
        };
        String::from_utf8_lossy(&blobs).lines().map(version).collect()
    }
}
