//! Takes in the journals of version 1. The old file is kept beside the new one. Its name then holds
//! a journal of version 2, at which an old program stops.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clarify_core::journal::{Entry, Ledger, Record, v1};
use clarify_core::{digest, earlier_twin};

use super::file::{Access, Journal};
use super::lines::encoded;
use super::stamps::now;
use crate::documents::files::{PATIENCE, take_lock};
use crate::platform;

/// Version 1 gave a JSON file a journal apart from its Markdown twin's.
pub(super) fn name_of_json(document: &Path) -> Option<String> {
    earlier_twin(document).map(|_| digest(document.as_os_str().as_encoded_bytes()))
}

/// Null where it is of another version.
pub(super) fn read(mut file: &File) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    file.take(16).read_to_end(&mut bytes)?;
    v1::is_one(&bytes).then(|| file.read_to_end(&mut bytes).map(|_| bytes)).transpose()
}

/// The JSON file's own. It is read first, so that one who takes no lock meets it here or in the new journal.
pub(super) struct OfJson {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl OfJson {
    pub fn beside(journal: &Path, document: &Path) -> io::Result<Option<Self>> {
        let Some(name) = name_of_json(document) else { return Ok(None) };
        let path = journal.with_file_name(name + ".jsonl");
        match File::open(&path) {
            Err(error) if super::file::is_absent(&error) => Ok(None),
            file => Ok(read(&file?)?.map(|bytes| Self { path, bytes })),
        }
    }
}

fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes).and_then(|()| platform::sync(&file))
}

fn keep(journal: &Path, bytes: &[u8]) -> io::Result<()> {
    write_synced(&journal.with_extension(digest(bytes) + ".v1"), bytes)
}

fn lines_of(entries: &[Entry]) -> io::Result<Vec<u8>> {
    encoded(entries.iter().map(|entry| (&*entry.time, &entry.record)))
}

impl Journal {
    /// `bytes` are this journal's own.
    pub(super) fn import_own(&mut self, bytes: &[u8], ledger: &mut Ledger) -> io::Result<()> {
        self.import(bytes, ledger, |journal, entries| {
            keep(&journal.path, bytes)?;
            let new = [journal.first_lines()?, lines_of(entries)?].concat();
            journal.replace(|_, file| file.write_all(&new))
        })
    }

    /// It can be done again after a kill at any point, since the new journal says what is in it.
    pub(super) fn import_json(&mut self, old: &OfJson, ledger: &mut Ledger) -> io::Result<()> {
        self.import(&old.bytes, ledger, |journal, entries| {
            let _lock = take_lock(&platform::lock_path(&old.path), PATIENCE)?;
            if fs::read(&old.path)? != old.bytes {
                return if entries.is_empty() {
                    Ok(())
                } else {
                    Err(io::Error::other("an older Clarify is writing it"))
                };
            }
            keep(&old.path, &old.bytes)?;
            let new = [journal.whole()?, lines_of(entries)?].concat();
            journal.replace(|_, file| file.write_all(&new))?;
            let (temporary, imported) =
                (old.path.with_extension("tmp"), Record::Imported { digest: digest(&old.bytes) });
            write_synced(&temporary, &encoded([(&*now(), &imported)])?)?;
            fs::rename(temporary, &old.path)
        })
    }

    /// What cannot be stored is imported again at each reading.
    fn import(
        &mut self,
        bytes: &[u8],
        ledger: &mut Ledger,
        store: impl FnOnce(&mut Self, &[Entry]) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = self.document.to_str().filter(|path| !path.is_empty());
        let entries = v1::import(bytes, path, ledger)
            .map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))?;
        self.begin();
        match (self.access != Access::Read).then(|| store(self, &entries)) {
            Some(Ok(())) => {}
            Some(Err(error)) if self.access == Access::Write => return Err(error),
            _ => {
                self.access = Access::Read;
                self.unstored.extend(entries);
            }
        }
        Ok(())
    }
}
