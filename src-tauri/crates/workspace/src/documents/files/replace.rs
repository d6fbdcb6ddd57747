//! Replaces a file in one step, and only if it still holds what was read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use clarify_core::{Error, Result, digest};

use super::{PATIENCE, io_error, lock_within, read};
use crate::documents::{Replaced, if_present};
use crate::platform;

/// How long a program that only has the file open is waited for.
const IN_USE: Duration = Duration::from_secs(2);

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
            .is_err_and(|e| e.kind() == io::ErrorKind::PermissionDenied && !platform::is_in_use(&e))
    };
    if metadata.as_ref().is_some_and(|metadata| metadata.permissions().readonly() || is_denied()) {
        return Err(Error::ReadOnly("the file is read-only".into()));
    }

    // The folder's lock also orders programs that keep their journals in different places.
    let lock = path.parent().and_then(|folder| platform::open_folder_lock(folder).ok());
    if lock.iter().any(|lock| {
        lock_within(lock, PATIENCE).is_err_and(|error| error.kind() == io::ErrorKind::TimedOut)
    }) {
        return Err(Error::Busy(
            "another Clarify is stuck saving in this folder; end it, and try again".into(),
        ));
    }
    // One name a file, so that the next save clears away what a killed one left.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let temporary = path.with_file_name(format!(".clarify-{}.tmp", digest(name)));
    let _ = fs::remove_file(&temporary);

    let result = match write_synced(&temporary, bytes, metadata.is_some().then_some(path)) {
        Ok(()) => swap(&temporary, path, expected),
        // The file went away meanwhile.
        Err(error) if error.kind() == io::ErrorKind::NotFound && metadata.is_some() => {
            Ok(Replaced::Outdated)
        }
        Err(error) => Err(io_error(&error)),
    };
    match result {
        Ok(Replaced::Done) => drop(path.parent().map(platform::sync_folder)),
        _ => drop(fs::remove_file(&temporary)),
    }
    result
}

fn write_synced(path: &Path, bytes: &[u8], like: Option<&Path>) -> io::Result<()> {
    let mut file = match like {
        Some(original) => platform::create_like(path, original)?,
        None => File::create_new(path)?,
    };
    file.write_all(bytes)?;
    platform::sync(&file)
}

/// Each try compares anew, since whoever had the file open may have written it.
fn swap(temporary: &Path, path: &Path, expected: Option<&[u8]>) -> Result<Replaced> {
    let start = Instant::now();
    loop {
        if platform::is_being_written(path) || if_present(read(path))?.as_deref() != expected {
            return Ok(Replaced::Outdated);
        }
        match fs::rename(temporary, path) {
            Err(error) if platform::is_in_use(&error) && start.elapsed() < IN_USE => {
                std::thread::sleep(Duration::from_millis(25))
            }
            Err(error) if platform::is_in_use(&error) => {
                return Err(Error::Busy(
                    "another program keeps this file open, or it may not be changed".into(),
                ));
            }
            renamed => return renamed.map(|()| Replaced::Done).map_err(|error| io_error(&error)),
        }
    }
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
