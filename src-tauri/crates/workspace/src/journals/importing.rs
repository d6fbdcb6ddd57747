//! Takes in the journals of version 1. The old file is kept beside the new one. Its name then holds
//! a journal of version 2, at which an old program stops.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clarify_core::digest;
use clarify_core::journal::{Entry, Ledger, Record, v1};

use super::file::{Access, Journal};
use super::lines::encoded;
use super::stamps::now;
use super::v1::OfJson;
use crate::documents::files::{PATIENCE, take_lock};
use crate::platform;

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
