//! One journal: JSON Lines that are only appended, or replaced whole. Its lock is the document's.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_core::journal::{Entry, Ledger, Place, Record, Sighting, Subject};
use clarify_core::{Error, Result};

use super::lines::{Line, TORN, encoded, lines};
use super::stamps::{now, random_id};
use super::{cache, v1};
use crate::documents::files::{PATIENCE, create_private_dir, io_error, is_absent, lock_within};
use crate::documents::text_of;
use crate::platform;

/// Outdated drafts are left in a journal up to this size, or an eighth of it.
const OUTDATED_BYTES: u64 = 32 << 10;

/// How often the wait for a lock starts over while the journal grows, which makes a minute in all.
const FURTHER_WAITS: u32 = 14;

/// What becomes of new records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Access {
    /// They are not written, so no lock is needed.
    #[default]
    Read,
    /// As `Observe`, or as `Read` where the lock is not to be had at once.
    Watch,
    /// They are written if that can be done, and not synced: they only tell what a file held.
    /// No journal is made until there is one to write.
    Observe,
    Write,
}

/// The default one holds nothing, and writes nothing.
#[derive(Default)]
pub(crate) struct Journal {
    pub(super) path: PathBuf,
    pub(super) document: PathBuf,
    /// Null where there is no journal yet.
    file: Option<File>,
    /// Null where it is only read.
    lock: Option<File>,
    pub(super) access: Access,
    /// They follow those in the file, and could not be added to it.
    pub(super) unstored: Vec<Entry>,
    /// Its name in the folder may not be on the disk yet.
    is_new: bool,
}

fn appendable() -> fs::OpenOptions {
    let mut options = File::options();
    options.read(true).append(true);
    options
}

fn create(path: &Path) -> io::Result<File> {
    let create = || appendable().create(true).open(path);
    create().or_else(|_| path.parent().map_or(Ok(()), create_private_dir).and_then(|()| create()))
}

fn lines_for(records: &[Record]) -> io::Result<Vec<u8>> {
    let time = now();
    encoded(records.iter().map(|record| (&*time, record)))
}

fn from(mut file: &File, offset: u64) -> io::Result<BufReader<&File>> {
    file.seek(SeekFrom::Start(offset)).map(|_| BufReader::new(file))
}

impl Journal {
    /// Locks and reads the journal.
    pub(super) fn open(path: PathBuf, document: &Path, access: Access) -> Result<(Self, Ledger)> {
        let mut journal =
            Self { path, document: document.into(), access, is_new: true, ..Self::default() };
        let mut read = || {
            let of_json = v1::OfJson::beside(&journal.path, document)?;
            let mut ledger = match journal.lock().and_then(|file| journal.load(file)) {
                Err(error) if access != Access::Write && is_absent(&error) => Ledger::default(),
                ledger => ledger?,
            };
            of_json.iter().try_for_each(|old| journal.import_json(old, &mut ledger))?;
            Ok(ledger)
        };
        match read() {
            Ok(ledger) => Ok((journal, ledger)),
            Err(error) => Err(journal.error(&error)),
        }
    }

