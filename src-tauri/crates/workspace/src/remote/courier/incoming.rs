//! Bringing a Send into the agent's checkout, beside its own work.

use clarify_core::{Error, Result};

use super::Courier;
use crate::documents::files::{self, create_parent};
use crate::documents::{Replaced, if_present};
use crate::mailbox::{PROJECT, unlinked};
use crate::remote::paths::{is_document, is_picture, is_receipt};
use crate::remote::tree::{self, Tree};

impl Courier {
    /// Writes Clarify's files as `tip` has them, and commits them, so that the agent can still push and pull.
    pub(super) fn bring_in(&self, tip: &str) -> Result<()> {
        let git = self.git();
        let stuck = |cause: String| self.stuck(cause, &self.branch);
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
            let (old, new) = (if_present(files::read(&path))?, || {
                git.run(&["cat-file", "--filters", &format!("--path={name}"), blob], "")
            });
            let staged = self.id_of(&format!(":{name}"))?;
            if staged.is_some() && staged != working && staged.as_ref() != ours.get(name) {
                return Err(stuck(format!("{name} has one change staged and another not")));
            }
            if working.as_ref() == Some(blob) {
                continue;
            }
            let bytes = match working.as_ref() == before.get(name) {
                true => Some(new()?),
                false => {
                    let versions = self.versions(name, tip, &base)?;
                    self.merged(name, working.as_ref().zip(old.as_deref()), new()?, &versions)?
                }
            };
            let changed = || stuck(format!("{name} has changed both here and on the host"));
            writes.push((path, old, bytes.ok_or_else(changed)?));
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

    /// What a file that the agent has changed becomes. `own` is its blob and its bytes, and `versions`
    /// are the host's. Null where something would be lost.
    fn merged(
        &self,
        name: &str,
        own: Option<(&String, &[u8])>,
        new: Vec<u8>,
        versions: &[String],
    ) -> Result<Option<Vec<u8>>> {
        let Some(((blob, own), before)) = own.zip(versions.last()) else { return Ok(None) };
        if versions.contains(blob) {
            return Ok(Some(new));
        }
        let before = tree::blob(self.git(), before)?;
        let both = tree::parsed(name, &new).zip(tree::parsed(name, &before));
        let is_only_answered =
            both.is_some_and(|(new, before)| new.only_answers_and_settles(&before));
        Ok(tree::carried(name, Some(&before), &new, own).filter(|_| is_only_answered))
    }
}
