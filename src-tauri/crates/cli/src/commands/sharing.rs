//! `share`, `whoami` and `people`.

use std::path::Path;

use clarify_core::Result;
use clarify_workspace::{Listed, Workspace};

use crate::arguments::People;
use crate::output::{BOLD, DIM, Output, PLAIN, WARN};

pub fn share(workspace: &Workspace, dir: &Path, is_dry_run: bool) -> Result<Output> {
    let sharing = workspace.share(dir, is_dry_run)?;
    let mut output = Output::of(&sharing);
    output
        .parts(0, &[(BOLD, &format!("All who can read {} will be able to read:", sharing.folder))]);
    sharing.readable.iter().for_each(|what| output.parts(2, &[(PLAIN, "- "), (PLAIN, what)]));
    output.line("Drafts, undone answers and your own history stay on this computer.");
    let verb = if is_dry_run { "Would write " } else { "Wrote " };
    sharing.changed.iter().for_each(|file| output.parts(0, &[(PLAIN, verb), (BOLD, file)]));
    if is_dry_run {
        return Ok(output);
    }
    output.labelled(BOLD, "Next", &[&sharing.next_step]);
    output.parts(0, &[(BOLD, "An invitation to pass on:")]);
    output.parts(2, &[(PLAIN, sharing.invitation.trim_end())]);
    Ok(output)
}

pub fn whoami(workspace: &Workspace) -> Result<Output> {
    let own = workspace.whoami()?;
    Ok(Output::of(&own).saying(&own.name).saying(&own.key).saying(&own.fingerprint))
}

pub fn people(workspace: &Workspace, dir: &Path, change: Option<People>) -> Result<Output> {
    let listing = match &change {
        None => workspace.people(dir),
        Some(People::Add { name, key }) => workspace.add_person(dir, name, &key.join(" ")),
        Some(People::Remove { name }) => workspace.remove_person(dir, name),
    }?;
    let mut output = Output::of(&listing);
    if change.is_some() {
        output.line(
            "Changed .clarify/people. With a remote, that counts once it is on the default branch.",
        );
    }
    output.line(&listing.source);
    let all = listing
        .people
        .iter()
        .map(|own| (own, ""))
        .chain(listing.proposed.iter().map(|own| (own, "  only in this folder's list")));
    for (Listed { name, fingerprint, .. }, note) in all {
        output.parts(2, &[(BOLD, name), (PLAIN, "  "), (DIM, fingerprint), (WARN, note)]);
    }
    Ok(output)
}
