//! The commit that takes an agent's questions to the host.

use std::collections::BTreeSet;
use std::fs;

use clarify_core::{Error, Result};

use super::Courier;
use crate::mailbox::PROJECT;
use crate::remote::asking::since_fork;
use crate::remote::paths::pictures_in;
use crate::remote::tree::{self, Tree};

impl Courier {
    /// Those of them that git does not ignore.
    fn unignored(&self, names: &BTreeSet<String>) -> Result<BTreeSet<String>> {
        let listing = ["ls-files", "-zco", "--exclude-standard", "--"]
            .into_iter()
            .chain(names.iter().map(String::as_str));
        let listed = self.git().text(&Vec::from_iter(listing), "")?;
        Ok(listed.split('\0').filter(|name| names.contains(*name)).map(Into::into).collect())
    }

    /// The commit that a branch which the host lacks starts from: the last that the host has, so that no other work goes along.
    fn start(&self) -> Result<String> {
        if self.id_of(&self.host().tracking(&self.branch))?.is_some() {
            let cause = format!(
                "the branch {} was deleted on the host; start another with `git switch -c NAME`",
                self.branch
            );
            return Err(Error::MergeConflict(cause));
        }
        let unpushed = self.git().text(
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
        pushed
            .map(Into::into)
            .ok_or_else(|| Error::Refused("no commit of this branch is pushed yet".into()))
    }

    /// The commit that publishes these documents, unless the branch has them as its own.
    pub(super) fn publication(
        &self,
        tip: Option<&str>,
        default: Option<&str>,
        names: &BTreeSet<String>,
    ) -> Result<Option<String>> {
        if names.is_empty() {
            return Ok(None);
        }
        let (git, parent) = (self.git(), &tip.map_or_else(|| self.start(), |tip| Ok(tip.into()))?);
        let base = git.text(&["merge-base", "HEAD", parent], "")?;
        let pictures = names
            .iter()
            .flat_map(|name| pictures_in(name, &fs::read(self.top.join(name)).unwrap_or_default()));
        let all = self
            .unignored(&names.iter().cloned().chain(pictures).chain([PROJECT.into()]).collect())?;
        if let Some(ignored) = names.difference(&all).next() {
            return Err(Error::Refused(format!(
                "git ignores {ignored}, so name the folders to wait for, or add it with `git add -f`"
            )));
        }
        let paths = Vec::from_iter(all.iter().map(String::as_str));
        let (mut there, mut changes) = (tree::listed(git, parent, &paths)?, Tree::new());
        for name in all.iter().filter(|name| *name != PROJECT || !there.contains_key(PROJECT)) {
            let Some(blob) = self.working(name)?.filter(|blob| there.get(name) != Some(blob))
            else {
                continue;
            };
            let versions = self.versions(name, parent, &base)?;
            match (names.contains(name), there.contains_key(name)) {
                (true, false) if !versions.is_empty() => {
                    return Err(self.stuck(format!("{name} was deleted on the host"), &self.branch));
                }
                // Someone has replaced that picture since.
                (false, _) if versions.contains(&blob) => {}
                _ => drop(changes.insert(name.clone(), blob)),
            }
        }
        let is_claimed = match tip.zip(default.filter(|default| *default != self.branch)) {
            Some((tip, default)) => {
                let merged = since_fork(git, &self.host().tracking(default), tip, &paths)?;
                there.retain(|name, _| names.contains(name));
                if changes.is_empty() && there.into_iter().all(|version| merged.contains(&version))
                {
                    return Err(
                        self.stuck(format!("these questions were merged into {default}"), default)
                    );
                }
                names.is_subset(&self.claimed(tip, &self.host().tracking(default))?)
            }
            None => tip.is_some(),
        };
        let message = tree::message("Ask the person", &self.branch, names.iter());
        (!changes.is_empty() || !is_claimed)
            .then(|| tree::commit(git, &[parent], &changes, &message, None))
            .transpose()
    }
}
