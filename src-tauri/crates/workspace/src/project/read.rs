//! The one read path: lock the journal, read the documents, reconcile, and append what is new.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use clarify_core::journal::{Ledger, Place, Record, Sighting};
use clarify_core::{
    Document, Error, Evaluation, ParsedFile, Result, Sides, Snapshot, Surroundings, digest,
    later_twin, reconcile, syntax_of,
};

use super::Project;
use crate::documents::{if_present, read_settled};
use crate::journals::{Access, Journal, now, random_id, time_of};

#[derive(Debug, Clone, Copy)]
pub(crate) struct ReadOptions {
    access: Access,
    /// For a file that another program has just written to rest.
    waits: bool,
    /// Its questions count as seen.
    is_on_screen: bool,
    /// The file is about to be replaced.
    writes: bool,
}

impl ReadOptions {
    /// For a list: nothing is put on record.
    pub const GLANCE: Self =
        Self { access: Access::Read, waits: false, is_on_screen: false, writes: false };
    /// For the inbox, whose watcher has waited for the file already.
    pub const WATCH: Self = Self { access: Access::Watch, ..Self::GLANCE };
    pub const FOLLOW: Self = Self { is_on_screen: true, ..Self::WATCH };
    pub const READ: Self = Self { access: Access::Observe, waits: true, ..Self::GLANCE };
    pub const WRITE: Self = Self { access: Access::Write, ..Self::UNRECORDED };
    /// For a write that can do without a record, where the journal can only be read.
    pub const UNRECORDED: Self = Self { writes: true, ..Self::READ };

    /// Only what is shown in full needs the answers that were given elsewhere.
    pub(super) fn is_in_full(self) -> bool {
        self.waits || self.is_on_screen
    }
}

/// A document whose journal is locked for as long as this is here.
pub(super) struct Locked {
    pub real: PathBuf,
    pub place: Place,
    /// What a write expects to replace.
    pub bytes: Option<Vec<u8>>,
    pub snapshot: Snapshot,
    pub journal: Journal,
    pub journal_problem: Option<Error>,
    pub evaluation_problem: Option<Error>,
}

/// A journal and its document, as they are stored.
struct Stored {
    journal: Journal,
    ledger: Ledger,
    journal_problem: Option<Error>,
    bytes: Option<Vec<u8>>,
    file: Result<ParsedFile>,
    /// Only in a shared repository, where receipts can settle git's conflict.
    sides: Option<Sides>,
}

impl Stored {
    fn document(&self) -> Option<&Document> {
        let ours = self.sides.as_ref().map(|sides| &sides.ours);
        ours.or(self.file.as_ref().ok()).map(|file| &file.document)
    }
}

impl Project {
    fn stored(&self, path: &Path, real: &Path, options: ReadOptions) -> Result<Stored> {
        let documents = &*self.storage.documents;
        let ((journal, ledger), journal_problem) =
            match self.storage.journals.open(real, options.access) {
                Ok(opened) => (opened, None),
                Err(problem @ Error::Busy(_)) => return Err(problem),
                Err(problem) if options.writes => return Err(problem),
                Err(problem) => (Default::default(), Some(problem)),
            };
        let read = if options.waits {
            read_settled(documents, real, self.storage.settle_time, |digest| ledger.wrote(digest))?
        } else {
            if_present(documents.read(real))?
        };
        tracing::debug!(file = %real.display(), bytes = read.as_ref().map(Vec::len), "read");
        let bytes = read.as_ref().filter(|_| options.writes).cloned();
        let is_shared = || self.storage.shared_top(real).is_some();
        let sides = read
            .as_ref()
            .filter(|bytes| memchr::memmem::find(bytes, b"<<<<<<<").is_some() && is_shared());
        let sides = sides.and_then(|bytes| Sides::of(bytes, syntax_of(path)));
        let file = read.ok_or_else(|| match options.writes {
            false if real != path => {
                Error::Unreadable("this is a link to a file that is not there".into())
            }
            _ if documents.label(path).is_some() => Error::NotFound("there are none".into()),
            _ => Error::NotFound("there is no such file".into()),
        });
        let file = file.and_then(|bytes| ParsedFile::read_as(bytes, syntax_of(path)));
        Ok(Stored { journal, ledger, journal_problem, bytes, file, sides })
    }

