//! Replaces a file in one step, and only if it still holds what was read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clarify_core::{Error, Result, digest};

use super::writers::is_being_written;
use super::{PATIENCE, io_error, lock_within, read};
use crate::documents::{Replaced, if_present};

/// `path` has its links followed already. `expected` is null for a file that must not exist.
pub(crate) fn replace(path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> Result<Replaced> {
    if expected == Some(bytes) {
        return Ok(Replaced::Done);
    }
    let metadata = fs::metadata(path).ok();
    // A rename needs only the folder's permission, so the file's is checked here.
    let is_denied = || {
        File::options()
            .append(true)
            .open(path)
            .is_err_and(|e| e.kind() == io::ErrorKind::PermissionDenied && cfg!(unix))
    };
    if metadata.as_ref().is_some_and(|metadata| metadata.permissions().readonly() || is_denied()) {
        return Err(Error::ReadOnly("the file is read-only".into()));
    }

    // The folder's lock also orders programs that keep their journals in different places.
    let folder = path.parent().and_then(|folder| File::open(folder).ok());
    if folder.iter().any(|folder| {
        lock_within(folder, PATIENCE).is_err_and(|error| error.kind() == io::ErrorKind::TimedOut)
    }) {
        return Err(Error::Busy(
            "another Clarify is stuck saving in this folder; end it, and try again".into(),
        ));
    }
    // One name a file, so that the next save clears away what a killed one left.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let temporary = path.with_file_name(format!(".clarify-{}.tmp", digest(name)));
    let _ = fs::remove_file(&temporary);

    let result = write_synced(&temporary, bytes, metadata.as_ref())
        .map_err(|error| io_error(&error))
        .and_then(|()| {
            if is_being_written(path) || if_present(read(path))?.as_deref() != expected {
                return Ok(Replaced::Outdated);
            }
            rename(&temporary, path).map(|()| Replaced::Done).map_err(|error| io_error(&error))
        });
    match result {
        Ok(Replaced::Done) => drop(folder.map(|folder| folder.sync_all())),
        _ => drop(fs::remove_file(&temporary)),
    }
    result
}

fn write_synced(path: &Path, bytes: &[u8], like: Option<&fs::Metadata>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    if let Some(metadata) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; others keep at least its group.
            let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()))
                .or_else(|_| fchown(&file, None, Some(metadata.gid())));
        }
        file.set_permissions(metadata.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// On Windows a virus scanner or an indexer may hold the file for a moment.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for _ in (0..20).take_while(|_| cfg!(windows)) {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    fs::rename(from, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_a_file_that_changed_since_it_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("questions.md");
        fs::write(&path, "the agent's rewrite").unwrap();

        assert_eq!(replace(&path, Some(b"what we read"), b"ours").unwrap(), Replaced::Outdated);
        assert_eq!(replace(&path, None, b"ours").unwrap(), Replaced::Outdated);

        assert_eq!(fs::read_to_string(&path).unwrap(), "the agent's rewrite");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
