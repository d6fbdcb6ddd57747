//! A shared repository's `.clarify/`. Anyone who can write to the repository can write there, so
//! nothing in it is believed unchecked, and no link in it is followed.

mod gone;
mod index;
mod moves;
mod reading;
mod trust;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use clarify_core::receipts::{Person, Receipt};
use clarify_core::{Error, Result, digest};
pub(crate) use reading::{Mailbox, names_in};
pub(crate) use trust::{project_file, remote_of};

use crate::documents::files::{self, Repository, create_private_dir, real_path};
use crate::documents::text_of;

pub(crate) const FOLDER: &str = ".clarify";
pub(crate) const ASKED: &str = ".clarify/asked";
pub(crate) const PEOPLE: &str = ".clarify/people";
pub(crate) const PROJECT: &str = ".clarify/project";
pub(crate) const SENT: &str = ".clarify/sent";

/// Those that were opened, each for as long as nothing in it has changed.
#[derive(Debug, Clone)]
pub(crate) struct Mailboxes {
    data_dir: PathBuf,
    /// Every repository is taken as shared, and nothing is put on record.
    pub is_gate: bool,
    /// The signers, where they were named, and their file's name.
    named: Option<(Vec<Person>, String)>,
    opened: Arc<Mutex<HashMap<PathBuf, Arc<Mailbox>>>>,
}

/// A data folder may be called `.clarify` too, and has none of these.
fn is_shared(top: &Path) -> bool {
    let is_there = |name: &str| top.join(name).symlink_metadata().is_ok();
    is_there(FOLDER) && [PROJECT, PEOPLE, SENT].into_iter().any(is_there)
}

/// `name` is from the top, with `/`.
pub(crate) fn path_of(top: &Path, name: &str) -> PathBuf {
    top.join(name).components().collect()
}

/// The receipt's own name, where this name from the top is one's.
pub(crate) fn receipt_at(name: &str) -> Option<&str> {
    let own = name.strip_prefix(SENT)?.strip_prefix('/')?;
    (Receipt::is_name(own) && !own.contains('/')).then_some(own)
}

/// The path of something in the folder, unless a link leads there.
pub(crate) fn unlinked(top: &Path, name: &str) -> Result<PathBuf> {
    let path = path_of(top, name);
    if real_path(&path) != path {
        return Err(
            Error::OutOfScope("this is a link, and none is followed there".into()).in_file(name)
        );
    }
    Ok(path)
}

impl Mailboxes {
    pub fn within(data_dir: &Path) -> Self {
        Self { data_dir: data_dir.into(), is_gate: false, named: None, opened: Arc::default() }
    }

    pub fn for_gate(&self, named: Option<(Vec<Person>, String)>) -> Self {
        Self { is_gate: true, named, ..Self::within(&self.data_dir) }
    }

    pub fn key_path(&self) -> PathBuf {
        self.data_dir.join("key")
    }

    /// The top of the repository, or with no git, the nearest folder that is shared.
    pub fn top_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        match Repository::around(path) {
            Some(repository) => Some(repository.top).filter(|top| {
                self.is_gate
                    || is_shared(top)
                    || (repository.may_be_sparse() && self.at(top).is_left_out())
            }),
            None => path
                .ancestors()
                .find(|top| is_shared(top) || (self.is_gate && top.parent().is_none())),
        }
    }

    pub fn at(&self, top: &Path) -> Arc<Mailbox> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mailbox) = opened.get(top).filter(|mailbox| mailbox.is_current()) {
            return Arc::clone(mailbox);
        }
        let mailbox = Arc::new(Mailbox::open(top, self));
        opened.insert(top.into(), Arc::clone(&mailbox));
        mailbox
    }

    /// Has a copy of each receipt that was made in this checkout, and its index.
    fn own_folder(&self, top: &Path) -> PathBuf {
        self.data_dir.join("receipts").join(digest(top.as_os_str().as_encoded_bytes()))
    }

    /// Has a file for each repository in which an agent of this computer has asked.
    pub fn register(&self) -> PathBuf {
        self.data_dir.join("asking")
    }

    /// Lets the window find a repository's requests, opened or not. It only informs, so it cannot fail.
    pub fn note_asking(&self, top: &Path) {
        let path = self.register().join(digest(top.as_os_str().as_encoded_bytes()));
        let _ = create_private_dir(&self.register())
            .map(|()| files::replace(&path, None, text_of(top).as_bytes()));
    }

    pub fn asked_in(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.register()).into_iter().flatten().flatten();
        let tops =
            entries.filter_map(|entry| fs::read_to_string(entry.path()).ok()).map(PathBuf::from);
        tops.filter(|top| top.is_absolute() && is_shared(top)).collect()
    }
}
