//! Locks that are never waited for without end.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::platform::create_private_dir;

/// How long a process that is stuck with a lock can hold up another.
pub(crate) const PATIENCE: Duration = Duration::from_secs(4);

/// A file in the data folder that is only there to be locked.
pub(crate) fn open_lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), create_private_dir)?;
    File::options().read(true).append(true).create(true).open(path)
}

/// Such a file, locked until it is dropped.
pub(crate) fn take_lock(path: &Path, patience: Duration) -> io::Result<File> {
    let file = open_lock(path)?;
    lock_within(&file, patience).map(|()| file)
}

/// Fails with `TimedOut` where another process has kept the lock all that time.
pub(crate) fn lock_within(file: &File, patience: Duration) -> io::Result<()> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(1))
            }
            Err(TryLockError::WouldBlock) => return Err(io::ErrorKind::TimedOut.into()),
            result => return result.map_err(Into::into),
        }
    }
}
