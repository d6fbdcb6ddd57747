//! Waits for other programs to finish a file. Half a Markdown file parses well, and replacing a
//! file that is still being written would cut off its other half for good.

use std::path::Path;
use std::time::{Duration, Instant};

use clarify_core::{Error, Result, digest};

use super::{Stamp, if_present, read};

const PATIENCE: Duration = Duration::from_secs(5);

/// Reads once the file has rested for `settle_time`, or at once if `is_own` knows its digest.
pub(crate) fn read_settled(
    path: &Path,
    settle_time: Duration,
    is_own: impl Fn(&str) -> bool,
) -> Result<Option<Vec<u8>>> {
    let start = Instant::now();
    let mut unchanged = (Stamp::of(path), start);
    while start.elapsed() < PATIENCE {
        let stamp = Stamp::of(path);
        if stamp != unchanged.0 {
            unchanged = (stamp, Instant::now());
        }
        let bytes = if_present(read(path))?;
        // The file's own time may be another machine's, so the time spent watching counts too.
        let age = stamp.and_then(|stamp| stamp.modified.elapsed().ok()).unwrap_or_default();
        let has_rested = age.max(unchanged.1.elapsed()) >= settle_time;
        let is_whole = has_rested || bytes.as_ref().is_some_and(|bytes| is_own(&digest(bytes)));
        if is_whole && !is_being_written(path) && Stamp::of(path) == stamp {
            return Ok(bytes);
        }
        std::thread::sleep(Duration::from_millis(15));
    }
    Err(Error::Busy("another program is still writing this file; try again when it is done".into()))
}

/// Whether any process has the file open for writing: Linux grants a read lease only if none has.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no file leases")]
pub(crate) fn is_being_written(path: &Path) -> bool {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;

    const F_SETSIG: libc::c_int = 10;
    /// Network file systems refuse leases for reasons of their own.
    const REMOTE: [u64; 3] = [0x6969, 0xff53_4d42, 0xfe53_4d42];
    let Ok(file) = std::fs::File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
    else {
        return false;
    };
    let fd = file.as_raw_fd();
    // SAFETY: `fd` is open until `file` is dropped, which also ends the lease, and `statfs` is
    // plain data. A broken lease raises a signal: SIGURG is ignored, while the default one kills.
    unsafe {
        let mut system: libc::statfs = std::mem::zeroed();
        libc::fstatfs(fd, &raw mut system) == 0
            && !REMOTE.contains(&(system.f_type as u64))
            && libc::fcntl(fd, F_SETSIG, libc::SIGURG) == 0
            && libc::fcntl(fd, libc::F_SETLEASE, libc::F_RDLCK) != 0
            && std::io::Error::last_os_error().kind() == std::io::ErrorKind::WouldBlock
    }
}

/// Windows refuses to replace an open file. Elsewhere only the time of rest tells.
#[cfg(not(target_os = "linux"))]
pub(crate) fn is_being_written(_: &Path) -> bool {
    false
}
