//! Getting lost answers back, and the history that holds them all.

use std::collections::HashSet;
use std::path::Path;

use clarify_core::journal::{
    Act, AnswerEdit, Deed, HistoryEntry, Loss, Recovery, Resolution, history,
};
use clarify_core::receipts::with_receipts;
use clarify_core::{Document, Result, Snapshot};
use schemars::JsonSchema;
use serde::Serialize;

use super::write::Save;
use super::{Project, ReadOptions};

const MERGED: &str = "Put together the answers that git could not merge.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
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
        let plan = |snapshot: &Snapshot| {
            let is_gone =
                snapshot.existing()?.is_none() && snapshot.recovery != Recovery::default();
            let document = if is_gone { &Document::default() } else { &snapshot.file()?.document };
            let (edits, deeds) = resolution.plan(&snapshot.recovery, document)?;
            let report = RestoreReport::of(snapshot, &edits, &deeds);
            let save = if edits.is_empty() {
                let is_unmerged = snapshot.shared.as_ref().is_some_and(|shared| shared.is_unmerged);
                let merged = snapshot.file().ok().filter(|_| is_unmerged).cloned();
                merged
                    .map_or_else(Save::default, |file| Save::of_file(file, MERGED.into()))
                    .and(deeds)
            } else {
                Save::of_answers(snapshot, Act::Restore, &edits)?.and(deeds)
            };
            Ok((save, report))
        };
        self.edit_or_plan(path, dry_run, plan)
    }

    /// Oldest first. The file need not exist any more.
    pub fn history(&self, path: &Path) -> Result<Vec<HistoryEntry>> {
        let entries = self.lock(path, ReadOptions::READ, None).and_then(|locked| {
            let journal = locked.journal_problem.map_or(Ok(locked.journal), Err)?;
            let mut entries = journal.with_entries(|entries| history(entries))?;
            drop(journal);
            if let Some((shared, mailbox)) =
                locked.snapshot.shared.zip(self.storage.mailbox(&locked.real))
            {
                entries = with_receipts(
                    entries,
                    &shared.post,
                    &mailbox.letters_of(&shared.post),
                    mailbox.signers(),
                );
            }
            match (entries, locked.snapshot.file) {
                (entries, Err(missing @ clarify_core::Error::NotFound(_)))
                    if entries.is_empty() =>
                {
                    Err(missing)
                }
                (entries, _) => Ok(entries),
            }
        });
        entries.map_err(|error| error.in_file(self.name_of(path)))
    }
}

impl RestoreReport {
    fn of(snapshot: &Snapshot, edits: &[AnswerEdit], deeds: &[Deed]) -> Self {
        let restored: HashSet<&String> =
            edits.iter().map(|i| i.moved_from.as_ref().unwrap_or(&i.key)).collect();
        let dismissed = deeds.iter().filter_map(|deed| match deed {
            Deed::GiveUp(subject) => Some(&subject.name),
            _ => None,
        });
        let dismissed: HashSet<&String> = dismissed.collect();
        let recovery = &snapshot.recovery;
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
