//! One project: the one read path, the one write path, and what a person does through them.

mod answers;
mod archive;
mod colleagues;
mod content;
mod contradictions;
mod decisions;
mod dismissals;
mod hosts;
mod job;
mod jobs;
mod label;
mod missions;
mod publishing;
mod read;
mod recall;
mod record;
mod recovery;
mod request;
mod rerun;
mod rounds;
mod sending;
mod summary;
mod undo;
mod view;
mod write;

use std::path::{Path, PathBuf};

pub use answers::AnswerRequest;
pub use archive::Archived;
use clarify_core::{Error, Evaluation, Result};
pub use colleagues::{HandedOff, HandingOff};
pub use contradictions::Upheld;
pub use dismissals::Dismissal;
pub use job::{BriefState, Job, RoundProgress};
pub use jobs::{Evaluated, Written};
pub use missions::Generated;
pub(crate) use read::ReadOptions;
pub use recovery::RestoreReport;
pub use rerun::Rerun;
pub use sending::{Sent, TakenBack};
pub use summary::{FileSummary, ProjectSummary};
pub use undo::Undone;
pub use view::ProjectView;

use crate::discovery::names::aidlc_folder_of;
use crate::discovery::{CONTEXT, MISSION, Members};
use crate::documents::files::BranchCopy;
use crate::documents::text_of;
use crate::remote::origin_of;
use crate::storage::Storage;

const PLAN: &str = "plan.json";

fn name_of_folder(dir: &Path) -> String {
    if let Some(origin) = BranchCopy::at(dir).and_then(|_| origin_of(dir)) {
        return origin.repository;
    }
    dir.file_name().map_or_else(|| text_of(dir), |name| name.to_string_lossy().into())
}

/// One set of question and decision files. Its methods reach those files and no others.
#[derive(Debug, Clone, PartialEq)]
pub struct Project {
    pub(crate) members: Members,
    pub(crate) storage: Storage,
}

impl Project {
    /// Every path whose change can change its view.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let others = self.places_of(Evaluation::FILE).into_iter().chain([self.mission_file(PLAN)]);
        self.documents().cloned().chain(others).collect()
    }

    pub(crate) fn journal_files(&self) -> Vec<PathBuf> {
        let Storage { documents, journals, .. } = &self.storage;
        self.documents().map(|path| journals.path(&documents.real_path(path))).collect()
    }

    /// Its folder, or its file where only that was opened.
    pub fn id(&self) -> &str {
        &self.members.id
    }

    pub fn dir(&self) -> &Path {
        &self.members.dir
    }

    pub fn name(&self) -> String {
        self.storage.documents.label(self.dir()).unwrap_or_else(|| name_of_folder(self.dir()))
    }

    pub fn clarifications_file(&self) -> Result<&Path> {
        let file = self.members.questions.first().filter(|_| self.members.has_clarifications);
        file.map(PathBuf::as_path).ok_or_else(|| self.lacks_document("clarifications"))
    }

    pub fn decisions_file(&self) -> Result<&Path> {
        self.members.decisions.as_deref().ok_or_else(|| self.lacks_document("decisions"))
    }

    fn lacks_document(&self, stem: &str) -> Error {
        match self.storage.documents.label(self.dir()) {
            Some(name) => Error::NotFound(format!("{name} has no {stem}")),
            None => self.lacks(&format!("{stem}.json or {stem}.md")),
        }
    }

    fn lacks(&self, what: &str) -> Error {
        Error::NotFound(format!("there is no {what}")).in_file(self.members.dir.display())
    }

    fn mission_file(&self, name: &str) -> PathBuf {
        self.members.dir.join(MISSION).join(name)
    }

    /// Where a file that stands beside the clarifications may be, the likeliest first.
    fn places_of(&self, name: &str) -> Vec<PathBuf> {
        let second = self
            .storage
            .second_root
            .as_ref()
            .zip(self.members.dir.file_name())
            .map(|(root, skill)| root.join(skill));
        second
            .into_iter()
            .chain([self.members.dir.clone(), self.members.dir.join(CONTEXT)])
            .map(|dir| dir.join(name))
            .collect()
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &PathBuf> {
        self.members.questions.iter().chain(&self.members.decisions)
    }

    fn has_document(&self, path: &Path) -> bool {
        self.documents().any(|document| document == path)
    }

    /// Whether a file at this path is, or would be, one of its own.
    fn is_beside(&self, path: &Path) -> bool {
        self.documents().any(|own| own.parent() == path.parent())
            || path.parent() == Some(&self.dir().join(MISSION))
            || aidlc_folder_of(path).is_some_and(|folder| folder.parent() == Some(self.dir()))
    }

    fn name_of(&self, path: &Path) -> String {
        self.storage.documents.label(path).unwrap_or_else(|| self.members.name_of(path))
    }

    /// The error with the document's name, and with its line where a person can go there.
    fn placed(&self, error: Error, path: &Path) -> Error {
        let is_record = self.storage.documents.label(path).is_some();
        if is_record { error.without_line() } else { error }.in_file(self.name_of(path))
    }

    /// The real path of one of this project's documents. Any other path is refused.
    fn authorize_path(&self, path: &Path) -> Result<PathBuf> {
        if !self.has_document(path) {
            return Err(Error::OutOfScope("this is not a file of the project".into()));
        }
        let real = self.within_bounds(path)?;
        if real != path && self.storage.is_request(path) {
            return Err(Error::OutOfScope("this is a link, and none is followed there".into()));
        }
        Ok(real)
    }

    fn within_bounds(&self, path: &Path) -> Result<PathBuf> {
        let real = self.storage.documents.real_path(path);
        let mut bounds =
            self.members.bounds.iter().chain([&self.members.dir]).chain(&self.storage.second_root);
        if !bounds.any(|bound| real.starts_with(bound)) {
            let cause = "this is a link that leads out of the opened folder";
            return Err(Error::OutOfScope(cause.into()));
        }
        Ok(real)
    }

    /// The text of a file beside the documents, such as an evaluation.
    fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = self.within_bounds(path).and_then(|real| self.storage.documents.read(&real));
        bytes.and_then(clarify_core::decode).map_err(|error| error.in_file(self.name_of(path)))
    }

    fn user_context(&self) -> Result<Option<String>> {
        let path =
            self.places_of("user-context.md").into_iter().find(|path| self.storage.exists(path));
        path.map(|path| self.read_text(&path)).transpose()
    }

    /// The same project with a document that may not exist yet.
    fn with_document(&self, path: &Path) -> Self {
        let mut project = self.clone();
        if !self.has_document(path) {
            project.members.questions.push(path.to_owned());
        }
        project
    }
}
