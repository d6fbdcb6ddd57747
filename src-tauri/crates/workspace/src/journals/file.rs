//! One journal: append-only JSON Lines. Its lock is the document's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use clarify_core::journal::{Event, JournalState, Record, VERSION};
use clarify_core::{Error, Result};

use super::cache;
use crate::documents::files::{create_private_dir, io_error};
use crate::documents::text_of;

/// What becomes of new records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Access {
    /// They are not written.
    #[default]
    Read,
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
    /// Locked for as long as it is here. Null where there is no journal yet.
    file: Option<File>,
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

impl Journal {
    /// Locks and reads the journal.
    pub(super) fn open(
        path: PathBuf,
        document: &Path,
        access: Access,
    ) -> Result<(Self, JournalState)> {
        let mut journal =
            Self { path, document: document.to_owned(), file: None, access, is_new: true };
        let opened = match access {
            Access::Write => create(&journal.path),
            Access::Observe => {
                appendable().open(&journal.path).or_else(|_| File::open(&journal.path))
            }
            Access::Read => File::open(&journal.path),
        };
        let is_absent = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        };
        let mut file = match opened.and_then(|file| file.lock().map(|()| file)) {
            Err(error) if access != Access::Write && is_absent(&error) => {
                return Ok((journal, JournalState::default()));
            }
            opened => opened.map_err(|error| journal.error(&error))?,
        };
        let cached = cache::load(&journal.path, &mut file);
        let (mut state, offset) = (cached.state, cached.offset);
        let end = journal.read_from(&mut file, offset, |record| state.apply_record(record))?;
        if end - offset > cached.worth_renewing_after {
            cache::store(&journal.path, &mut file, &state, end);
        }
        (journal.file, journal.is_new) = (Some(file), !state.has_saved());
        Ok((journal, state))
    }

    /// Every record, oldest first.
    pub fn records(mut self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        if let Some(mut file) = self.file.take() {
            self.read_from(&mut file, 0, |record| records.push(record))?;
        }
        Ok(records)
    }

    /// Passes over lines that are torn or damaged, and returns the offset of the end.
    fn read_from(&self, file: &mut File, offset: u64, mut take: impl FnMut(Record)) -> Result<u64> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            v: u32,
        }
        let mut end = file.seek(SeekFrom::Start(offset)).map_err(|error| self.error(&error))?;
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        loop {
            line.clear();
            match reader.read_until(b'\n', &mut line).map_err(|error| self.error(&error))? {
                0 => return Ok(end),
                length => end += length as u64,
            }
            let record = serde_json::from_slice::<Record>(&line);
            let version = record
                .as_ref()
                .map(|r| r.v)
                .or_else(|_| serde_json::from_slice(&line).map(|Versioned { v }| v));
            if let Some(version) = version.ok().filter(|&version| version > VERSION) {
                let path = self.path.display();
                return Err(Error::Journal(format!(
                    "the journal {path} is version {version}, from a newer Clarify; update this one"
                )));
            }
            record.into_iter().for_each(&mut take);
        }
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
        if events.is_empty() {
            return Ok(());
        }
        let time = format!("{:.3}", jiff::Timestamp::now());
        let records: Vec<_> = events
            .into_iter()
            .map(|event| Record { v: VERSION, time: time.clone(), event })
            .collect();
        if self.access == Access::Observe && self.file.is_none() {
            self.begin();
        }
        match (&self.file, self.access) {
            (Some(file), Access::Write) => {
                self.write(file, &records, must_sync).map_err(|error| self.error(&error))?
            }
            (Some(file), Access::Observe) => drop(self.write(file, &records, false)),
            _ => {}
        }
        tracing::debug!(journal = %self.path.display(), records = records.len(), ?self.access, "append");
        Ok(())
    }

    /// Where another program has begun the journal meanwhile, what was seen here may be out of date.
    fn begin(&mut self) {
        let is_ours = |file: &File| {
            file.lock().and_then(|()| file.metadata()).is_ok_and(|file| file.len() == 0)
        };
        self.file = create(&self.path).ok().filter(is_ours);
        if self.file.is_none() {
            self.access = Access::Read;
        }
    }

    fn write(&self, mut file: &File, records: &[Record], must_sync: bool) -> io::Result<()> {
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // A torn last line is ended first, so that it spoils nothing after it.
        let mut bytes = if last == [b'\n'] { Vec::new() } else { vec![b'\n'] };
        let started = (length == 0).then(|| Record {
            event: Event::Started { document: text_of(&self.document) },
            ..records[0].clone()
        });
        for record in started.iter().chain(records) {
            serde_json::to_writer(&mut bytes, record)?;
            bytes.push(b'\n');
        }
        file.write_all(&bytes)?;
        if must_sync {
            file.sync_data()?;
        }
        if let Some(folder) = self.path.parent().filter(|_| must_sync && self.is_new) {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    fn error(&self, error: &io::Error) -> Error {
        let verb = if self.access == Access::Write { "written" } else { "read" };
        Error::Journal(format!(
            "the journal {} cannot be {verb}: {}",
            self.path.display(),
            io_error(error)
        ))
    }
}
