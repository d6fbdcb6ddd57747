//! Reading and replacing files that other programs write too.

mod replace;
mod writers;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clarify_core::{Error, Result, Syntax, limits};
pub(crate) use replace::{Replaced, replace};
pub(crate) use writers::{is_being_written, read_settled};

/// What tells, without reading a file, that it may have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub modified: SystemTime,
    length: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }
}

/// The error without the file's name, which callers add in the form that their user knows.
pub(crate) fn io_error(error: &io::Error) -> Error {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default().to_lowercase();
    match error.kind() {
        io::ErrorKind::NotFound => Error::NotFound("there is no such file or folder".into()),
        io::ErrorKind::ReadOnlyFilesystem => Error::ReadOnly(cause),
        _ => Error::Io(cause),
    }
}

/// A file's bytes, within the size limit. A pipe or a device is refused rather than waited for.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| io_error(&error))?;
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

/// Turns "there is no such file" into a value.
pub(crate) fn if_present<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::NotFound(_)) => Ok(None),
        result => result.map(Some),
    }
}

pub(crate) fn syntax_of(path: &Path) -> Option<Syntax> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    match extension.as_str() {
        "json" => Some(Syntax::Json),
        "md" | "markdown" => Some(Syntax::Markdown),
        _ => None,
    }
}

/// The path with every link followed, as far as it exists, and a dangling link followed too.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: u8) -> PathBuf {
        dunce::canonicalize(path).unwrap_or_else(|_| {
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

pub(crate) fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub(crate) fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| io_error(&error))
}
