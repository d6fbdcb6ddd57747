//! The one write path: lock, read afresh, plan, journal, replace, and start over if outrun.

use std::path::Path;

use clarify_core::journal::{
    Act, AnswerChange, AnswerEdit, Author, Deed, Ledger, Operation, Record, Sighting, Via,
};
use clarify_core::{Error, ParsedFile, Result, Snapshot, digest};

use super::read::Locked;
use super::{Project, ReadOptions};
use crate::documents::Replaced;
use crate::journals::random_id;

const ATTEMPTS: usize = 8;

/// What to do to a document.
#[derive(Default)]
pub(super) struct Save {
    /// Its new content. Null leaves the file alone.
    pub file: Option<ParsedFile>,
    pub act: Act,
    pub deeds: Vec<Deed>,
    /// Undo takes the change to the file back, by its very text.
    pub is_undoable: bool,
    /// The colleague whose reply it is.
    pub colleague: Option<String>,
}

impl Save {
    pub fn of_answers(snapshot: &Snapshot, act: Act, edits: &[AnswerEdit]) -> Result<Self> {
        let (file, changes) = snapshot.file()?.with_edits(edits)?;
        let deeds = changes.into_iter().map(Deed::Change).collect();
        Ok(Self { file: Some(file), act, deeds, is_undoable: true, colleague: None })
    }

    pub fn of_file(file: ParsedFile, note: String) -> Self {
        Self { file: Some(file), ..Self::of([Deed::note(note)]) }
    }

    pub fn of(deeds: impl IntoIterator<Item = Deed>) -> Self {
        Self::default().and(deeds)
    }

    pub fn of_handover(deeds: impl IntoIterator<Item = Deed>) -> Self {
        Self { act: Act::Handover, ..Self::of(deeds) }
    }

    pub fn and(mut self, deeds: impl IntoIterator<Item = Deed>) -> Self {
        self.deeds.extend(deeds);
        self
    }

    pub fn undoable(self) -> Self {
        Self { is_undoable: true, ..self }
    }

    fn is_empty(&self) -> bool {
        self.file.is_none() && self.deeds.is_empty() && !self.is_undoable
    }

    /// Whether it holds anything that the person said or did.
    fn needs_record(&self) -> bool {
        let only_informs =
            |deed: &Deed| self.file.is_some() && matches!(deed, Deed::Note(_) | Deed::Also(_));
        self.is_undoable || !self.deeds.iter().all(only_informs)
    }
}

impl Project {
    /// The same project, for what is no change of the person's.
    pub(super) fn without_hold(&self) -> Self {
        let mut project = self.clone();
        project.storage.holds = false;
        project
    }

    /// The same project, for what comes through a host's own screens.
    pub(super) fn for_host(&self) -> Self {
        let mut project = self.clone();
        project.storage.via = Via::Host;
        project
    }

    /// Names one thing that the person does, in however many files. Each file takes it once.
    pub(super) fn author(&self) -> Author {
        let (order, by) = (self.storage.journals.next_order(), self.storage.person());
        Author { id: random_id(), order, by, via: Some(self.storage.via) }
    }

    /// Adds a record that only informs to each journal that is due one, and so cannot fail.
    pub(super) fn inform(&self, due: impl Fn(&Ledger) -> Option<Record>) {
        for path in self.documents() {
            let ledger = self.storage.journals.ledger(&self.storage.documents.real_path(path));
            if ledger.is_ok_and(|ledger| due(&ledger).is_some()) {
                let _ = self
                    .journal(path)
                    .and_then(|(mut journal, ledger)| journal.record(due(&ledger)));
            }
        }
    }

    /// Replaces a file with what `change` makes of it, and says so in its history.
    pub(super) fn rewrite(
        &self,
        path: &Path,
        note: &str,
        change: impl Fn(&ParsedFile) -> Result<ParsedFile>,
    ) -> Result<()> {
        self.edit(path, |snapshot| Ok((Save::of_file(change(snapshot.file()?)?, note.into()), ())))
    }

    /// `plan` may run more than once, each time on the file as it is by then.
    pub(super) fn edit<T>(
        &self,
        path: &Path,
        plan: impl FnMut(&Snapshot) -> Result<(Save, T)>,
    ) -> Result<T> {
        self.edit_in(&self.author(), path, plan)
    }

    /// With `is_dry_run`, it gives the result and changes nothing.
    pub(super) fn edit_or_plan<T>(
        &self,
        path: &Path,
        is_dry_run: bool,
        plan: impl Fn(&Snapshot) -> Result<(Save, T)>,
    ) -> Result<T> {
        if !is_dry_run {
            return self.edit(path, plan);
        }
        let planned = self
            .lock(path, ReadOptions::READ, None)
            .and_then(|locked| locked.journal_problem.map_or_else(|| plan(&locked.snapshot), Err));
        planned.map(|(_, result)| result).map_err(|error| self.placed(error, path))
    }

