//! Whose receipts count in a repository, and which project they must be for. With a remote, both
//! come from its default branch, where no agent's branch can change them.

use std::path::Path;

use clarify_core::receipts::{Key, People, Person, Signers};
use clarify_core::{Error, Result, shell_word};
use serde::{Deserialize, Serialize};

use super::{PEOPLE, PROJECT, unlinked};
use crate::documents::files::{self, BranchCopy, Repository};
use crate::documents::if_present;
use crate::git::{Git, GitError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ProjectFile {
    version: u32,
    id: String,
}

pub(crate) fn project_file(id: String) -> String {
    format!("{}\n", serde_json::json!(ProjectFile { version: VERSION, id }))
}

fn project_in(bytes: Vec<u8>) -> Result<String> {
    let read = clarify_core::decode(bytes).map(|text| serde_json::from_str(&text));
    match read? {
        Ok(ProjectFile { version: VERSION, id }) => Ok(id),
        Ok(_) => Err(Error::Unreadable("it is from a newer Clarify; update this one".into())),
        Err(error) => {
            Err(Error::Unreadable(format!("line {}: it is not as Clarify writes it", error.line())))
        }
    }
}

#[derive(Debug)]
pub(super) struct Trust {
    pub signers: Signers,
    pub project: Result<String>,
    /// The default branch, as a full ref.
    pub base: Option<String>,
}

/// What the default branch has.
struct Protected {
    name: String,
    people: Option<Vec<u8>>,
    project: Option<Vec<u8>>,
}

/// `origin`, or else the first.
pub(crate) fn remote_of(git: Git) -> Result<Option<String>, GitError> {
    Ok(git.text(&["remote"], "")?.lines().min_by_key(|name| *name != "origin").map(Into::into))
}

/// Null with no remote. An error is a clause that ends with the way out.
fn protected(git: Git) -> Result<Option<Protected>, String> {
    let failed = |error: GitError| {
        format!("{error} here; see what `git status` says, or name the list with `--people FILE`")
    };
    let Some(remote) = &remote_of(git).map_err(failed)? else { return Ok(None) };
    // Only a clone knows the default branch. After `git remote add`, there is seldom any doubt of it.
    let named = ["HEAD", "main", "master"].map(|name| format!("refs/remotes/{remote}/{name}"));
    let format = "--format=%(if)%(symref)%(then)*%(symref)%(else)%(refname)%(end)";
    let found =
        git.lines(&["for-each-ref", format, &named[0], &named[1], &named[2]]).map_err(failed)?;
    let usual = || {
        Some(found.first()?.as_str())
            .filter(|only| found.len() == 1 && named.iter().any(|name| name == only))
    };
    let name = found.iter().find_map(|name| name.strip_prefix('*')).or_else(usual).ok_or_else(|| {
        let remote = shell_word(remote);
        format!(
            "this clone lacks the default branch of {remote}; once that is pushed, run \
             `git remote set-branches {remote} '*' && git fetch {remote} && git remote set-head {remote} --auto`"
        )
    })?;
    let listed = git
        .run(&["ls-tree", "--name-only", name, PEOPLE, PROJECT], String::new())
        .map_err(failed)?;
    let listed = String::from_utf8_lossy(&listed);
    let ids: Vec<_> = listed.lines().map(|path| format!("{name}:{path}")).collect();
    let blobs = git.blobs(ids.iter().map(String::as_str)).map_err(|_| {
        format!(
            "this clone lacks the list on {name}; run `git show {}`",
            shell_word(&format!("{name}:{PEOPLE}"))
        )
    })?;
    let blob = |path| Some(listed.lines().zip(&blobs).find(|(own, _)| *own == path)?.1.clone());
    Ok(Some(Protected { name: name.into(), people: blob(PEOPLE), project: blob(PROJECT) }))
}

impl Trust {
    /// `named` are signers that take the place of any list, with the name of their file.
    pub fn of(top: &Path, named: Option<&(Vec<Person>, String)>, own: Option<Key>) -> Self {
        let in_folder = |name| if_present(unlinked(top, name).and_then(|path| files::read(&path)));
        let people = |bytes| People::read(bytes).map(|people| people.all());
        let proposed = in_folder(PEOPLE).and_then(|bytes| bytes.map_or(Ok(Vec::new()), people));
        let protected = Repository::around(top).map_or(Ok(None), |_| protected(Git::within(top)));
        let branch = protected.as_ref().ok().and_then(Option::as_ref);
        let short = branch.map_or("", |branch| branch.name.trim_start_matches("refs/remotes/"));
        let (place, listed) = match (named, &protected) {
            (Some((people, file)), _) => (format!("in {file}"), Ok(people.clone())),
            (_, Err(problem)) => (String::new(), Err(problem.clone())),
            (_, Ok(None)) => {
                let unreadable = |error| format!("{PEOPLE} cannot be read: {error}");
                let place = BranchCopy::at(top).map_or("", |_| " on the default branch");
                (format!("in {PEOPLE}{place}"), proposed.clone().map_err(unreadable))
            }
            (_, Ok(Some(Protected { people: Some(bytes), .. }))) => {
                let unreadable = |error| format!("{PEOPLE} on {short} cannot be read: {error}");
                (
                    format!("in {PEOPLE} on {short}, as last fetched"),
                    people(bytes.clone()).map_err(unreadable),
                )
            }
            (_, Ok(Some(_))) => {
                let known =
                    proposed.iter().flatten().find(|person| Some(&person.key) == own.as_ref());
                let alone =
                    known.cloned().or_else(|| Some(Person::new("This computer", own.clone()?)));
                (format!("on {short}, which has no list yet"), Ok(Vec::from_iter(alone)))
            }
        };
        let project = branch
            .and_then(|branch| branch.project.clone())
            .map_or_else(|| in_folder(PROJECT), |bytes| Ok(Some(bytes)));
        let missing = || Error::NotFound("there is no such file; take it back from git".into());
        Self {
            project: project
                .and_then(|bytes| project_in(bytes.ok_or_else(missing)?))
                .map_err(|error| error.in_file(PROJECT)),
            base: branch.map(|branch| branch.name.clone()),
            signers: Signers {
                problem: listed.as_ref().err().cloned(),
                people: listed.unwrap_or_default(),
                proposed: proposed.unwrap_or_default(),
                place,
                own,
            },
        }
    }
}
