//! The one write path: lock, read afresh, plan, journal, replace, and start over if outrun.

use std::path::Path;

use clarify_core::journal::{AnswerChange, AnswerEdit, Event, WriteKind};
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
}

impl Save {
    pub fn of_answers(
        snapshot: &Snapshot,
        action: WriteKind,
        edits: &[AnswerEdit],
    ) -> Result<Self> {
        let (file, changes) = snapshot.file()?.with_edits(edits)?;
        Ok(Self { file: Some(file), answers: Some((action, changes)), events: Vec::new() })
    }

    pub fn of_file(file: ParsedFile, note: String) -> Self {
        Self { file: Some(file), answers: None, events: vec![Event::Noted { message: note }] }
    }

    pub fn of_events(events: impl IntoIterator<Item = Event>) -> Self {
        Self { events: events.into_iter().collect(), ..Self::default() }
    }
}

impl Project {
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
        mut plan: impl FnMut(&Snapshot) -> Result<(Save, T)>,
    ) -> Result<T> {
        let mut attempt = || {
            let mut locked = self.lock(path, ReadOptions::WRITE, None)?;
            let (save, result) = plan(&locked.snapshot)?;
            Ok((self.apply(&mut locked, save)? == Replaced::Done).then_some(result))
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

    fn apply(&self, locked: &mut Locked, Save { file, answers, events }: Save) -> Result<Replaced> {
        let Locked { real, bytes, snapshot, journal, .. } = locked;
        let Some(file) = file else { return journal.record(events).map(|()| Replaced::Done) };
        let has_answers = answers.is_some();
        let write = answers.map(|(action, changes)| Event::Write { action, changes });
        journal.record(snapshot.state.abandonment().into_iter().chain(write))?;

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
