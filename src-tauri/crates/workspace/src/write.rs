//! The one write path: lock, read afresh, plan, journal, replace, and start over if outrun.

use std::path::Path;

use clarify_core::journal::{Action, Change, Event, Intent};
use clarify_core::{Error, ParsedFile, Result, digest};

use crate::Project;
use crate::files::{self, Replaced};
use crate::look::{Look, Purpose};

const ATTEMPTS: usize = 8;

/// What to do to a document.
#[derive(Default)]
pub(crate) struct Edit {
    /// Its new content. Null leaves the file alone.
    pub file: Option<ParsedFile>,
    /// The answers that change, which are on record before the file has them.
    pub answers: Option<(Action, Vec<Change>)>,
    /// Recorded once the file is written.
    pub events: Vec<Event>,
}

impl Edit {
    pub fn of_answers(look: &Look, action: Action, intents: &[Intent]) -> Result<Self> {
        let (file, changes) = look.file()?.with_intents(intents)?;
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
    /// `plan` may run more than once, each time on the file as it is by then.
    pub(crate) fn edit<T>(
        &self,
        path: &Path,
        mut plan: impl FnMut(&Look) -> Result<(Edit, T)>,
    ) -> Result<T> {
        let mut attempt = || {
            let mut look = self.look(path, Purpose::Write)?;
            let (edit, result) = plan(&look)?;
            Ok((apply(&mut look, edit)? == Replaced::Done).then_some(result))
        };
        let result =
            std::iter::repeat_with(&mut attempt).take(ATTEMPTS).find_map(Result::transpose);
        let busy = || {
            Err(Error::Busy(
                "another program keeps rewriting this file; try again when it is done".into(),
            ))
        };
        result.unwrap_or_else(busy).map_err(|error| {
            match error {
                Error::Journal(cause) => {
                    Error::Journal(format!("the change was not kept, since {cause}"))
                }
                error => error,
            }
            .in_file(self.name_of(path))
        })
    }
}

fn apply(look: &mut Look, Edit { file, answers, events }: Edit) -> Result<Replaced> {
    let Some(file) = file else { return look.journal.record(events).map(|()| Replaced::Done) };
    let has_answers = answers.is_some();
    look.journal.record(
        look.journal
            .ledger
            .abandonment()
            .into_iter()
            .chain(answers.map(|(action, changes)| Event::Write { action, changes })),
    )?;

    let replaced = files::replace(&look.real, look.bytes(), file.bytes());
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
    // Should this fail, the next look learns the outcome from the file itself.
    let _ = look.journal.record(outcome);
    replaced
}