    /// Where its document was, going by the lines that can be read.
    pub(super) fn identify(path: &Path) -> Option<Ledger> {
        if let Ok((_, ledger)) = Self::open(path.into(), Path::new(""), Access::Read) {
            return Some(ledger);
        }
        let (mut ledger, bytes) = (Ledger::default(), fs::read(path).ok()?);
        if clarify_core::journal::v1::import(&bytes, None, &mut ledger).is_err()
            && ledger.place().is_none()
        {
            let entries = lines(&bytes[..], 0).flatten().filter_map(|line| line.entry);
            entries.for_each(|entry| ledger.apply(entry.record, &entry.time));
        }
        Some(ledger)
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    /// Takes the lock that the access needs, and opens the journal.
    fn lock(&mut self) -> io::Result<File> {
        let existing = |path: &Path| appendable().open(path).or_else(|_| File::open(path));
        let (lock_path, mut waits) = (platform::lock_path(&self.path), 0..FURTHER_WAITS);
        let length = || fs::metadata(&self.path).map(|metadata| metadata.len());
        loop {
            let before = length().ok();
            let (lock, patience) = match self.access {
                Access::Read => return File::open(&self.path),
                Access::Write => (create(&lock_path)?, PATIENCE),
                access => {
                    let lock = length()
                        .and_then(|_| existing(&lock_path).or_else(|_| create(&lock_path)))?;
                    (
                        lock,
                        if access == Access::Watch { Duration::from_millis(50) } else { PATIENCE },
                    )
                }
            };
            match lock_within(&lock, patience).map_err(|error| (error.kind(), error)) {
                Err((io::ErrorKind::TimedOut, _)) if self.access == Access::Watch => {
                    self.access = Access::Read
                }
                // Others are taking their turns, so none is stuck.
                Err((io::ErrorKind::TimedOut, _))
                    if length().ok() != before && waits.next().is_some() => {}
                Err((_, error)) => return Err(error),
                // Whoever had the lock may have replaced the file.
                Ok(())
                    if same_file::Handle::from_file(lock.try_clone()?)?
                        != same_file::Handle::from_path(&lock_path)? => {}
                Ok(()) => {
                    self.lock = Some(lock);
                    return if self.access == Access::Write {
                        create(&self.path)
                    } else {
                        existing(&self.path)
                    };
                }
            }
        }
    }

    fn load(&mut self, mut file: File) -> io::Result<Ledger> {
        if let Some(bytes) = v1::read(&file)? {
            let mut ledger = Ledger::default();
            self.file = Some(file);
            self.import_own(&bytes, &mut ledger)?;
            self.file.take_if(|_| self.access == Access::Read);
            return Ok(ledger);
        }
        let (mut reading, worth_renewing_after) = cache::load(&self.path, &mut file);
        let (start, mut last_draft, mut is_whole) = (reading.offset, None::<(Subject, u64)>, true);
        for line in lines(from(&file, start)?, reading.lines) {
            let line = line?;
            let (draft, length) = (line.draft_of(), line.bytes.len() as u64);
            let outdated = last_draft.filter(|(last, _)| draft.as_ref() == Some(last));
            reading.outdated += outdated.map_or(0, |(_, length)| length);
            (reading.offset, reading.lines) = (reading.offset + length, reading.lines + 1);
            (last_draft, is_whole) =
                (draft.map(|draft| (draft, length)), line.bytes.ends_with(b"\n"));
            line.entry
                .into_iter()
                .for_each(|entry| reading.ledger.apply(entry.record, &entry.time));
        }
        (self.file, self.is_new) = (Some(file), !reading.ledger.has_saved());
        if self.access == Access::Read {
            return Ok(reading.ledger);
        }
        let is_compacted =
            reading.outdated > OUTDATED_BYTES.max(reading.offset / 8) && self.compact().is_ok();
        let is_due = !is_compacted && is_whole && reading.offset - start > worth_renewing_after;
        if let Some(file) = self.file.as_mut().filter(|_| is_due) {
            cache::store(&self.path, file, &reading);
        }
        Ok(reading.ledger)
    }

    fn compact(&mut self) -> io::Result<()> {
        self.replace(|old, new| {
            let mut lines = lines(from(old, 0)?, 0).peekable();
            while let Some(line) = lines.next().transpose()? {
                let is_outdated = |next: &io::Result<Line>| {
                    line.draft_of().is_some()
                        && next.as_ref().is_ok_and(|next| next.draft_of() == line.draft_of())
                };
                if !lines.peek().is_some_and(is_outdated) {
                    new.write_all(&line.bytes)?;
                }
            }
            Ok(())
        })
    }

    /// In one step, so that a kill at any point leaves the old journal or the new one.
    pub(super) fn replace(
        &mut self,
        write: impl FnOnce(&File, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let (old, temporary) =
            (self.file.as_ref().ok_or(io::ErrorKind::NotFound)?, self.path.with_extension("tmp"));
        let _ = fs::remove_file(&temporary);
        let new = create(&temporary)?;
        let mut writer = BufWriter::new(&new);
        write(old, &mut writer)
            .and_then(|()| writer.flush())
            .and_then(|()| platform::sync(&new))?;
        drop(writer);
        // Where the journal is its own lock, the new one is locked before it has the name.
        if platform::lock_path(&self.path) == self.path {
            new.lock()?;
        }
        let _ = fs::remove_file(self.path.with_extension("cache"));
        // Not every file system replaces a file that is open.
        self.file = None;
        if let Err(error) = fs::rename(&temporary, &self.path) {
            self.file = Some(create(&self.path)?);
            return Err(error);
        }
        self.file = Some(new);
        self.sync_folder();
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.file.iter().all(|file| file.metadata().is_ok_and(|file| file.len() == 0))
    }

    /// All of it, ready for more lines.
    pub(super) fn whole(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        from(self.file.as_ref().ok_or(io::ErrorKind::NotFound)?, 0)?.read_to_end(&mut bytes)?;
        match bytes.last() {
            None => self.first_lines(),
            Some(b'\n') => Ok(bytes),
            Some(_) => Ok([&bytes, TORN].concat()),
        }
    }

    /// Makes this the continuation of `other`, and ends both with the document's new place.
    pub(super) fn continue_from(&mut self, other: &mut Self, place: Place) -> Result<()> {
        let carry = || {
            let (theirs, last) =
                (other.whole()?, lines_for(&[Record::Saw(Sighting::Place(place))])?);
            // Where a document has come back, its own records are the start of those that it brings.
            let own =
                Some(self.whole()?).filter(|own| !self.is_empty() && !theirs.starts_with(own));
            let closed = lines_for(&[Record::Closed { is_forgotten: false }])?;
            let earlier = own.map(|own| [own, closed].concat()).unwrap_or_default();
            self.replace(|_, new| new.write_all(&[&earlier[..], &theirs, &last].concat()))?;
            other.write(&last, true)
        };
        carry().map_err(|error| self.error(&error))
    }

    /// Hands over every entry, oldest first, one at a time.
    pub fn with_entries<T>(
        &self,
        take: impl FnOnce(&mut dyn Iterator<Item = Entry>) -> T,
    ) -> Result<T> {
        let reader = self
            .file
            .as_ref()
            .map(|file| from(file, 0))
            .transpose()
            .map_err(|error| self.error(&error))?;
        let mut failure = Ok(());
        let read = reader
            .into_iter()
            .flat_map(|reader| lines(reader, 0))
            .map_while(|line| line.map_err(|error| failure = Err(self.error(&error))).ok());
        let result =
            take(&mut read.filter_map(|line| line.entry).chain(self.unstored.iter().cloned()));
        failure.map(|()| result)
    }

    /// Adds the records and waits until the disk has them.
    pub fn record(&mut self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        self.append(&Vec::from_iter(records), true)
    }

    /// Adds a record that outlives the program, though perhaps not a power cut.
    pub fn append_unsynced(&mut self, record: Record) -> Result<()> {
        self.append(&[record], false)
    }

    fn append(&mut self, records: &[Record], must_sync: bool) -> Result<()> {
        if records.is_empty() || self.access == Access::Read {
            return Ok(());
        }
        tracing::debug!(journal = %self.path.display(), records = records.len(), ?self.access, "append");
        self.begin();
        let is_required = self.access == Access::Write;
        let written =
            lines_for(records).and_then(|bytes| self.write(&bytes, must_sync && is_required));
        written.or_else(|error| if is_required { Err(self.error(&error)) } else { Ok(()) })
    }

    /// Where another program has begun the journal meanwhile, what was seen here may be out of date.
    pub(super) fn begin(&mut self) {
        if self.file.is_some() || self.access == Access::Read {
            return;
        }
        self.lock =
            create(&platform::lock_path(&self.path)).ok().filter(|lock| lock.try_lock().is_ok());
        let is_empty = |file: &File| file.metadata().is_ok_and(|file| file.len() == 0);
        self.file = self.lock.as_ref().and_then(|_| create(&self.path).ok()).filter(is_empty);
        if self.file.is_none() {
            self.access = Access::Read;
        }
    }

    pub(super) fn first_lines(&self) -> io::Result<Vec<u8>> {
        let place = Place { path: text_of(&self.document), ..Place::default() };
        lines_for(&[Record::Started { document: random_id() }, Record::Saw(Sighting::Place(place))])
    }

    fn write(&self, lines: &[u8], must_sync: bool) -> io::Result<()> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let first = if file.metadata()?.len() == 0 {
            self.first_lines()?
        } else {
            let mut last = [0];
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            if last == [b'\n'] { Vec::new() } else { TORN.into() }
        };
        file.write_all(&[&first, lines].concat())?;
        if must_sync {
            platform::sync(file)?;
        }
        if must_sync && self.is_new {
            self.sync_folder();
        }
        Ok(())
    }

    fn sync_folder(&self) {
        let _ = self.path.parent().map(platform::sync_folder);
    }

    fn error(&self, error: &io::Error) -> Error {
        let (path, verb) =
            (self.path.display(), if self.access == Access::Write { "written" } else { "read" });
        match error.kind() {
            io::ErrorKind::TimedOut => Error::Busy(format!(
                "another Clarify has kept the journal {path} locked for {} s; end it if it is stuck",
                PATIENCE.as_secs()
            )),
            io::ErrorKind::InvalidData => {
                Error::Journal(format!("the journal {path} cannot be used: {error}"))
            }
            _ => {
                Error::Journal(format!("the journal {path} cannot be {verb}: {}", io_error(error)))
            }
        }
    }
}
