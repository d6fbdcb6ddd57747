//! One append-only JSON Lines file a document, in the data folder. Its lock is the document's.

mod cache;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use clarify_core::journal::{Event, Ledger, Record, VERSION};
use clarify_core::{Error, Result, digest};

use crate::Workspace;
use crate::files::{io_error, text_of};

/// What becomes of new records.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// They stay in memory.
    Read,
    /// They are written if that can be done, and not synced: they only tell what a file held.
    /// No journal is made until there is one to write.
    Observe,
    Write,
}

pub(crate) struct Journal {
    path: PathBuf,
    document: PathBuf,
    /// Locked for as long as it is here. Null where there is no journal yet.
    file: Option<File>,
    access: Access,
    pub ledger: Ledger,
}

impl Workspace {
    /// `document` has its links followed, so that every path to it shares one journal.
    pub(crate) fn journal_path(&self, document: &Path) -> PathBuf {
        let name = digest(document.as_os_str().as_encoded_bytes());
        self.data_dir.join("journals").join(format!("{name}.jsonl"))
    }

    /// The documents under `root` that were deleted with answers of the person's in them.
    pub(crate) fn deleted_documents(&self, root: &Path) -> Vec<PathBuf> {
        let document_of = |journal: fs::DirEntry| {
            let path = Some(journal.path())
                .filter(|path| path.extension().is_some_and(|end| end == "jsonl"))?;
            let first = BufReader::new(File::open(path).ok()?).lines().next()?.ok()?;
            let Event::Started { document } = serde_json::from_str::<Record>(&first).ok()?.event
            else {
                return None;
            };
            Some(PathBuf::from(document))
        };
        let has_answers = |path: &PathBuf| {
            Journal::open(self, path, Access::Read)
                .is_ok_and(|journal| !journal.ledger.recovery_without_file().unmatched.is_empty())
        };
        let documents = fs::read_dir(self.data_dir.join("journals"))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(document_of);
        let mut deleted: Vec<_> = documents
            .filter(|path| path.starts_with(root) && !path.exists())
            .filter(has_answers)
            .collect();
        deleted.sort();
        deleted
    }
}

/// Makes a folder that only its owner can read: answers can be confidential.
pub(crate) fn create_private_dir(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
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
    /// A journal that holds nothing and writes nothing.
    pub fn blank(workspace: &Workspace, document: &Path) -> Self {
        let path = workspace.journal_path(document);
        Self {
            path,
            document: document.to_owned(),
            file: None,
            access: Access::Read,
            ledger: Ledger::default(),
        }
    }

    /// Locks and reads the journal.
    pub fn open(workspace: &Workspace, document: &Path, access: Access) -> Result<Self> {
        let mut journal = Self { access, ..Self::blank(workspace, document) };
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
            Err(error) if access != Access::Write && is_absent(&error) => return Ok(journal),
            opened => opened.map_err(|error| journal.error(&error))?,
        };
        let cached = cache::load(&journal.path, &mut file);
        let (mut ledger, offset) = (cached.ledger, cached.offset);
        let end = journal.read_from(&mut file, offset, |record| ledger.apply(record.event))?;
        if end - offset > cached.worth_renewing_after {
            cache::store(&journal.path, &mut file, &ledger, end);
        }
        (journal.file, journal.ledger) = (Some(file), ledger);
        Ok(journal)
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
    pub fn jot(&mut self, event: Event) -> Result<()> {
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
        records.into_iter().for_each(|record| self.ledger.apply(record.event));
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
        if let Some(folder) = self.path.parent().filter(|_| must_sync && !self.ledger.has_saved()) {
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
