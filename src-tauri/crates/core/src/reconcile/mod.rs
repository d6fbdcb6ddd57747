//! The heart of Clarify: what the person said, against what the files say. Reading, locking and the
//! clock are the caller's.

mod annotate;
mod deferral;
mod links;
mod recall;
mod revision;
mod settlements;
mod shared;
mod verdicts;

use links::link_decisions;
pub(crate) use links::{origins_in, uncovered};
pub use recall::Recollections;
pub use revision::Revision;
pub use shared::Shared;

use crate::edit::Sides;
use crate::formats::{Evaluation, ParsedFile};
use crate::journal::{
    Alias, Branches, LastSend, Ledger, Lowered, Place, Record, Recovery, Sighting,
};
use crate::model::Document;
use crate::receipts::Post;
use crate::{Error, Result};

/// What bears on a file besides its own journal.
#[derive(Debug, Default)]
pub struct Surroundings {
    pub place: Place,
    pub evaluation: Option<Evaluation>,
    /// The decisions that follow from it, to be linked to its questions.
    pub decisions: Option<Document>,
    /// Final decisions were written after the evaluation.
    pub is_decided: bool,
    /// The person has the file before them.
    pub is_on_screen: bool,
    /// Differs whenever git has checked something out or committed.
    pub checkout: Option<String>,
    /// Only where `Ledger::needs_branches`.
    pub branches: Option<Branches>,
    /// What the receipts say, in a repository that is shared.
    pub post: Option<Post>,
    /// Where such a file has git's conflict markers.
    pub sides: Option<Sides>,
    /// A random id, for the answers that are found.
    pub look: String,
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
    pub ledger: Ledger,
    pub recovery: Recovery,
    pub lowered: Vec<Lowered>,
    pub last_send: Option<LastSend>,
    pub shared: Option<Shared>,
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

/// How things stand, and what was seen that the file's journal lacks. The verdict is the same
/// whether or not that is ever stored.
pub fn reconcile(
    mut file: Result<ParsedFile>,
    around: Surroundings,
    ledger: Ledger,
) -> (Snapshot, Vec<Record>) {
    let Surroundings {
        place,
        evaluation,
        decisions,
        is_decided,
        is_on_screen,
        checkout,
        branches,
        post,
        sides,
        look,
        now,
        written,
    } = around;
    let switching = |ledger: &Ledger, document: &Document| {
        saw(checkout
            .as_ref()
            .and_then(|stamp| ledger.switching(document, stamp, branches.as_ref())))
    };
    let guarding = |ledger: &Ledger, document: &Document| {
        ledger.guarding(document, branches.as_ref(), &format!("{look}g"))
    };
    let hearing = |ledger: &Ledger, document: &Document| {
        Vec::from_iter(ledger.hearing(post.as_ref().map(|post| &post.heard), document))
    };
    let merged =
        sides.zip(post.as_ref()).and_then(|(sides, post)| shared::merged(&sides, post, &ledger));
    let is_unmerged = merged.is_some();
    file = merged.map_or(file, Ok);
    let (recovery, lowered, last_send, shared, warnings) = Default::default();
    let mut snapshot = Snapshot {
        file,
        ledger,
        recovery,
        lowered,
        last_send,
        shared,
        evaluation,
        decisions,
        warnings,
    };
    let Snapshot {
        file,
        ledger,
        recovery,
        lowered,
        last_send,
        evaluation,
        decisions,
        warnings,
        ..
    } = &mut snapshot;
    let mut lapsed = Vec::new();
    let mut records = Vec::new();
    // Each step goes by what the steps before it have put on record.
    let mut record = |ledger: &mut Ledger, step: &mut dyn FnMut(&Ledger) -> Vec<Record>| {
        for record in step(ledger) {
            records.push(record.clone());
            ledger.apply(record, &now);
        }
    };
    match file {
        Err(Error::NotFound(_)) => {
            record(ledger, &mut |ledger| ledger.placing(&place, None));
            let nothing = &Document::default();
            record(ledger, &mut |ledger| switching(ledger, nothing));
            record(ledger, &mut |ledger| hearing(ledger, nothing));
            record(ledger, &mut |ledger| guarding(ledger, nothing));
            (*lowered, *last_send) = (ledger.lowered(nothing), ledger.compared_with_send(nothing));
            *recovery = ledger.recovery_without_file();
        }
        Err(_) => {}
        Ok(file) if file.document.require_intact().is_err() => {}
        Ok(file) => {
            record(ledger, &mut |ledger| ledger.placing(&place, Some(&file.document)));
            record(ledger, &mut |ledger| ledger.outcomes(Some(file)));
            record(ledger, &mut |ledger| same(ledger.rereadings(file)));
            record(ledger, &mut |ledger| same(ledger.restylings(&file.document)));
            record(ledger, &mut |ledger| switching(ledger, &file.document));
            let document = &mut file.document;
            // A receipt has the questions in the style that they had when it was made.
            let hear = |ledger: &mut Ledger, record: &mut Recorder, document: &Document| {
                let heard = hearing(ledger, document);
                if !heard.is_empty() {
                    record(ledger, &mut |_| heard.clone());
                    record(ledger, &mut |ledger| same(ledger.restylings(document)));
                }
            };
            hear(ledger, &mut record, document);
            record(ledger, &mut |ledger| {
                let seen = is_on_screen.then(|| ledger.first_look(document)).flatten();
                let evaluated =
                    evaluation.as_ref().and_then(|new| new.first_sight(document, ledger));
                ledger.findings(document, &look).into_iter().chain(seen).chain(evaluated).collect()
            });
            // A completed mission's record may have been closed just now.
            hear(ledger, &mut record, document);
            record(ledger, &mut |ledger| guarding(ledger, document));
            record(ledger, &mut |ledger| Vec::from_iter(ledger.wordings(document)));
            // Last, so that a question counts as seen open only from the next look on.
            record(ledger, &mut |ledger| {
                let Some(listing) = ledger.listing(document, branches.as_ref()) else {
                    return Vec::new();
                };
                saw(ledger.arrival(document, written.as_ref()).into_iter().chain([listing]))
            });
            record(ledger, &mut |ledger| {
                saw(decisions.iter_mut().filter_map(|all| link_decisions(all, document, ledger)))
            });

            (*lowered, *last_send) =
                (ledger.lowered(document), ledger.compared_with_send(document));
            *recovery = ledger.recovery(document);
            ledger.annotate(document, recovery);
            let unknown;
            (unknown, lapsed) = evaluation
                .as_ref()
                .map(|all| all.annotate(document, ledger, is_decided))
                .unwrap_or_default();
            let reason = ledger.archived_because(document);
            document.archived = reason.is_some();
            document.archived_because = reason.unwrap_or_default().into();
            warnings.extend((!unknown.is_empty()).then(|| {
                format!(
                    "{} has verdicts for questions that are not in the file: {}.",
                    Evaluation::FILE,
                    unknown.join(", ")
                )
            }));
        }
    }
    snapshot.shared = post.map(|post| Shared::of(post, &mut snapshot, lapsed, is_unmerged));
    (snapshot, records)
}

type Recorder<'a> = dyn FnMut(&mut Ledger, &mut dyn FnMut(&Ledger) -> Vec<Record>) + 'a;

fn saw(sightings: impl IntoIterator<Item = Sighting>) -> Vec<Record> {
    sightings.into_iter().map(Record::Saw).collect()
}

fn same(aliases: Vec<Alias>) -> Vec<Record> {
    Vec::from_iter((!aliases.is_empty()).then_some(Record::Same(aliases)))
}
