//! Tidying the inbox: looking at what came, and putting away what no longer matters.

use std::path::PathBuf;

use clarify_core::Result;
use clarify_core::check::Remedy;
use schemars::JsonSchema;
use serde::Serialize;

use super::Project;
use super::write::Save;
use crate::documents::text_of;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Archived {
    /// The files that were put away, or brought back.
    pub files: Vec<String>,
    /// The guards and lost answers in them, which still want the person.
    pub still_blocked: Vec<String>,
}

impl Project {
    /// Puts these files away or brings them back, in one operation. With none named, all that can
    /// be read.
    pub fn archive(&self, named: Option<&[PathBuf]>, is_archived: bool) -> Result<Archived> {
        if self.archive_signed(is_archived)? {
            return Ok(Archived {
                files: self.documents().map(|path| text_of(path)).collect(),
                still_blocked: Vec::new(),
            });
        }
        let readable = self.documents().filter(|path| named.is_none() && self.read(path).is_ok());
        let mut paths: Vec<_> = readable.chain(named.unwrap_or_default()).collect();
        if paths.is_empty() {
            // Trying it gives the reason.
            paths.push(self.documents().next().ok_or_else(|| self.lacks("file of questions"))?);
        }
        let (author, project, mut files) = (self.author(), self.without_hold(), Vec::new());
        for path in &paths {
            let has_changed = project.edit_in(&author, path, |snapshot| {
                let document = &snapshot.file()?.document;
                document.require_intact()?;
                let deeds = document.archiving(is_archived);
                Ok((Save::of(deeds.iter().flatten().cloned()), deeds.is_some()))
            })?;
            files.extend(has_changed.then(|| text_of(path)));
        }
        let is_meant =
            |file: &String| named.is_none() || paths.iter().any(|path| text_of(path) == *file);
        let blockers = self.view().check.blockers.into_iter().filter(|blocker| {
            is_archived
                && !matches!(blocker.remedy, Remedy::Send | Remedy::BringBack)
                && blocker.file.as_ref().is_some_and(is_meant)
        });
        Ok(Archived { files, still_blocked: blockers.map(|blocker| blocker.summary).collect() })
    }

    /// Notes that the person has had the project before them.
    pub fn mark_viewed(&self) {
        self.inform(clarify_core::journal::Ledger::viewing);
    }
}
