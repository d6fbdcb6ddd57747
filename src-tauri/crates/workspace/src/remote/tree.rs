//! Reading and making commits with git's plumbing, which needs no checkout and runs no filter or hook.

use std::collections::BTreeMap;

use clarify_core::{ParsedFile, Result, syntax_of};

use crate::documents::files::io_error;
use crate::git::Git;

/// The id of each file's blob, by its path from the top.
pub(super) type Tree = BTreeMap<String, String>;

/// In a commit's message, these say that a branch itself asks in a file, and has not just inherited it.
pub(super) const BRANCH_TRAILER: &str = "Clarify-Branch: ";
pub(super) const FILE_TRAILER: &str = "Clarify-File: ";

/// Its regular files at or below these paths, or all of them. A link or a submodule is none.
pub(super) fn listed(git: Git, commit: &str, paths: &[&str]) -> Result<Tree> {
    let listing =
        git.text(&[&["ls-tree", "-rz", "--full-tree", commit, "--"], paths].concat(), "")?;
    let entry = |line: &str| {
        let (fields, name) = line.strip_prefix("100")?.split_once('\t')?;
        Some((name.into(), fields.rsplit(' ').next()?.into()))
    };
    Ok(listing.split('\0').filter_map(entry).collect())
}

pub(super) fn blob(git: Git, id: &str) -> Result<Vec<u8>> {
    Ok(git.run(&["cat-file", "blob", id], "")?)
}

pub(super) fn stored(git: Git, bytes: &[u8]) -> Result<String> {
    Ok(git.text(&["hash-object", "-w", "--no-filters", "--stdin"], bytes)?)
}

pub(super) fn parsed(name: &str, bytes: &[u8]) -> Option<ParsedFile> {
    ParsedFile::read_as(bytes, syntax_of(name.as_ref())).ok()
}

/// `onto`, with the answers that `given` has changed since `base`. Null where they cannot be written there.
pub(super) fn carried(
    name: &str,
    base: Option<&[u8]>,
    given: &[u8],
    onto: &[u8],
) -> Option<Vec<u8>> {
    let base = base.and_then(|base| parsed(name, base));
    Some(parsed(name, onto)?.with_answers_of(&parsed(name, given)?, base.as_ref())?.bytes().into())
}

pub(super) fn message<'a>(
    subject: &str,
    branch: &str,
    files: impl Iterator<Item = &'a String>,
) -> String {
    let files: String = files.map(|name| format!("{FILE_TRAILER}{name}\n")).collect();
    format!("{subject}\n\n{BRANCH_TRAILER}{branch}\n{files}")
}

/// Puts these files into the index that git is given.
pub(super) fn index(git: Git, files: &Tree) -> Result<()> {
    let entries: String = files.iter().map(|(name, id)| format!("100644 {id}\t{name}\0")).collect();
    Ok(git.run(&["update-index", "-z", "--index-info"], entries).map(drop)?)
}

/// A commit that is its first parent with these files. Without an `author`, it is git's own user's.
pub(super) fn commit(
    git: Git,
    parents: &[&str],
    files: &Tree,
    message: &str,
    author: Option<&str>,
) -> Result<String> {
    let scratch = tempfile::tempdir().map_err(|error| io_error(&error))?;
    let mut variables = git.variables.to_vec();
    variables.push(("GIT_INDEX_FILE", scratch.path().join("index").into()));
    if let Some(name) = author {
        variables.extend(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"].map(|role| (role, name.into())));
    }
    // Someone who has never used git has given it no name.
    let has_no_user = git.lines(&["config", "user.email"])?.is_empty();
    let stand_in = ["-c", "user.name=Clarify", "-c", "user.email=nobody@clarify.invalid"];
    let git = git.with(&variables);
    git.run(&["-c", "core.sparseCheckout=false", "read-tree", parents[0]], "")?;
    index(git, files)?;
    let tree = git.text(&["write-tree", "--missing-ok"], "")?;
    let mut arguments: Vec<_> = stand_in.into_iter().filter(|_| has_no_user).collect();
    arguments.extend(["commit-tree", &tree]);
    arguments.extend(parents.iter().flat_map(|parent| ["-p", parent]));
    Ok(git.text(&arguments, message)?)
}
