//! The record of who decided what, and its exports.

use std::path::{Path, PathBuf};

use clarify_core::check::SendRule;
use clarify_core::{Document, ExportFormat, Kind, Recorded, Result, Summary};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Project, ProjectView};
use crate::documents::files::{create_parent, write_new};

fn day_of(time: &str) -> String {
    let time = time.parse::<Timestamp>().ok();
    time.map(|time| time.to_zoned(TimeZone::system()).date().to_string()).unwrap_or_default()
}

impl ProjectView {
    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.files.all_files().flat_map(|file| &file.document)
    }

    /// Its decisions, or where it has none, its sent answers.
    pub fn record(&self) -> Vec<Recorded> {
        match self.files.decisions.as_ref().and_then(|file| file.document.as_ref()) {
            Some(decisions) => Recorded::of_decisions(
                decisions,
                self.files.questions.first().and_then(|file| file.document.as_ref()),
            ),
            None => self.documents().flat_map(Recorded::of_answers).collect(),
        }
    }
}

impl Project {
    pub fn record(&self) -> Vec<Recorded> {
        let record = self.view().record();
        match self.storage.send_rule {
            SendRule::HostContinues => record.into_iter().map(Recorded::with_no_send).collect(),
            _ => record,
        }
    }

    /// `only` are ids or keys, and none means all.
    fn summarized<T>(&self, only: &[String], make: impl FnOnce(Summary) -> T) -> Result<T> {
        let view = self.view();
        if let Some(file) = &view.files.decisions {
            file.require_readable()?;
            let required = file.document.iter().try_for_each(|all| all.require(Kind::Decisions));
            required.map_err(|error| error.in_file(&file.name))?;
        }
        let entries = view.record();
        if entries.is_empty() && view.files.decisions.is_none() {
            return Err(self.lacks("decisions.json or decisions.md, and no answer was sent"));
        }
        let documents = view.documents().collect();
        let summary = Summary { project: view.name.clone(), entries, only, documents, day_of };
        summary.require_known().map(|()| make(summary))
    }

    pub fn export_decisions(&self, format: ExportFormat, only: &[String]) -> Result<String> {
        self.summarized(only, |summary| summary.export(format))
    }

    /// Writes a file for each decision into the folder, and none if one of them may not be replaced.
    pub fn export_adrs(
        &self,
        folder: &Path,
        only: &[String],
        may_replace: bool,
    ) -> Result<Vec<PathBuf>> {
        let adrs = self.summarized(only, |summary| summary.adrs())?;
        let adrs: Vec<_> = adrs.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
        let is_taken = |(path, text): &&(PathBuf, String)| {
            std::fs::read(path).is_ok_and(|old| old != text.as_bytes())
        };
        for (path, text) in adrs.iter().filter(is_taken).chain(&adrs) {
            create_parent(path)?;
            write_new(path, text.as_bytes(), may_replace)?;
        }
        Ok(adrs.into_iter().map(|(path, _)| path).collect())
    }
}
