//! Linux and macOS.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessSession};
use rustix::io::Errno;

#[cfg(target_os = "linux")]
pub(crate) use super::lease::is_being_written;

/// What a window needs of its environment.
pub(crate) const DISPLAY_VARIABLES: &[&str] = if cfg!(target_os = "linux") {
    &["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"]
} else {
    &[]
};

pub(crate) fn data_dir_in(shared: &Path) -> PathBuf {
    shared.join("clarify")
}

pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}

pub(crate) fn is_shut_by_writer(_: &io::Error) -> bool {
    false
}

/// On a Mac with no developer tools, the system's `git` only opens a dialog that offers them.
pub(crate) fn can_start_git() -> bool {
    static CAN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        let has_tools = || {
            Command::new("/usr/bin/xcode-select")
                .arg("-p")
                .output()
                .is_ok_and(|said| said.status.success())
        };
        which::which("git").is_ok_and(|git| git != Path::new("/usr/bin/git") || has_tools())
    });
    !cfg!(target_os = "macos") || *CAN
}

/// Only the time of rest tells.
#[cfg(not(target_os = "linux"))]
pub(crate) fn is_being_written(_: &Path) -> bool {
    false
}

/// A file that is open elsewhere hinders nothing here.
pub(crate) fn is_in_use(_: &io::Error) -> bool {
    false
}

/// Whether reading it would download it.
pub(crate) fn is_placeholder(path: &Path) -> bool {
    #[cfg(target_os = "macos")]
    let flags = |file: fs::Metadata| std::os::macos::fs::MetadataExt::st_flags(&file);
    #[cfg(not(target_os = "macos"))]
    let flags = |_| 0;
    const DATALESS: u32 = 0x4000_0000;
    cfg!(target_os = "macos")
        && fs::metadata(path).map(flags).is_ok_and(|flags| flags & DATALESS != 0)
}

/// Locks are advisory, so a file or a folder is its own.
pub(crate) fn lock_path(path: &Path) -> PathBuf {
    path.into()
}

pub(crate) fn open_folder_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// On macOS the standard library asks the drive itself to flush, which a network share refuses.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_all(), || {
        unless_unsupported(rustix::fs::fsync(file).map_err(Into::into), || Ok(()))
    })
}

pub(super) fn unless_unsupported(
    result: io::Result<()>,
    instead: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
    match result.as_ref().err().and_then(Errno::from_io_error) {
        Some(number) if refusals.contains(&number) => instead(),
        _ => result,
    }
}

pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    sync(&File::open(folder)?)
}

/// With its time of birth, since a deleted folder's number is soon used again.
pub(crate) fn identity(folder: &Path) -> io::Result<String> {
    let metadata = fs::metadata(folder)?;
    Ok(format!("{} {:?}", metadata.ino(), metadata.created()?))
}

/// Makes a folder that only its owner can read: answers can be confidential.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().mode(0o700).recursive(true).create(path)
}

/// Null where a quote is not closed.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// An app that is started from the desktop lacks what the person's shell adds to `PATH`.
pub(crate) fn shells_path() -> Option<OsString> {
    let mut shell = Command::new(std::env::var_os("SHELL")?);
    shell
        .args(["-i", "-l", "-c", "/usr/bin/env"])
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .stdout(Stdio::piped());
    let mut child = detach(shell).ok()?;
    let (output, (tell, told)) = (child.stdout().take()?, std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut lines = io::BufRead::split(io::BufReader::new(output), b'\n').map_while(Result::ok);
        tell.send(lines.find_map(|line| Some(line.strip_prefix(b"PATH=")?.to_vec())))
    });
    let path = told.recv_timeout(Duration::from_secs(5));
    // Only the shell itself: its start-up files may have begun something that is meant to stay.
    let _ = child.inner_mut().kill();
    path.ok()?.map(std::os::unix::ffi::OsStringExt::from_vec)
}

/// Starts a program that outlives this one, and the terminal or the agent that started it.
pub(crate) fn detach(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(ProcessSession).spawn()
}

/// So that all which the program starts can be ended with it.
pub(crate) fn contain(command: &mut process_wrap::tokio::CommandWrap) {
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
}

/// With no terminal, and so that all which it starts can be ended with it.
pub(crate) fn start_unseen(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    detach(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_saved_all_the_same_and_a_full_disk_is_not() {
        let (_reader, writer) = io::pipe().unwrap();
        let unsyncable = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(unsyncable.sync_all().is_err() && sync(&unsyncable).is_ok());
        assert!(unless_unsupported(Err(Errno::NOSPC.into()), || Ok(())).is_err());
    }
}
