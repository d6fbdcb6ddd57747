//! The heart of Clarify: what the person said, against what the files say. Reading, locking and the
//! clock are the caller's.

mod adoption;
mod annotate;
mod deferral;
mod links;
mod recall;
mod settlements;
mod verdicts;

pub use links::link_decisions;
pub(crate) use links::{origins_in, uncovered};
pub use recall::Recollections;

use crate::formats::{Evaluation, ParsedFile};
use crate::journal::{Branches, Event, JournalState, Recovery};
use crate::model::Document;
use crate::{Error, Result};

/// What bears on a file besides its own journal.
#[derive(Debug, Default)]
pub struct Surroundings {
    /// What is on record for the file that this one took over from.
    pub twin: Option<JournalState>,
    pub evaluation: Option<Evaluation>,
    /// The decisions that follow from it, to be linked to its questions.
    pub decisions: Option<Document>,
    /// Final decisions were written after the evaluation.
    pub is_decided: bool,
    /// The person has the file before them.
    pub is_on_screen: bool,
    /// Differs whenever git has checked something out or committed.
    pub checkout: Option<String>,
    /// Only where `JournalState::needs_branches`.
    pub branches: Option<Branches>,
    /// RFC 3339, in UTC.
    pub now: String,
    /// When the file was, in the same form.
    pub written: Option<String>,
}

#[derive(Debug)]
pub struct Snapshot {
    /// With all that the journal and the evaluation add.
    pub file: Result<ParsedFile>,
    /// With the new records applied.
    pub state: JournalState,
    pub recovery: Recovery,
    pub evaluation: Option<Evaluation>,
    pub decisions: Option<Document>,
    pub warnings: Vec<String>,
}

impl Snapshot {
    pub fn file(&self) -> Result<&ParsedFile> {
        self.file.as_ref().map_err(Error::clone)
    }

    /// Null where the file does not exist.
    pub fn existing(&self) -> Result<Option<&ParsedFile>> {
        if matches!(self.file, Err(Error::NotFound(_))) { Ok(None) } else { self.file().map(Some) }
    }
}

/// How things stand, and the records to append to the file's journal.
pub fn reconcile(
    file: Result<ParsedFile>,
    around: Surroundings,
    mut state: JournalState,
) -> (Snapshot, Vec<Event>) {
    let Surroundings {
        twin,
        evaluation,
        decisions,
        is_decided,
        is_on_screen,
        checkout,
        branches,
        now,
        written,
    } = around;
    state.time = now;
    let switching = |state: &JournalState, document: &Document| {
        Vec::from_iter(
            checkout
                .as_ref()
                .and_then(|checkout| state.switching(document, checkout, branches.as_ref())),
        )
    };
    let (recovery, warnings) = Default::default();
    let mut snapshot = Snapshot { file, state, recovery, evaluation, decisions, warnings };
    let Snapshot { file, state, recovery, evaluation, decisions, warnings } = &mut snapshot;
    let mut records = Vec::new();
    // Each step goes by what the steps before it have put on record.
    let mut record = |state: &mut JournalState,
                      step: &mut dyn FnMut(&JournalState) -> Vec<Event>| {
        for event in step(state) {
            records.push(event.clone());
            state.apply(event);
        }
    };
    match file {
        Err(Error::NotFound(_)) => {
            record(state, &mut |state| switching(state, &Document::default()));
            *recovery = state.recovery_without_file();
        }
        Err(_) => {}
        Ok(file) if file.document.require_intact().is_err() => {}
        Ok(file) => {
            record(state, &mut |state| Vec::from_iter(state.outcome_of_pending(file)));
            record(state, &mut |state| state.rereadings(file));
            record(state, &mut |state| state.restylings(&file.document));
            record(state, &mut |state| switching(state, &file.document));
            record(state, &mut |state| {
                twin.iter().flat_map(|twin| state.adoptions(twin)).collect()
            });
            let document = &mut file.document;
            record(state, &mut |state| {
                let seen = is_on_screen.then(|| state.first_look(document)).flatten();
                let evaluated =
                    evaluation.as_ref().and_then(|new| new.first_sight(document, state));
                state.findings(document).into_iter().chain(seen).chain(evaluated).collect()
            });
            // Last, so that a question counts as seen open only from the next look on.
            record(state, &mut |state| {
                let Some(listing) = state.listing(document, branches.as_ref()) else {
                    return Vec::new();
                };
                state.arrival(document, written.as_ref()).into_iter().chain([listing]).collect()
            });
            record(state, &mut |state| {
                decisions
                    .iter_mut()
                    .filter_map(|all| link_decisions(all, document, state))
                    .collect()
            });

            *recovery = state.recovery(document);
            state.annotate(document, recovery);
            let unknown = evaluation.as_ref().map(|all| all.annotate(document, state, is_decided));
            let reason = state.archived_because(document);
            document.archived = reason.is_some();
            document.archived_because = reason.unwrap_or_default().into();
            warnings.extend(unknown.filter(|ids| !ids.is_empty()).map(|ids| {
                format!(
                    "{} has verdicts for questions that are not in the file: {}.",
                    Evaluation::FILE,
                    ids.join(", ")
                )
            }));
        }
    }
    (snapshot, records)
}
