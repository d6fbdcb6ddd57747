//! Windows.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};
use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};
use windows::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, HANDLE, HANDLE_FLAG_INHERIT, HANDLE_FLAGS,
    SetHandleInformation,
};
use windows::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_OFFLINE, FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS, FILE_ATTRIBUTE_RECALL_ON_OPEN,
    FILE_FLAG_BACKUP_SEMANTICS,
};
use windows::Win32::System::Threading::{
    CREATE_BREAKAWAY_FROM_JOB, CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, DETACHED_PROCESS,
};

pub(crate) const DISPLAY_VARIABLES: &[&str] = &[];

/// The installer puts the programs in `Clarify`, which Windows takes for `clarify`.
pub(crate) fn data_dir_in(shared: &Path) -> PathBuf {
    let first = shared.join("clarify");
    let is_used = ["journals", "settings.json"].iter().any(|name| first.join(name).exists());
    if is_used { first } else { shared.join("clarify-data") }
}

/// Never with `\\?\`, or a long path would not start with its own folder. The standard library adds
/// that again where it is needed.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let plain = match real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => format!(r"\\{share}"),
        Some(rest) if rest.get(1..2) == Some(":") => rest.into(),
        _ => return Ok(real),
    };
    Ok(plain.into())
}

/// Asking would keep a writer out for an instant, and so fail an agent's own save.
pub(crate) fn is_being_written(_: &Path) -> bool {
    false
}

/// Whether a writer keeps readers out for now.
pub(crate) fn is_shut_by_writer(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION.0 as i32)
}

pub(crate) fn can_start_git() -> bool {
    true
}

/// Whether a rename failed for a program that has the file open, as a virus scanner does for a moment.
pub(crate) fn is_in_use(error: &io::Error) -> bool {
    [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION]
        .iter()
        .any(|code| error.raw_os_error() == Some(code.0 as i32))
}

/// Whether reading it would download it.
pub(crate) fn is_placeholder(path: &Path) -> bool {
    let remote = FILE_ATTRIBUTE_OFFLINE
        | FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS
        | FILE_ATTRIBUTE_RECALL_ON_OPEN;
    fs::symlink_metadata(path).is_ok_and(|file| file.file_attributes() & remote.0 != 0)
}

/// A lock on the file itself would keep out those who only read it.
pub(crate) fn lock_path(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

/// A folder cannot be locked, so a file in the person's temporary folder stands for it.
pub(crate) fn open_folder_lock(folder: &Path) -> io::Result<File> {
    let name =
        format!("clarify-{}.lock", clarify_core::digest(folder.as_os_str().as_encoded_bytes()));
    File::options().read(true).append(true).create(true).open(std::env::temp_dir().join(name))
}

pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    File::options().write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS.0).open(folder)?.sync_all()
}

/// NTFS counts how often a number was used, and that is part of it.
pub(crate) fn identity(folder: &Path) -> io::Result<String> {
    let file = winapi_util::file::information(winapi_util::Handle::from_path_any(folder)?)?;
    Ok(format!("{} {}", file.volume_serial_number(), file.file_index()))
}

/// The data folder lies in the person's profile, which is private.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Only double quotes group words, so `C:\Users\O'Brien` is one.
pub(crate) fn split_command(command: &str) -> Option<Vec<String>> {
    Some(winsplit::split(command))
}

/// Every program has the same `PATH`.
pub(crate) fn shells_path() -> Option<OsString> {
    None
}

/// Starts a program that outlives this one, and the terminal or the agent that started it.
#[expect(unsafe_code, reason = "the standard library passes every inheritable handle on")]
pub(crate) fn detach(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // It would keep the agent's pipes open, and the agent would wait for it to end.
    for handle in
        [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()]
    {
        // SAFETY: this only clears a flag, and fails for a handle that is not there.
        let _ =
            unsafe { SetHandleInformation(HANDLE(handle), HANDLE_FLAG_INHERIT.0, HANDLE_FLAGS(0)) };
    }
    let flags = DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP;
    command.creation_flags((flags | CREATE_BREAKAWAY_FROM_JOB).0);
    let mut command = CommandWrap::from(command);
    // Not every job lets a process go.
    command.spawn().or_else(|_| {
        command.command_mut().creation_flags(flags.0);
        command.spawn()
    })
}

/// So that all which the program starts ends with it, and with a Clarify that is killed.
pub(crate) fn contain(command: &mut process_wrap::tokio::CommandWrap) {
    command.wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(KillOnDrop).wrap(JobObject);
}

/// With no console that anyone sees.
pub(crate) fn start_unseen(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    command.creation_flags(CREATE_NO_WINDOW.0);
    CommandWrap::from(command).spawn()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_keeps_out_of_the_installers_folder_unless_it_is_there_already() {
        let shared = tempfile::tempdir().unwrap();
        fs::create_dir(shared.path().join("Clarify")).unwrap();
        assert!(data_dir_in(shared.path()).ends_with("clarify-data"));
        fs::create_dir(shared.path().join("Clarify/journals")).unwrap();
        assert!(data_dir_in(shared.path()).ends_with("clarify"));
    }
}
