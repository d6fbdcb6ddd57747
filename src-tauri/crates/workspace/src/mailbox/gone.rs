//! The receipts that git knows of and the folder lacks: those that have gone from this branch, and
//! those that are on others.

use std::collections::BTreeSet;

use super::{SENT, receipt_at};
use crate::documents::files::Repository;
use crate::git::{Git, GitError};

/// A receipt's name, and the id of a blob that had that name.
pub(super) type Versions = BTreeSet<(String, String)>;

/// From the lines of `ls-tree` or `diff-tree`, which have ids before a tab and a path after it.
fn versions(output: &[u8], is_wanted: impl Fn(&str) -> bool) -> Versions {
    let mut found = Versions::new();
    for (fields, path) in
        String::from_utf8_lossy(output).lines().filter_map(|line| line.split_once('\t'))
    {
        let Some(name) = receipt_at(path).filter(|name| is_wanted(name)) else { continue };
        let ids =
            fields.split(' ').filter(|id| id.len() >= 40 && id.bytes().any(|digit| digit != b'0'));
        found.extend(ids.map(|id| (name.into(), id.into())));
    }
    found
}

fn changes(git: Git, commits: String, filter: &str) -> Result<Vec<u8>, GitError> {
    if commits.is_empty() {
        return Ok(Vec::new());
    }
    git.run(
        &["diff-tree", "--stdin", "-r", "-m", "--root", "--no-renames", filter, "--", SENT],
        commits,
    )
}

/// Those that the last commit has, or any since the branch left `base`. What was deleted on that
/// was reviewed.
pub(super) fn once_here(
    git: Git,
    base: Option<&str>,
    is_missing: impl Fn(&str) -> bool + Copy,
) -> Result<Versions, GitError> {
    let committed = match git.run(&["ls-tree", "HEAD", &format!("{SENT}/")], String::new()) {
        // There is no commit yet.
        Err(GitError::Refused(_)) => return Ok(Versions::new()),
        listed => listed?,
    };
    let own = |base| git.run(&["rev-list", "HEAD", "--not", base, "--"], String::new());
    let commits = String::from_utf8_lossy(&base.map(own).transpose()?.unwrap_or_default()).into();
    let mut found = versions(&committed, is_missing);
    found.extend(versions(&changes(git, commits, "--diff-filter=DMT")?, is_missing));
    Ok(found)
}

/// Those that the tip of another branch has, and this one lacks.
pub(super) fn elsewhere(repository: &Repository) -> Result<Versions, GitError> {
    let git = Git::within(repository.top);
    let Some(own) = git.lines(&["rev-parse", "-q", "--verify", "HEAD"])?.pop() else {
        return Ok(Versions::new());
    };
    let pairs: String =
        repository.other_lines()?.iter().map(|tip| format!("{tip} {own}\n")).collect();
    Ok(versions(&changes(git, pairs, "--diff-filter=A")?, |_| true))
}
