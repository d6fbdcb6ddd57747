//! All that talks to a git host, and one plain sentence for each way in which that fails.

use std::collections::BTreeMap;
use std::time::Duration;

use clarify_core::{Error, Result};
use serde::Deserialize;

use crate::git::{Git, GitError};

const LOOK: Duration = Duration::from_secs(20);
const PUSH: Duration = Duration::from_secs(120);
const FETCH: Duration = Duration::from_secs(900);
/// A transfer that stands still for 20 seconds has ended.
const STALLS: [&str; 4] = ["-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=20"];

/// It is held in memory alone, and has no `Debug`, so that no log can have it.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Login {
    pub name: String,
    pub password: String,
}

#[derive(Debug, Default)]
pub(super) struct Refs {
    pub default: Option<String>,
    /// The tip of each.
    pub branches: BTreeMap<String, String>,
    /// The latest pull request's ref, by its tip.
    pub pulls: BTreeMap<String, String>,
}

#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    pub git: Git<'a>,
    /// As git knows it.
    pub remote: &'a str,
    /// What comes before each command.
    pub options: &'a [&'a str],
}

fn says(said: &str, signs: &[&str]) -> bool {
    let said = said.to_lowercase();
    signs.iter().any(|sign| said.contains(sign))
}

fn in_words(error: GitError) -> Error {
    let offline =
        || Error::Offline("the git host cannot be reached; check the network or the VPN".into());
    let said = match &error {
        GitError::Refused(said) => said,
        GitError::TimedOut => return offline(),
        GitError::Unstarted(_) => return error.into(),
    };
    let refused = |cause: &str| Error::Refused(cause.into());
    let has = |signs: &[&str]| says(said, signs);
    if has(&["could not read username", "could not read password", "authentication failed"]) {
        Error::Login("the git host wants a name and a password or token; sign in from the window, or give git a login".into())
    } else if has(&["[remote rejected]"]) {
        refused(
            "the branch is protected; ask an engineer to let you push to it, or to have the agent ask on a branch of its own",
        )
    } else if has(&["host key verification", "(publickey"]) {
        refused("SSH is not set up for this git host; use the address that starts with https://")
    } else if has(&[
        "error: 403",
        "not found",
        "denied",
        "not appear to be a git",
        "not a git repo",
        "not valid: is this",
    ]) {
        refused(
            "this login has no access to the repository; check the address, and ask its owner for the right to read and push",
        )
    } else if has(&["certificate"]) {
        refused("git does not trust the host's certificate; ask an engineer to install it")
    } else if has(&[
        "unable to access",
        "could not resolve",
        "connect",
        "hung up",
        "too slow",
        "rpc failed",
        "early eof",
    ]) {
        offline()
    } else {
        error.into()
    }
}

impl Host<'_> {
    fn talk(self, patience: Duration, arguments: &[&str], input: &str) -> Result<String, GitError> {
        self.git.waiting(patience).text(&[self.options, &STALLS, arguments].concat(), input)
    }

    /// Git's first protocol does this in one request.
    pub fn refs(self) -> Result<Refs> {
        let listing = self.talk(
            LOOK,
            &["-c", "protocol.version=0", "ls-remote", "--symref", "--", self.remote],
            "",
        );
        let mut refs = Refs::default();
        for (value, name) in
            listing.map_err(in_words)?.lines().filter_map(|line| line.split_once('\t'))
        {
            match (value.strip_prefix("ref: refs/heads/"), name.strip_prefix("refs/heads/")) {
                (Some(default), _) if name == "HEAD" => refs.default = Some(default.into()),
                (None, Some(branch)) => drop(refs.branches.insert(branch.into(), value.into())),
                (None, None) if name.ends_with("/head") => {
                    drop(refs.pulls.insert(value.into(), name.into()))
                }
                _ => {}
            }
        }
        let usual = ["main", "master"].into_iter().map(String::from);
        refs.default =
            refs.default.into_iter().chain(usual).find(|name| refs.branches.contains_key(name));
        Ok(refs)
    }

    /// `wanted` has a refspec or an object's id on each line.
    pub fn fetch(self, options: &[&str], wanted: &str) -> Result<()> {
        let fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--stdin"];
        let arguments = [&fetch, options, &["--", self.remote]].concat();
        self.talk(FETCH, &arguments, wanted).map(drop).map_err(in_words)
    }

    /// A clone with no blobs asks for those that it needs. Git asks the host for none that it has.
    pub fn fetch_blobs<'i>(self, ids: impl Iterator<Item = &'i String>) -> Result<()> {
        let wanted: String = ids.map(|id| format!("{id}\n")).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        let options = [self.options, &["-c", "fetch.negotiationAlgorithm=noop"]].concat();
        Host { options: &options, ..self }
            .fetch(&["--no-write-fetch-head", "--filter=blob:none"], &wanted)
    }

    pub fn tracking(self, branch: &str) -> String {
        format!("refs/remotes/{}/{branch}", self.remote)
    }

    pub fn refspec(self, branch: &str) -> String {
        format!("+refs/heads/{branch}:{}\n", self.tracking(branch))
    }

    /// It never forces. False where the branch has moved meanwhile.
    pub fn push(self, commit: &str, branch: &str) -> Result<bool> {
        let target = format!("{commit}:refs/heads/{branch}");
        let push = [
            "push",
            "--no-thin",
            "--no-follow-tags",
            "--no-recurse-submodules",
            "--",
            self.remote,
            &target,
        ];
        match self.talk(PUSH, &push, "") {
            Ok(_) => Ok(self
                .git
                .run(&["update-ref", &self.tracking(branch), commit], "")
                .map(|_| true)?),
            Err(GitError::Refused(said))
                if says(&said, &["[rejected]", "cannot lock ref", "failed to update ref"]) =>
            {
                Ok(false)
            }
            Err(error) => Err(in_words(error)),
        }
    }
}