    pub(super) fn edit_in<T>(
        &self,
        author: &Author,
        path: &Path,
        mut plan: impl FnMut(&Snapshot) -> Result<(Save, T)>,
    ) -> Result<T> {
        let mut attempt = || {
            // An agent's sandbox may let it read the data folder, and no more.
            let (mut locked, unwritable) = match self.lock(path, ReadOptions::WRITE, None) {
                Err(error @ Error::Journal(_)) => (
                    self.lock(path, ReadOptions::UNRECORDED, None).map_err(|_| error.clone())?,
                    Some(error),
                ),
                locked => (locked?, None),
            };
            let (save, result) = plan(&locked.snapshot)?;
            if let Some(error) = unwritable.filter(|_| save.needs_record()) {
                return Err(error);
            }
            let replaced = self.perform(author.clone(), &mut locked, save)?;
            Ok((replaced == Replaced::Done).then_some(result))
        };
        let result =
            std::iter::repeat_with(&mut attempt).take(ATTEMPTS).find_map(Result::transpose);
        let busy = "another program keeps rewriting it; try again when it is done";
        result.unwrap_or_else(|| Err(Error::Busy(busy.into()))).map_err(|mut error| {
            // An error's message may quote an answer, so only its code is logged.
            tracing::warn!(file = %path.display(), error = %serde_json::json!(error)["code"], "not saved");
            if let Error::Journal(cause) = &mut error {
                cause.insert_str(0, "the change was not kept, since ");
            }
            self.placed(error, path)
        })
    }

    /// Every word of a person's is written here.
    fn perform(&self, mut author: Author, locked: &mut Locked, save: Save) -> Result<Replaced> {
        if save.is_empty() {
            return Ok(Replaced::Done);
        }
        let needs_record = save.needs_record();
        let Save { file, act, mut deeds, is_undoable, colleague } = save;
        let Locked {
            real,
            place,
            bytes,
            snapshot: Snapshot { file: old, ledger, .. },
            journal,
            ..
        } = locked;
        if colleague.is_some() {
            (author.by, author.via) = (colleague, Some(Via::Reply));
        }
        // What can be undone is the person's own edit, and no agent's text.
        let both = || old.iter().zip(&file).filter(|_| is_undoable);
        deeds.extend(both().flat_map(|(old, new)| old.document.lowering_to(&new.document)));
        let (id, (operation, after)) = (author.id.clone(), ledger.operation(author, act, deeds));
        let edits = both().flat_map(|(old, new)| old.edits_to(new)).collect();
        let writes = file.as_ref().map(|file| digest(file.bytes()));
        // Decisions list no questions, so no look has noted where they are.
        let placed = ledger.place().is_none().then(|| Record::Saw(Sighting::Place(place.clone())));
        // The hold is on record before an agent can see the change.
        let hold = ledger.holding().filter(|_| self.storage.holds);
        let opening = ledger.outcomes(None).into_iter().chain(placed.clone()).chain(hold);
        journal.record(opening.chain([Record::Said(Operation { writes, edits, ..operation })]))?;
        if let Some(placed) = placed {
            ledger.apply(placed, "");
            self.storage.journals.catalog(real, ledger);
        }
        let Some(file) = file else { return journal.record(after).map(|()| Replaced::Done) };

        let replaced = self.storage.documents.replace(real, bytes.as_deref(), file.bytes());
        tracing::info!(file = %real.display(), outcome = ?replaced.as_ref().ok(), "save");
        let cause = match &replaced {
            Ok(Replaced::Done) => {
                // An answer is acknowledged only once it is guarded.
                return match journal
                    .record([Record::Saved { operation: id }].into_iter().chain(after))
                {
                    Err(error) if needs_record => Err(Error::Io(format!(
                        "the change is saved, but a rewrite could drop it unnoticed, since {error}"
                    ))),
                    _ => replaced,
                };
            }
            Ok(Replaced::Outdated) => "the file changed meanwhile".into(),
            Err(error) => error.to_string(),
        };
        // Should this fail, the next read learns the outcome from the file itself.
        let _ = journal.record([Record::Failed { operation: id, cause }]);
        replaced
    }

    /// Keeps an answer that could not be saved as a draft, and says why in the history.
    pub(super) fn keep_unsaved(
        &self,
        path: &Path,
        change: AnswerChange,
        cause: String,
    ) -> Result<()> {
        let author = self.author();
        let (id, (mut journal, ledger)) = (author.id.clone(), self.journal(path)?);
        let (operation, _) = ledger.operation(author, Act::Change, [Deed::Change(change)]);
        let unwritten = Operation { writes: Some(String::new()), ..operation };
        journal.record([Record::Said(unwritten), Record::Failed { operation: id, cause }])
    }
}
