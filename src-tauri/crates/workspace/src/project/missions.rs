//! A mission's plan, its generation and its log.

use std::fs::File;
use std::io::Write;

use clarify_core::plan::{LogEntry, LogLevel, PathKind, PlanReview, generate};
use clarify_core::{Error, Mission, ParsedFile, Result, digest};
use schemars::JsonSchema;
use serde::Serialize;

use super::write::Save;
use super::{PLAN, Project};
use crate::documents::files::{create_parent, io_error, real_path};
use crate::documents::text_of;

const MISSION_FILE: &str = "mission.md";

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Generated {
    pub file: String,
    pub mission: Mission,
    /// Where the mission that was replaced is kept.
    pub backup: Option<String>,
    pub next_step: String,
}

impl Project {
    /// Analyzes and validates `plan.json`. It runs nothing and creates nothing.
    pub fn review_plan(&self) -> Result<PlanReview> {
        let path = self.mission_file(PLAN);
        let kind_of = |planned: &str| {
            let real = real_path(&self.dir().join(planned));
            match real.strip_prefix(self.dir()) {
                Err(_) => PathKind::OutsideProject,
                Ok(within) if within.iter().any(|part| part.eq_ignore_ascii_case(".git")) => {
                    PathKind::InGit
                }
                Ok(_) if real.is_dir() => PathKind::Folder,
                Ok(_) if real.exists() => PathKind::File,
                Ok(_) => PathKind::Missing,
            }
        };
        PlanReview::of(&self.read_text(&path)?, kind_of)
            .map_err(|error| error.in_file(self.name_of(&path)))
    }

    /// Writes the planned mission. `approved` is the digest of the plan that the person saw.
    pub fn generate_mission(&self, approved: Option<&str>) -> Result<Generated> {
        let review = self.review_plan()?;
        if approved.is_some_and(|digest| digest != review.digest) {
            let cause = "the plan changed while you were reading it; review it again";
            return Err(Error::Refused(cause.into()));
        }
        let path = self.mission_file(MISSION_FILE);
        let now = jiff::Zoned::now();
        let time = now.strftime("%Y%m%d%H%M%S").to_string();
        let new_id = format!("{time}-{:04}", now.subsec_nanosecond() / 100_000);
        let generated = self.with_document(&path).edit(&path, |snapshot| {
            let current = snapshot.existing()?;
            let file = generate(&review, current.map(|file| &file.document), &new_id)?;
            let is_clarifying = current
                .and_then(|file| file.document.mission.as_ref())
                .is_some_and(Mission::is_clarifying);
            if is_clarifying && snapshot.recovery.losses().next().is_some() {
                let cause = "a rewrite lost some answers; restore or dismiss them first";
                return Err(Error::Refused(cause.into()));
            }
            let replaced = current.filter(|current| current.bytes() != file.bytes());
            let generated = Generated {
                file: text_of(&path),
                mission: file.document.mission.clone().unwrap_or_default(),
                backup: replaced.map(|old| self.back_up(old.bytes(), &time)).transpose()?,
                next_step:
                    "The mission is planned. The agent starts on it once `clarify check` passes."
                        .into(),
            };
            Ok((Save::of_file(file, "Generated the planned mission.".into()), generated))
        })?;
        // To approve is to say "go on", unless more would go that the person has not been shown.
        let planned = self.with_document(&path);
        let sending = self.storage.holds.then(|| planned.send_review());
        let is_as_written = || {
            planned
                .read(&path)
                .is_ok_and(|file| file.document.mission.as_ref() == Some(&generated.mission))
        };
        if let Some(review) = sending.filter(|all| all.is_covered_by_approval() && is_as_written())
        {
            planned.send(Some(&review.digest))?;
        }
        // The mission is written, and a log that cannot be must not make that look like a failure.
        let _ = self.log(
            &format!("Generated a track {} mission", review.analysis.track),
            LogLevel::Success,
            "generate",
        );
        Ok(generated)
    }

    fn back_up(&self, bytes: &[u8], time: &str) -> Result<String> {
        let path = self.mission_file("replaced").join(format!("{time}-{}.md", &digest(bytes)[..6]));
        let real = self.within_bounds(&path)?;
        // Outdated means that this very copy is there already.
        let _ = self.storage.documents.replace(&real, None, bytes)?;
        Ok(text_of(&path))
    }

    /// Appends a line to `.mission/execution.log`.
    pub fn log(&self, message: &str, level: LogLevel, step: &str) -> Result<LogEntry> {
        let mission = self.read_text(&self.mission_file(MISSION_FILE)).and_then(ParsedFile::read);
        let entry = LogEntry {
            time: format!("{:.0}", jiff::Timestamp::now()),
            level,
            msg: message.to_owned(),
            mission_id: mission.ok().and_then(|file| file.document.mission?.id).unwrap_or_default(),
            step: step.to_owned(),
        };
        let path = self.mission_file("execution.log");
        let append = |real: std::path::PathBuf| {
            create_parent(&real)?;
            let file = File::options().append(true).create(true).open(real);
            file.and_then(|mut file| file.write_all(entry.line().as_bytes()))
                .map_err(|error| io_error(&error))
        };
        self.within_bounds(&path)
            .and_then(append)
            .map_err(|error| error.in_file(self.name_of(&path)))?;
        Ok(entry)
    }
}
