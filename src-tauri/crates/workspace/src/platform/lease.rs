//! Whether another program is in the middle of a file, on Linux.

use std::path::Path;

/// Whether any process has the file open for writing: Linux grants a read lease only if none has.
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
