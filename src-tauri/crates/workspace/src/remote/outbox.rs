//! A Send in a branch's copy is kept whole before anything is tried, until the branch has it.

use std::collections::BTreeMap;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use clarify_core::receipts::{Body, Handing};
use clarify_core::{Error, Result, digest};
use serde::{Deserialize, Serialize};

use super::host::Host;
use super::manifest::{Held, Manifest};
use super::state;
use super::tree::{self, Tree};
use crate::documents::files::{self, BranchCopy};
use crate::documents::if_present;
use crate::mailbox::{SENT, names_in, path_of};

/// How often a Send starts over on a branch that keeps moving.
const TRIES: usize = 5;

/// A stored form: add to it, and never change it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Parcel {
    act: Handing,
    by: String,
    order: u64,
    receipt: String,
    pub files: BTreeMap<String, SentFile>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SentFile {
    /// The blob that the branch had then.
    base: Option<String>,
    /// In base 64. Null where only the receipt goes, since unsent answers may be in the file.
    bytes: Option<String>,
}

/// `name` and `receipt` are those of the signed `body`.
pub(crate) fn stage(copy: BranchCopy, body: &Body, name: &str, receipt: &str) -> Result<()> {
    let (manifest, mut sent) = (Manifest::of(copy)?, BTreeMap::new());
    for part in &body.files {
        let bytes = if_present(files::read(&path_of(copy.top, &part.path)))?;
        let bytes =
            bytes.filter(|_| body.act == Handing::Send).map(|bytes| BASE64_STANDARD.encode(bytes));
        let base = manifest.files.get(&part.path).map(|held| held.blob.clone());
        sent.insert(part.path.clone(), SentFile { base, bytes });
    }
    let parcel = Parcel {
        act: body.act,
        by: body.by.clone(),
        order: body.order,
        receipt: receipt.into(),
        files: sent,
    };
    state::store(&copy.outbox().join(name), &parcel)
}

/// By their receipts' names, the oldest first.
pub(super) fn waiting(copy: BranchCopy) -> Result<Vec<(String, Parcel)>> {
    let mut all = Vec::new();
    for name in names_in(&copy.outbox())? {
        all.extend(state::load::<Parcel>(&copy.outbox().join(&name))?.map(|parcel| (name, parcel)));
    }
    all.sort_by_key(|(_, parcel)| parcel.order);
    Ok(all)
}

/// The files that make `tip` hold these parcels, with those that went byte for byte.
fn changes(
    host: Host,
    tip: &str,
    parcels: &[(String, Parcel)],
) -> Result<(Tree, BTreeMap<String, Held>)> {
    let git = host.git;
    let receipts = parcels.iter().map(|(name, _)| format!("{SENT}/{name}"));
    let names: Vec<_> = receipts
        .chain(parcels.iter().flat_map(|(_, parcel)| parcel.files.keys().cloned()))
        .collect();
    let there = tree::listed(git, tip, &Vec::from_iter(names.iter().map(String::as_str)))?;
    // Over HTTP, git packs a file against its last version, which it must have.
    host.fetch_blobs(there.values())?;
    let (mut changes, mut held) = (Tree::new(), BTreeMap::new());
    for ((_, parcel), receipt) in parcels.iter().zip(&names) {
        let blob = tree::stored(git, parcel.receipt.as_bytes())?;
        held.insert(receipt.clone(), Held { blob: blob.clone(), digest: String::new() });
        // A push that was cut off may have arrived.
        if there.contains_key(receipt) {
            continue;
        }
        changes.insert(receipt.clone(), blob);
        for (name, SentFile { base, bytes }) in &parcel.files {
            let Some(bytes) = bytes.as_ref().and_then(|text| BASE64_STANDARD.decode(text).ok())
            else {
                continue;
            };
            if there.get(name) == base.as_ref() {
                let blob = tree::stored(git, &bytes)?;
                held.insert(name.clone(), Held { blob: blob.clone(), digest: digest(&bytes) });
                changes.insert(name.clone(), blob);
            } else if let Some(now) = there.get(name) {
                let base = base.as_ref().and_then(|id| tree::blob(git, id).ok());
                // The receipt has what finds no place, so every clone asks about it.
                if let Some(bytes) =
                    tree::carried(name, base.as_deref(), &bytes, &tree::blob(git, now)?)
                {
                    changes.insert(name.clone(), tree::stored(git, &bytes)?);
                    held.remove(name);
                }
            }
        }
    }
    Ok((changes, held))
}

/// Pushes all that waits as one commit on the branch's tip.
pub(super) fn push(host: Host, copy: BranchCopy, is_live: impl Fn(&str) -> bool) -> Result<()> {
    let (parcels, mut manifest) = (waiting(copy)?, Manifest::of(copy)?);
    let (Some((_, last)), branch) = (parcels.last(), manifest.origin.branch.clone()) else {
        return Ok(());
    };
    let empty_it = || {
        let done = parcels.iter().map(|(name, _)| copy.outbox().join(name));
        done.chain([copy.cause()]).for_each(|path| _ = fs::remove_file(path));
    };
    // With the branch gone, whoever takes their Send back has nobody left to tell.
    let is_withdrawn = |name| {
        parcels
            .iter()
            .rfind(|(_, own)| own.files.contains_key(name))
            .is_some_and(|(_, own)| own.act != Handing::Send)
    };
    if !is_live(&branch) {
        if !parcels.iter().flat_map(|(_, parcel)| parcel.files.keys()).all(is_withdrawn) {
            return Err(Error::NotFound(format!(
                "the branch {branch} is gone; ask an engineer to restore it, or take this back"
            )));
        }
        empty_it();
        return Ok(());
    }
    let subject = match last.act {
        Handing::Send => "Answer the agent's questions",
        Handing::TakeBack => "Take back what was sent to the agent",
        Handing::Decline => "Decline the agent's questions",
    };
    let message = tree::message(subject, &branch, last.files.keys());
    for _ in 0..TRIES {
        let tip = host.git.text(&["rev-parse", "--verify", &host.tracking(&branch)], "")?;
        let (changes, held) = changes(host, &tip, &parcels)?;
        if changes.is_empty()
            || host.push(
                &tree::commit(host.git, &[&tip], &changes, &message, Some(&last.by))?,
                &branch,
            )?
        {
            manifest.files.extend(held);
            state::store(&copy.manifest(), &Manifest { made_from: String::new(), ..manifest })?;
            empty_it();
            return Ok(());
        }
        host.fetch(&["--filter=blob:none"], &host.refspec(&branch))?;
    }
    Err(Error::Busy("the branch keeps moving".into()))
}
