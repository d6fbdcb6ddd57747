//! What git knows of a file. Only its plumbing is run, which reads, and starts no hook or filter.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clarify_core::journal::{Branches, OtherBranch, Version};
use clarify_core::{digest, syntax_of};

/// Past these, a branch is not looked at, so that what only it holds is raised as lost.
const BRANCHES: usize = 40;
const COMMITS: usize = 50;

pub(crate) fn git(folder: &Path, arguments: &[&str]) -> Option<Vec<u8>> {
    let mut command = Command::new("git");
    command.current_dir(folder).arg("--literal-pathspecs").args(arguments).stdin(Stdio::null());
    command.env("GIT_NO_LAZY_FETCH", "1").env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    crate::platform::hide_console(&mut command);
    command.output().ok().filter(|output| output.status.success()).map(|output| output.stdout)
}

/// The top of the work tree, and git's own folder for it.
fn repository_of(path: &Path) -> Option<(&Path, PathBuf)> {
    let top = path.ancestors().skip(1).find(|folder| folder.join(".git").exists())?;
    let link = fs::read_to_string(top.join(".git")).unwrap_or_default();
    Some((top, top.join(link.strip_prefix("gitdir:").map_or(".git", str::trim))))
}

/// Read without git, since it is asked at every look.
pub(super) fn checkout(path: &Path) -> Option<String> {
    let (_, own) = repository_of(path)?;
    let stamps = ["HEAD", "logs/HEAD"].map(|name| super::stamp(&own.join(name)).ok());
    Some(digest(format!("{} {stamps:?}", fs::read_to_string(own.join("HEAD")).ok()?).as_bytes()))
}

pub(super) fn branches(path: &Path) -> Option<Branches> {
    let (top, _) = repository_of(path)?;
    let name = path.strip_prefix(top).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let lines = |arguments: &[&str]| {
        let output = git(top, arguments).unwrap_or_default();
        Vec::from_iter(String::from_utf8_lossy(&output).lines().map(str::to_owned))
    };
    let mut versions = HashMap::new();
    let mut version = |commit: &str| {
        let read = || {
            git(top, &["cat-file", "blob", &format!("{commit}:{name}")])
                .map(|bytes| Version::read(bytes, syntax_of(path)))
        };
        versions.entry(commit.to_owned()).or_insert_with(read).clone()
    };

    // The branch's own copy on a server is no other line, and nor is a stash that was made on it.
    let own = lines(&["symbolic-ref", "--short", "-q", "HEAD"]).pop();
    let is_own = |name: &str| {
        own.is_some()
            && name.strip_prefix("refs/remotes/").and_then(|name| Some(name.split_once('/')?.1))
                == own.as_deref()
    };
    let refs = lines(&[
        "for-each-ref",
        "--no-merged=HEAD",
        "--sort=-committerdate",
        "--format=%(objectname) %(refname) %(symref)",
        "refs/heads",
        "refs/remotes",
    ]);
    let refs = refs
        .iter()
        .filter_map(|line| line.strip_suffix(' ')?.split_once(' '))
        .filter(|(_, name)| !is_own(name));
    let stashes = lines(&["rev-list", "--walk-reflogs", "refs/stash", "--"]);
    let is_made_here = |stash: &str| {
        git(top, &["merge-base", "--is-ancestor", &format!("{stash}^"), "HEAD"]).is_some()
    };
    let stashes =
        stashes.iter().map(String::as_str).take(BRANCHES).filter(|stash| !is_made_here(stash));

    let (mut others, mut seen) = (Vec::new(), HashSet::new());
    for commit in refs
        .map(|(commit, _)| commit)
        .take(BRANCHES)
        .chain(stashes)
        .filter(|commit| seen.insert(*commit))
    {
        // A stash keeps the files that git does not track in its third parent.
        let Some(tip) = version(commit).or_else(|| version(&format!("{commit}^3"))) else {
            continue;
        };
        let mut own = lines(&["rev-list", "--full-history", "HEAD", "--not", commit, "--", &name]);
        own.extend(lines(&["merge-base", "HEAD", commit]));
        if own.len() <= COMMITS {
            others.push(OtherBranch {
                tip,
                since_fork: own.iter().filter_map(|commit| version(commit)).collect(),
            });
        }
    }
    Some(Branches { committed: version("HEAD").unwrap_or_default(), others })
}
