//! Documents as files, which other programs write too.

mod copy;
mod lock;
mod replace;
mod repository;
#[cfg_attr(not(feature = "files"), path = "no_watches.rs")]
mod watches;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use clarify_core::journal::{Branches, Version};
use clarify_core::{Error, Result, limits};
pub(crate) use copy::BranchCopy;
pub(crate) use lock::{PATIENCE, lock_within, open_lock, take_lock};
pub(crate) use replace::replace;
pub(crate) use repository::Repository;

use super::{Change, Documents, Replaced, Stamp, Watch};
use crate::platform;
pub(crate) use crate::platform::create_private_dir;

/// iCloud replaces `name` with `.name.icloud` to save space.
const OFFLINE: &str = ".icloud";

#[derive(Debug)]
pub(crate) struct Files {
    pub watch_limit: usize,
}

impl Documents for Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        read(path)
    }

    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> Result<Replaced> {
        expected.map_or_else(|| create_parent(path), |_| Ok(()))?;
        replace(path, expected, bytes)
    }

    /// A link to a folder counts as a file, so that it is not followed.
    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, bool)>> {
        let entries = fs::read_dir(folder).map_err(|error| io_error(&error))?.flatten();
        let own_path = |entry: &fs::DirEntry| {
            let name = entry.file_name();
            let offline =
                name.to_str().and_then(|name| name.strip_prefix('.')?.strip_suffix(OFFLINE));
            offline.map_or_else(|| entry.path(), |name| folder.join(name))
        };
        Ok(entries
            .map(|entry| (own_path(&entry), entry.file_type().is_ok_and(|kind| kind.is_dir())))
            .collect())
    }

    fn stamp(&self, path: &Path) -> Result<Stamp> {
        stamp(path)
    }

    fn watch(&self, tell: Sender<Change>) -> Box<dyn Watch> {
        Box::new(watches::Watches::new(tell, self.watch_limit))
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }

    fn are_files(&self) -> bool {
        true
    }

    fn is_being_written(&self, path: &Path) -> bool {
        platform::is_being_written(path)
    }

    fn is_placeholder(&self, path: &Path) -> bool {
        platform::is_placeholder(path)
    }

    fn identity(&self, folder: &Path) -> Option<String> {
        platform::identity(folder).ok().map(|words| clarify_core::digest(words.as_bytes()))
    }

    fn checkout(&self, path: &Path) -> Option<String> {
        Repository::around(path)?.checkout()
    }

    fn repository(&self, path: &Path, known: &[String]) -> Vec<String> {
        let ids = Repository::around(path).map(|repository| repository.ids(known));
        ids.and_then(|ids| ids.inspect_err(|error| tracing::warn!(%error)).ok()).unwrap_or_default()
    }

    /// Where git fails, all that is missing is raised as lost.
    fn branches(
        &self,
        path: &Path,
        is_of_interest: &dyn Fn(&Version, &Version) -> bool,
    ) -> Option<Branches> {
        let branches = Repository::around(path)?.branches(path, is_of_interest);
        branches.inspect_err(|error| tracing::warn!(%error)).ok()
    }
}

pub(crate) fn stamp(path: &Path) -> Result<Stamp> {
    let stamp = fs::metadata(path).and_then(|file| {
        Ok(Stamp { modified: file.modified()?, length: file.len(), is_folder: file.is_dir() })
    });
    stamp.map_err(|error| io_error(&error))
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The error without the file's name, which callers add in the form that their user knows.
pub(crate) fn io_error(error: &io::Error) -> Error {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default().to_lowercase();
    match error.kind() {
        io::ErrorKind::NotFound => Error::NotFound("there is no such file or folder".into()),
        io::ErrorKind::ReadOnlyFilesystem => Error::ReadOnly(cause),
        _ if platform::is_shut_by_writer(error) => Error::Busy(cause),
        _ => Error::Io(cause),
    }
}

/// A file's bytes, within the size limit. A pipe or a device is refused rather than waited for.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.file_name().unwrap_or_default().display();
    let metadata = fs::metadata(path).map_err(|error| {
        let is_offline = path.with_file_name(format!(".{name}{OFFLINE}")).exists();
        if is_offline {
            Error::Unreadable("only iCloud's placeholder is here; download the file".into())
        } else {
            io_error(&error)
        }
    })?;
    if metadata.is_dir() {
        fs::read_dir(path).map_err(|error| io_error(&error))?;
    }
    if !metadata.is_file() {
        return Err(Error::Unreadable("this is not a regular file".into()));
    }
    limits::check_file_size(metadata.len())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let read = File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    limits::check_file_size(read.map_err(|error| io_error(&error))? as u64)?;
    Ok(bytes)
}

/// The path with every link followed, as far as it exists, and a dangling link followed too.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: u8) -> PathBuf {
        platform::canonical(path).unwrap_or_else(|_| {
            let Some(parent) = path.parent() else { return path.to_owned() };
            let mut real = follow(parent, links_left);
            match (fs::read_link(path), path.file_name()) {
                (Ok(target), _) if links_left > 0 => {
                    return follow(&real.join(target), links_left - 1);
                }
                (_, Some(name)) => real.push(name),
                (_, None) => drop(real.pop()),
            }
            real
        })
    }
    const LONGEST_PATH: usize = 4096;
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if path.as_os_str().len() > LONGEST_PATH { path } else { follow(&path, 4) }
}

pub(crate) fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| io_error(&error))
}

/// Writes a file that the person named, in one step.
pub fn write_new(path: &Path, bytes: &[u8], may_replace: bool) -> Result<()> {
    let write = || {
        let old = super::if_present(read(path))?.filter(|old| may_replace || old == bytes);
        match replace(&real_path(path), old.as_deref(), bytes)? {
            Replaced::Done => Ok(()),
            Replaced::Outdated => {
                Err(Error::Invalid("the file exists; use --force to replace it".into()))
            }
        }
    };
    write().map_err(|error| error.in_file(path.display()))
}