    /// Errors do not name the file yet. `decisions` come back in the snapshot, linked.
    pub(super) fn lock(
        &self,
        path: &Path,
        mut options: ReadOptions,
        decisions: Option<Document>,
    ) -> Result<Locked> {
        if self.storage.mailboxes.is_gate {
            options.access = Access::Read;
        }
        let (documents, real) = (&*self.storage.documents, self.authorize_path(path)?);
        let mut around = Surroundings {
            checkout: documents.checkout(&real),
            decisions,
            ..Surroundings::default()
        };
        // Before the lock, since it may ask git.
        let mailbox = self.storage.mailbox(&real);
        let mut stored = self.stored(path, &real, options)?;
        let mut repository =
            stored.ledger.place().map(|place| place.repository.clone()).unwrap_or_default();
        if around
            .checkout
            .as_ref()
            .is_some_and(|stamp| stored.ledger.is_new_checkout(stamp, stored.document()))
        {
            // Git may be slow, so the journal is let go meanwhile.
            let was_locked = stored.journal.is_locked();
            if was_locked {
                stored.journal = Journal::default();
            }
            if options.access != Access::Read || !repository.is_empty() {
                repository = documents.repository(&real, &repository);
            }
            if stored.ledger.needs_branches(stored.document()) {
                let is_of_interest =
                    |tip: &_, committed: &_| stored.ledger.is_of_interest(tip, committed);
                around.branches = documents.branches(&real, &is_of_interest);
            }
            if was_locked {
                stored = self.stored(path, &real, options)?;
            }
        }
        let place = self.storage.place_of(&real, repository);
        (around.place, around.look, around.now) = (place.clone(), random_id(), now());
        around.is_on_screen = options.is_on_screen && self.storage.has_screen;
        around.written = self.written(&real).map(time_of);
        let evaluated =
            stored.document().filter(|_| self.clarifications_file().is_ok_and(|own| own == path));
        let evaluation_problem =
            evaluated.and_then(|document| self.add_evaluation(&mut around, path, document).err());

        // What is seen in a file that its JSON twin has taken over from is out of date.
        let twin = later_twin(&real);
        let is_superseded = options.access != Access::Write
            && twin != real
            && stored.ledger.place().is_some_and(|place| twin == Path::new(&place.path))
            && self.storage.exists(&twin);
        around.post = mailbox.map(|mailbox| mailbox.post(&real, stored.document()));
        let Stored { mut journal, ledger, journal_problem, bytes, file, sides } = stored;
        around.sides = sides;
        let (snapshot, records) = reconcile(file, around, ledger);
        if !is_superseded && options.access != Access::Read && journal_problem.is_none() {
            let is_mark = |record: &Record| {
                matches!(record, Record::Saw(Sighting::Listed(_) | Sighting::Place(_)))
            };
            let has_new_marks = records.iter().any(is_mark);
            journal.record(records)?;
            if has_new_marks {
                self.storage.journals.catalog(&real, &snapshot.ledger);
            }
        }
        Ok(Locked { real, place, bytes, snapshot, journal, journal_problem, evaluation_problem })
    }

    /// The annotated file, with errors that name it.
    pub(super) fn read(&self, path: &Path) -> Result<ParsedFile> {
        let file = self.lock(path, ReadOptions::READ, None).and_then(|locked| locked.snapshot.file);
        file.map_err(|error| self.placed(error, path))
    }

    pub(super) fn written(&self, path: &Path) -> Option<SystemTime> {
        Some(self.storage.documents.stamp(path).ok()?.modified)
    }

    /// The evaluation's file, if there is one, and when it was written.
    pub(super) fn evaluation_file(&self) -> Option<(PathBuf, SystemTime)> {
        self.places_of(Evaluation::FILE)
            .into_iter()
            .find_map(|path| self.written(&path).map(|time| (path, time)))
    }

    pub(super) fn read_evaluation(&self, path: &Path, time: SystemTime) -> Result<Evaluation> {
        let text = self.read_text(path)?;
        // The same verdicts, written again, are about the answers as they are then.
        let nanoseconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Evaluation::read(&text, digest(format!("{nanoseconds}\n{text}").as_bytes()))
            .map_err(|error| self.placed(error, path))
    }

    fn add_evaluation(
        &self,
        around: &mut Surroundings,
        path: &Path,
        document: &Document,
    ) -> Result<()> {
        let file = self.evaluation_file();
        let own =
            file.as_ref().map(|(path, time)| self.read_evaluation(path, *time)).transpose()?;
        around.evaluation = Evaluation::with_stored(own, document);
        if around.evaluation.is_none() {
            return Ok(());
        }
        // Verdicts on the questions are no newer than their file.
        let time =
            file.map(|(_, time)| time).max(self.written(path).filter(|_| document.has_verdicts()));
        let later = self.decisions_file().ok().filter(|decisions| self.written(decisions) > time);
        let decided = later.and_then(|path| self.read_text(path).and_then(ParsedFile::read).ok());
        around.is_decided = decided.is_some_and(|file| file.document.has_final_decisions());
        Ok(())
    }
}
