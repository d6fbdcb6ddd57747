//! One look at a document, under its lock: the file, its journal, and how they compare.

use std::path::{Path, PathBuf};

use clarify_core::journal::Recovery;
use clarify_core::rules::Evaluation;
use clarify_core::{Error, ParsedFile, Result, Syntax, digest};

use crate::Project;
use crate::files::{self, Stamp};
use crate::journal::{Access, Journal};

pub(crate) const EVALUATION: &str = "answer-evaluation.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// For a list: nothing is put on record.
    Glance,
    /// For the inbox, whose watcher has waited for the file already.
    Watch,
    /// The same for a project on screen, whose questions count as seen.
    Follow,
    Read,
    Write,
}

pub(crate) enum Content {
    Missing,
    Broken(Vec<u8>, Error),
    /// With all that the journal and the evaluation add.
    Parsed(Box<ParsedFile>),
}

pub(crate) struct Look {
    pub real: PathBuf,
    pub content: Content,
    pub journal: Journal,
    pub journal_problem: Option<Error>,
    pub recovery: Recovery,
    pub evaluation: Option<Evaluation>,
    pub evaluation_problem: Option<Error>,
    pub warnings: Vec<String>,
}

impl Look {
    pub fn file(&self) -> Result<&ParsedFile> {
        match &self.content {
            Content::Parsed(file) => Ok(file),
            Content::Broken(_, error) => Err(error.clone()),
            Content::Missing => Err(Error::NotFound("there is no such file".into())),
        }
    }

    /// The file alone, which lets go of the lock.
    pub fn into_file(self) -> Result<ParsedFile> {
        match self.content {
            Content::Parsed(file) => Ok(*file),
            _ => self.file().cloned(),
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Parsed(file) => Some(file.bytes()),
            Content::Broken(bytes, _) => Some(bytes),
            Content::Missing => None,
        }
    }
}

impl Project {
    /// Errors do not name the file yet.
    pub(crate) fn look(&self, path: &Path, purpose: Purpose) -> Result<Look> {
        let real = self.admit(path)?;
        let access = match purpose {
            Purpose::Glance => Access::Read,
            Purpose::Watch | Purpose::Follow | Purpose::Read => Access::Observe,
            Purpose::Write => Access::Write,
        };
        let (journal, journal_problem) = match Journal::open(&self.workspace, &real, access) {
            Ok(journal) => (journal, None),
            Err(problem) if access == Access::Write => return Err(problem),
            Err(problem) => (Journal::blank(&self.workspace, &real), Some(problem)),
        };
        Ok(Look { journal_problem, ..self.look_with(path, real, journal, purpose)? })
    }

    /// The annotated file, with errors that name it.
    pub(crate) fn read(&self, path: &Path) -> Result<ParsedFile> {
        self.look(path, Purpose::Read)
            .and_then(Look::into_file)
            .map_err(|error| error.in_file(self.name_of(path)))
    }

    fn look_with(
        &self,
        path: &Path,
        real: PathBuf,
        journal: Journal,
        purpose: Purpose,
    ) -> Result<Look> {
        let bytes = match purpose {
            Purpose::Glance | Purpose::Watch | Purpose::Follow => {
                files::if_present(files::read(&real))?
            }
            Purpose::Read | Purpose::Write => {
                files::read_settled(&real, self.workspace.settle_time, |digest| {
                    journal.ledger.wrote(digest)
                })?
            }
        };
        let mut look = Look {
            real,
            content: Content::Missing,
            journal,
            journal_problem: None,
            recovery: Recovery::default(),
            evaluation: None,
            evaluation_problem: None,
            warnings: Vec::new(),
        };
        let Some(bytes) = bytes else {
            return Ok(Look { recovery: look.journal.ledger.recovery_without_file(), ..look });
        };
        // Only a write needs the bytes of a file that turns out not to parse.
        let copy = if purpose == Purpose::Write { bytes.clone() } else { Vec::new() };
        let mut file = match ParsedFile::read_as(bytes, files::syntax_of(path)) {
            Ok(file) => file,
            Err(error) => return Ok(Look { content: Content::Broken(copy, error), ..look }),
        };

        let journal = &mut look.journal;
        journal.record(journal.ledger.outcome_of_pending(&file))?;
        // Where an agent goes over from Markdown to JSON, the person's answers go along.
        if files::syntax_of(&look.real) == Some(Syntax::Json)
            && let Ok(twin) =
                Journal::open(&self.workspace, &look.real.with_extension("md"), Access::Read)
        {
            journal.record(journal.ledger.adoptions(&twin.ledger))?;
        }
        let mut events = journal.ledger.findings(&file.document);
        events.extend(
            journal.ledger.first_look(&file.document).filter(|_| purpose == Purpose::Follow),
        );
        if self.clarifications_file().is_ok_and(|clarifications| clarifications == path) {
            look.evaluation = self.evaluation().unwrap_or_else(|error| {
                look.evaluation_problem = Some(error);
                None
            });
            events.extend(
                look.evaluation
                    .as_ref()
                    .and_then(|e| e.first_sight(&file.document, &journal.ledger)),
            );
        }
        journal.record(events)?;

        look.recovery = journal.ledger.recovery(&file.document);
        journal.ledger.annotate(&mut file.document, &look.recovery);
        if let Some(evaluation) = &look.evaluation {
            let unknown = evaluation.annotate(
                &mut file.document,
                &journal.ledger,
                self.is_decided_since_evaluation(),
            );
            let warning = format!(
                "{EVALUATION} has verdicts for questions that are not in the file: {}.",
                unknown.join(", ")
            );
            look.warnings.extend((!unknown.is_empty()).then_some(warning));
        }
        Ok(Look { content: Content::Parsed(Box::new(file)), ..look })
    }

    fn evaluation_file(&self) -> Option<(PathBuf, Stamp)> {
        self.places_of(EVALUATION)
            .into_iter()
            .find_map(|path| Stamp::of(&path).map(|stamp| (path, stamp)))
    }

    fn evaluation(&self) -> Result<Option<Evaluation>> {
        let Some((path, stamp)) = self.evaluation_file() else { return Ok(None) };
        let text = self.read_text(&path)?;
        // The same verdicts, written again, are about the answers as they are then.
        let written = stamp.modified.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        let stamp = digest(format!("{}\n{text}", written.as_nanos()).as_bytes());
        Evaluation::read(&text, stamp).map(Some).map_err(|error| error.in_file(self.name_of(&path)))
    }

    fn is_decided_since_evaluation(&self) -> bool {
        let (Some(path), Some((_, evaluated))) = (&self.decisions, self.evaluation_file()) else {
            return false;
        };
        Stamp::of(path).is_some_and(|decided| decided.modified > evaluated.modified)
            && self
                .read_text(path)
                .and_then(ParsedFile::read)
                .is_ok_and(|file| file.document.has_final_decisions())
    }
}
