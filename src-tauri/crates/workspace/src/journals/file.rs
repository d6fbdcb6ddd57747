//! One journal: JSON Lines that are only appended, or replaced whole. Its lock is the document's.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use clarify_core::journal::{Event, JournalState, Record, VERSION};
use clarify_core::{Error, Result};

use super::cache::{self, Cached};
use super::lines::{Line, lines};
use crate::documents::files::{PATIENCE, create_private_dir, io_error, lock_within};
use crate::documents::text_of;
use crate::platform;

/// Outdated drafts are left in a journal up to this size, or an eighth of it.
const OUTDATED_BYTES: u64 = 32 << 10;

/// How often the wait for a lock starts over while the journal grows.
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
    path: PathBuf,
    document: PathBuf,
    /// Null where there is no journal yet.
    file: Option<File>,
    /// Null where it is only read.
    lock: Option<File>,
    access: Access,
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

pub(crate) fn now() -> String {
    time_of(SystemTime::now())
}

pub(crate) fn time_of(time: SystemTime) -> String {
    format!("{:.3}", jiff::Timestamp::try_from(time).unwrap_or_default())
}

fn encoded(events: impl IntoIterator<Item = Event>) -> io::Result<Vec<u8>> {
    let (mut bytes, time) = (Vec::new(), now());
    for event in events {
        serde_json::to_writer(&mut bytes, &Record { v: VERSION, time: time.clone(), event })?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

fn from(mut file: &File, offset: u64) -> io::Result<BufReader<&File>> {
    file.seek(SeekFrom::Start(offset)).map(|_| BufReader::new(file))
}

impl Journal {
    /// Locks and reads the journal.
    pub(super) fn open(
        path: PathBuf,
        document: &Path,
        access: Access,
    ) -> Result<(Self, JournalState)> {
        let mut journal = Self {
            path,
            document: document.to_owned(),
            file: None,
            lock: None,
            access,
            is_new: true,
        };
        let is_absent = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        };
        match journal.lock().and_then(|file| journal.load(file)) {
            Err(error) if access != Access::Write && is_absent(&error) => {
                Ok((journal, JournalState::default()))
            }
            Err(error) => Err(journal.error(&error)),
            Ok(state) => Ok((journal, state)),
        }
    }

    /// The document that a journal is about, unless that has left.
    pub(super) fn identify(path: &Path) -> Option<(PathBuf, JournalState)> {
        let first = lines(BufReader::new(File::open(path).ok()?)).next()?.ok()?.record?;
        let Event::Started { document } = first.event else { return None };
        let state = Self::open(path.into(), Path::new(""), Access::Read)
            .map(|(_, state)| state)
            .unwrap_or_default();
        let document = PathBuf::from(state.moved_to().unwrap_or(&document));
        (path.file_stem()? == &*super::name_of(&document)).then_some((document, state))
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

    fn load(&mut self, mut file: File) -> io::Result<JournalState> {
        let Cached { mut state, offset, mut outdated, worth_renewing_after } =
            cache::load(&self.path, &mut file);
        let (mut end, mut last_draft) = (offset, None::<(String, u64)>);
        for line in lines(from(&file, offset)?) {
            let line = line?;
            let draft = line.draft_of().map(|key| (key.to_owned(), line.bytes.len() as u64));
            outdated += last_draft
                .filter(|(last, _)| line.draft_of() == Some(last))
                .map_or(0, |(_, length)| length);
            (end, last_draft) = (end + line.bytes.len() as u64, draft);
            line.record.into_iter().for_each(|record| state.apply_record(record));
        }
        (self.file, self.is_new) = (Some(file), !state.has_saved());
        let is_compacted = self.access != Access::Read
            && outdated > OUTDATED_BYTES.max(end / 8)
            && self.compact().is_ok();
        if let Some(file) = self.file.as_mut().filter(|_| {
            !is_compacted && self.access != Access::Read && end - offset > worth_renewing_after
        }) {
            cache::store(&self.path, file, &state, end, outdated);
        }
        Ok(state)
    }

    fn compact(&mut self) -> io::Result<()> {
        self.replace(|old, new| {
            let mut lines = lines(from(old, 0)?).peekable();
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
    fn replace(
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

    /// Makes this the continuation of `other`, and ends both with the same record.
    pub(super) fn continue_from(&mut self, other: &mut Self, last: Event) -> Result<()> {
        let whole = |file: &File| {
            let mut bytes = Vec::new();
            from(file, 0)?.read_to_end(&mut bytes)?;
            bytes.extend(bytes.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
            io::Result::Ok(bytes)
        };
        let carry = || {
            let (theirs, last) =
                (whole(other.file.as_ref().ok_or(io::ErrorKind::NotFound)?)?, encoded([last])?);
            self.replace(|own, new| {
                // Where a document has come back, its own records are the start of those that it brings.
                let own = whole(own)?;
                if !theirs.starts_with(&own) {
                    new.write_all(&[own, encoded([Event::Closed])?].concat())?;
                }
                new.write_all(&theirs).and_then(|()| new.write_all(&last))
            })?;
            other.write(&last, true)
        };
        carry().map_err(|error| self.error(&error))
    }

    /// Hands over every record, oldest first, one at a time.
    pub fn with_records<T>(
        &self,
        take: impl FnOnce(&mut dyn Iterator<Item = Record>) -> T,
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
            .flat_map(lines)
            .map_while(|line| line.map_err(|error| failure = Err(self.error(&error))).ok());
        let result = take(&mut read.filter_map(|line| line.record));
        failure.map(|()| result)
    }

    /// Adds the records and waits until the disk has them.
    pub fn record(&mut self, events: impl IntoIterator<Item = Event>) -> Result<()> {
        self.append(events.into_iter().collect(), true)
    }

    /// Adds a record that outlives the program, though perhaps not a power cut.
    pub fn append_unsynced(&mut self, event: Event) -> Result<()> {
        self.append(vec![event], false)
    }

    fn append(&mut self, events: Vec<Event>, must_sync: bool) -> Result<()> {
        if events.is_empty() || self.access == Access::Read {
            return Ok(());
        }
        tracing::debug!(journal = %self.path.display(), records = events.len(), ?self.access, "append");
        if self.file.is_none() {
            self.begin();
        }
        let is_required = self.access == Access::Write;
        let written =
            encoded(events).and_then(|bytes| self.write(&bytes, must_sync && is_required));
        written.or_else(|error| if is_required { Err(self.error(&error)) } else { Ok(()) })
    }

    /// Where another program has begun the journal meanwhile, what was seen here may be out of date.
    fn begin(&mut self) {
        self.lock =
            create(&platform::lock_path(&self.path)).ok().filter(|lock| lock.try_lock().is_ok());
        let is_empty = |file: &File| file.metadata().is_ok_and(|file| file.len() == 0);
        self.file = self.lock.as_ref().and_then(|_| create(&self.path).ok()).filter(is_empty);
        if self.file.is_none() {
            self.access = Access::Read;
        }
    }

    fn write(&self, records: &[u8], must_sync: bool) -> io::Result<()> {
        let mut file = self.file.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let mut first = Vec::new();
        if file.metadata()?.len() == 0 {
            first = encoded([Event::Started { document: text_of(&self.document) }])?;
        } else {
            // A torn last line is ended first, so that it spoils nothing after it.
            let mut last = [0];
            file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
            first.extend((last != [b'\n']).then_some(b'\n'));
        }
        file.write_all(&[&first, records].concat())?;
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
