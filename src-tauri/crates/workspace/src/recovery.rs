//! Getting lost answers back, and the history that holds them all.

use std::collections::HashSet;
use std::path::Path;

use clarify_core::journal::{
    Action, Event, HistoryEntry, Intent, Loss, Recovery, Resolution, history,
};
use clarify_core::{Document, Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use crate::Project;
use crate::look::{Look, Purpose};
use crate::write::Edit;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct RestoreReport {
    pub restored: Vec<Loss>,
    pub dismissed: Vec<Loss>,
    /// What still needs attention.
    pub dropped: Vec<Loss>,
    pub conflicts: Vec<Loss>,
    pub unmatched: Vec<Loss>,
}

impl Project {
    pub fn restore(
        &self,
        path: &Path,
        resolution: &Resolution,
        dry_run: bool,
    ) -> Result<RestoreReport> {
        let plan = |look: &Look| {
            if let Some(problem) = &look.journal_problem {
                return Err(problem.clone());
            }
            let is_gone = look.bytes().is_none() && look.recovery != Recovery::default();
            let document = if is_gone { &Document::default() } else { &look.file()?.document };
            let (intents, events) = resolution.plan(&look.recovery, document)?;
            let report = RestoreReport::of(look, &intents, &events);
            let edit = if intents.is_empty() {
                Edit::of_events(events)
            } else {
                Edit::of_answers(look, Action::Restore, &intents)?
            };
            Ok((edit, report))
        };
        if !dry_run {
            return self.edit(path, plan);
        }
        let planned = self.look(path, Purpose::Read).and_then(|look| plan(&look));
        planned.map(|(_, report)| report).map_err(|error| error.in_file(self.name_of(path)))
    }

    /// Oldest first. The file need not exist any more.
    pub fn history(&self, path: &Path) -> Result<Vec<HistoryEntry>> {
        let records = self.look(path, Purpose::Read).and_then(|look| {
            let missing = look.file().err().filter(|error| matches!(error, Error::NotFound(_)));
            let records = look.journal_problem.map_or(Ok(look.journal), Err)?.records()?;
            missing.filter(|_| records.is_empty()).map_or(Ok(records), Err)
        });
        records
            .map(|records| history(records.into_iter()))
            .map_err(|error| error.in_file(self.name_of(path)))
    }
}

impl RestoreReport {
    fn of(look: &Look, intents: &[Intent], events: &[Event]) -> Self {
        let restored: HashSet<&String> =
            intents.iter().map(|i| i.moved_from.as_ref().unwrap_or(&i.key)).collect();
        let dismissed = events.iter().filter_map(|event| match event {
            Event::Dismissed { question, .. } => Some(&question.key),
            _ => None,
        });
        let dismissed: HashSet<&String> = dismissed.collect();
        let recovery = &look.recovery;
        let mut report = Self::default();
        let lists = [
            (&recovery.dropped, &mut report.dropped),
            (&recovery.conflicts, &mut report.conflicts),
            (&recovery.unmatched, &mut report.unmatched),
            (&recovery.drafts, &mut Vec::new()),
        ];
        for (losses, left) in lists {
            for loss in losses {
                match &loss.question.key {
                    key if restored.contains(key) => report.restored.push(loss.clone()),
                    key if dismissed.contains(key) => report.dismissed.push(loss.clone()),
                    _ => left.push(loss.clone()),
                }
            }
        }
        report
    }
}
