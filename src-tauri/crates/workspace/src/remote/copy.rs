//! Keeps a branch's copy as the branch is, with the answers that the person has not sent yet.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use clarify_core::check::Origin;
use clarify_core::{Error, Result, digest, limits};

use super::asking::Shown;
use super::host::Host;
use super::manifest::{Held, Manifest};
use super::paths::{group_of, is_document, is_receipt, may_be_document, pictures_in};
use super::tree::{self, Tree};
use super::{outbox, state};
use crate::documents::files::{self, BranchCopy, create_parent};
use crate::documents::{Replaced, if_present};
use crate::mailbox::{PROJECT, path_of};

/// So many files are fetched at once.
const BATCH: usize = 2000;

impl Manifest {
    /// The groups with anything that the person has said and the branch lacks.
    fn unfinished(&self, copy: BranchCopy) -> Result<BTreeSet<String>> {
        let is_changed = |(name, held): &(&String, &Held)| {
            may_be_document(name)
                && files::read(&path_of(copy.top, name))
                    .is_ok_and(|bytes| digest(&bytes) != held.digest)
        };
        let changed = self.files.iter().filter(is_changed).map(|(name, _)| name.clone());
        let waiting =
            outbox::waiting(copy)?.into_iter().flat_map(|(_, parcel)| parcel.files.into_keys());
        Ok(changed.chain(waiting).map(|name| group_of(&name).into()).collect())
    }
}

pub(crate) fn origin_of(path: &Path) -> Option<Origin> {
    Some(Manifest::of(BranchCopy::around(path)?).ok()?.origin)
}

/// Takes away a copy whose branch asks nothing any more, unless the person has unsent work there.
pub(super) fn let_go(copy: BranchCopy) -> Result<()> {
    if Manifest::of(copy)?.unfinished(copy)?.is_empty() {
        [copy.top.into(), copy.outbox()].iter().for_each(|folder| _ = fs::remove_dir_all(folder));
        [copy.skipped(), copy.manifest()].iter().for_each(|file| _ = fs::remove_file(file));
    }
    Ok(())
}

pub(super) struct Refresh<'a> {
    pub host: Host<'a>,
    pub copy: BranchCopy<'a>,
    pub origin: Origin,
    pub tip: &'a str,
    pub shown: &'a Shown,
    /// The list of people and the project's id, as the default branch has them.
    pub trusted: &'a Tree,
}

impl Refresh<'_> {
    pub fn run(&self) -> Result<()> {
        let Self { host, copy, origin, tip, shown, trusted } = self;
        let mut manifest = Manifest::of(*copy)?;
        let made_from = digest(format!("{origin:?}{tip}{shown:?}{trusted:?}").as_bytes());
        if manifest.made_from == made_from {
            return Ok(());
        }
        let (all, unfinished) = (tree::listed(host.git, tip, &[])?, manifest.unfinished(*copy)?);
        let those = |applies: &dyn Fn(&str) -> bool| -> Tree {
            all.iter()
                .filter(|(name, _)| applies(name))
                .map(|(name, id)| (name.clone(), id.clone()))
                .collect()
        };
        let documents = those(&|name| {
            let is_known = is_document(name)
                || shown.named.contains(name)
                || (may_be_document(name) && manifest.files.contains_key(name));
            is_known && (shown.has(group_of(name)) || unfinished.contains(group_of(name)))
        });
        let mut own = those(&|name| name == PROJECT);
        own.extend((*trusted).clone());
        if !own.contains_key(PROJECT) {
            return let_go(*copy);
        }
        if documents.is_empty() && outbox::waiting(*copy)?.is_empty() {
            let _ = fs::remove_dir_all(copy.top);
            return let_go(*copy);
        }
        if documents.len() > limits::BRANCH_FILES {
            return Err(Error::Limit(
                "it has more than the limit of 10,000 files of questions".into(),
            ));
        }
        manifest.origin = origin.clone();
        let mut wanted =
            [own, documents.clone(), those(&is_receipt)].into_iter().flatten().collect::<Vec<_>>();
        let left_out =
            all.keys().filter(|name| may_be_document(name) && !documents.contains_key(*name));
        state::put(
            &copy.skipped(),
            left_out.flat_map(|name| [name, "\n"]).collect::<String>().as_bytes(),
        )?;
        self.bring(&mut manifest, &wanted)?;

        let shown_in = |name: &String| {
            pictures_in(name, &files::read(&path_of(copy.top, name)).unwrap_or_default())
        };
        let pictures = documents
            .keys()
            .flat_map(shown_in)
            .filter_map(|name| Some((name.clone(), all.get(&name)?.clone())));
        let pictures = Vec::from_iter(Tree::from_iter(pictures));
        self.bring(&mut manifest, &pictures)?;
        wanted.extend(pictures);

        let wanted = Tree::from_iter(wanted);
        for (name, _) in manifest.files.extract_if(.., |name, _| !wanted.contains_key(name)) {
            let _ = fs::remove_file(path_of(copy.top, &name));
        }
        state::store(&copy.manifest(), &Manifest { made_from, ..manifest })
    }

    /// Writes those of the files that have changed, in their order.
    fn bring(&self, manifest: &mut Manifest, wanted: &[(String, String)]) -> Result<()> {
        let is_held = |(name, id): &&(String, String)| {
            manifest.files.get(name).is_some_and(|held| held.blob == *id)
                && path_of(self.copy.top, name).exists()
        };
        let new: Vec<_> = wanted.iter().filter(|file| !is_held(file)).collect();
        for some in new.chunks(BATCH) {
            self.host.fetch_blobs(some.iter().map(|(_, id)| id))?;
            let blobs = self.host.git.blobs(some.iter().map(|(_, id)| id.as_str()))?;
            // It is what makes the folder a copy, so it comes first.
            state::store(&self.copy.manifest(), manifest)?;
            for ((name, id), bytes) in some.iter().zip(blobs) {
                self.write(name, &bytes, manifest.files.get(name))
                    .map_err(|error| error.in_file(name))?;
                manifest
                    .files
                    .insert(name.clone(), Held { blob: id.clone(), digest: digest(&bytes) });
            }
        }
        Ok(())
    }

    /// An answer that finds no place is still in the journal, and comes back as after any rewrite.
    fn write(&self, name: &str, new: &[u8], held: Option<&Held>) -> Result<()> {
        let path = path_of(self.copy.top, name);
        create_parent(&path)?;
        for _ in 0..8 {
            let own = if_present(fs::read(&path).map_err(|error| files::io_error(&error)))?;
            let is_changed = |own: &&Vec<u8>| {
                may_be_document(name) && held.is_none_or(|held| held.digest != digest(own))
            };
            let kept = own.as_ref().filter(is_changed).and_then(|own| {
                let base = held.and_then(|held| tree::blob(self.host.git, &held.blob).ok());
                tree::carried(name, base.as_deref(), own, new)
            });
            if files::replace(&path, own.as_deref(), kept.as_deref().unwrap_or(new))?
                == Replaced::Done
            {
                return Ok(());
            }
        }
        Err(Error::Busy("another program keeps writing it".into()))
    }
}
