//! The one write path: lock, read afresh, plan, journal, replace, and start over if outrun.

use std::path::Path;

use clarify_core::journal::{AnswerChange, AnswerEdit, Event, JournalState, WriteKind};
use clarify_core::{Error, ParsedFile, Result, Snapshot, digest};

use super::read::Locked;
use super::{Project, ReadOptions};
use crate::documents::Replaced;

const ATTEMPTS: usize = 8;

/// What to do to a document.
#[derive(Default)]
pub(super) struct Save {
    /// Its new content. Null leaves the file alone.
    pub file: Option<ParsedFile>,
    /// The answers that change, which are on record before the file has them.
    pub answers: Option<(WriteKind, Vec<AnswerChange>)>,
    /// Recorded once the file is written.
    pub events: Vec<Event>,
    /// Undo takes the change to the file back, by its very text.
    pub is_undoable: bool,
    /// Whose word it is, where that is not the person's.
    pub by: Option<String>,
}

/// Names one thing that the person does, in however many files. Later ids sort after earlier ones.
pub(super) fn new_operation() -> String {
    format!("{:x}-{:x}", jiff::Timestamp::now().as_nanosecond(), std::process::id())
}

impl Save {
    pub fn of_answers(
        snapshot: &Snapshot,
        action: WriteKind,
        edits: &[AnswerEdit],
    ) -> Result<Self> {
        let (file, changes) = snapshot.file()?.with_edits(edits)?;
        Ok(Self {
            file: Some(file),
            answers: Some((action, changes)),
            is_undoable: true,
            ..Self::default()
        })
    }

    pub fn of_file(file: ParsedFile, note: String) -> Self {
        Self { file: Some(file), events: vec![Event::Noted { message: note }], ..Self::default() }
    }

    /// Whether it holds anything that the person said or did.
    fn needs_record(&self) -> bool {
        self.answers.is_some()
            || self.is_undoable
            || (self.file.is_none() && !self.events.is_empty())
    }

    pub fn undoable(self) -> Self {
        Self { is_undoable: true, ..self }
    }

    pub fn of_events(events: impl IntoIterator<Item = Event>) -> Self {
        Self { events: events.into_iter().collect(), ..Self::default() }
    }
}

impl Project {
    /// The same project, for what is no change of the person's.
    pub(super) fn without_hold(&self) -> Self {
        let mut project = self.clone();
        project.storage.holds = false;
        project
    }

    /// Adds a record that only informs to each journal that is due one, and so cannot fail.
    pub(super) fn inform(&self, due: impl Fn(&JournalState) -> Option<Event>) {
        for path in self.documents() {
            let state = self.storage.journals.state(&self.storage.documents.real_path(path));
            if state.is_ok_and(|state| due(&state).is_some()) {
                let _ = self
                    .journal_with_state(path)
                    .and_then(|(mut journal, state)| journal.record(due(&state)));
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
        self.edit_in(&new_operation(), path, plan)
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
        planned.map(|(_, result)| result).map_err(|error| error.in_file(self.name_of(path)))
    }

    pub(super) fn edit_in<T>(
        &self,
        operation: &str,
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
            let replaced = self.apply(operation, &mut locked, save)?;
            // Decisions list no questions, so this is the first that the catalog hears of them.
            if !locked.snapshot.state.has_saved() {
                self.storage.journals.catalog(
                    &locked.real,
                    &locked.snapshot.state,
                    &*self.storage.documents,
                );
            }
            Ok((replaced == Replaced::Done).then_some(result))
        };
        let result =
            std::iter::repeat_with(&mut attempt).take(ATTEMPTS).find_map(Result::transpose);
        let busy = "another program keeps rewriting this file; try again when it is done";
        result.unwrap_or_else(|| Err(Error::Busy(busy.into()))).map_err(|mut error| {
            // An error's message may quote an answer, so only its code is logged.
            tracing::warn!(file = %path.display(), error = %serde_json::json!(error)["code"], "not saved");
            if let Error::Journal(cause) = &mut error {
                cause.insert_str(0, "the change was not kept, since ");
            }
            error.in_file(self.name_of(path))
        })
    }

    fn apply(&self, operation: &str, locked: &mut Locked, save: Save) -> Result<Replaced> {
        let Save { file, answers, events, is_undoable, by } = save;
        let Locked { real, bytes, snapshot, journal, .. } = locked;
        if file.is_none() && events.is_empty() {
            return Ok(Replaced::Done);
        }
        let edits = snapshot
            .file
            .iter()
            .zip(&file)
            .filter(|_| is_undoable)
            .flat_map(|(old, new)| old.edits_to(new))
            .collect();
        let operation = Event::Operation {
            id: operation.into(),
            by: by.or_else(|| self.storage.person()),
            edits,
        };
        // The hold is on record before an agent can see the change.
        let hold = snapshot.state.holding().filter(|_| self.storage.holds);
        let opening = snapshot.state.abandonment().into_iter().chain(hold).chain([operation]);
        let Some(file) = file else {
            return journal.record(opening.chain(events)).map(|()| Replaced::Done);
        };
        let has_answers = answers.is_some();
        let write = answers.map(|(action, changes)| Event::Write { action, changes });
        journal.record(opening.chain(write))?;

        let replaced = self.storage.documents.replace(real, bytes.as_deref(), file.bytes());
        tracing::info!(file = %real.display(), outcome = ?replaced.as_ref().ok(), "save");
        let outcome = match &replaced {
            Ok(Replaced::Done) => {
                [Event::Saved { digest: digest(file.bytes()) }].into_iter().chain(events).collect()
            }
            Ok(Replaced::Outdated) if has_answers => {
                vec![Event::Failed { cause: "the file changed meanwhile".into() }]
            }
            Err(error) if has_answers => vec![Event::Failed { cause: error.to_string() }],
            _ => Vec::new(),
        };
        // Should this fail, the next read learns the outcome from the file itself.
        let _ = journal.record(outcome);
        replaced
    }
}
