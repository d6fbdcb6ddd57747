use std::path::{Path, PathBuf};

use clarify_core::{Error, Result};

use super::{CONTEXT, MISSION};
use crate::Workspace;
use crate::files::{self, real_path, text_of};

/// One set of question and decision files. Its methods reach those files and no others.
#[derive(Debug, Clone, PartialEq)]
pub struct Project {
    pub(crate) id: String,
    dir: PathBuf,
    /// The clarifications, which evaluations and decisions refer to, come first.
    pub(crate) questions: Vec<PathBuf>,
    pub(super) has_clarifications: bool,
    pub(crate) decisions: Option<PathBuf>,
    pub(crate) has_mission_folder: bool,
    /// What links may lead into.
    pub(super) bounds: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) workspace: Workspace,
}

impl Project {
    pub(crate) fn empty(dir: &Path, workspace: &Workspace) -> Self {
        Self {
            id: text_of(dir),
            dir: dir.to_owned(),
            questions: Vec::new(),
            has_clarifications: false,
            decisions: None,
            has_mission_folder: false,
            bounds: [dir.to_owned()].into_iter().chain(workspace.second_root.clone()).collect(),
            warnings: Vec::new(),
            workspace: workspace.clone(),
        }
    }

    /// The same project once all its files are gone.
    pub(crate) fn emptied(&self) -> Self {
        Self { id: self.id.clone(), ..Self::empty(&self.dir, &self.workspace) }
    }

    /// Its folder, or its file where only that was opened.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn name(&self) -> String {
        self.dir
            .file_name()
            .map_or_else(|| text_of(&self.dir), |name| name.to_string_lossy().into())
    }

    pub fn clarifications_file(&self) -> Result<&Path> {
        let file = self.questions.first().filter(|_| self.has_clarifications);
        file.map(PathBuf::as_path)
            .ok_or_else(|| self.lacks("clarifications.json or clarifications.md"))
    }

    pub fn decisions_file(&self) -> Result<&Path> {
        self.decisions.as_deref().ok_or_else(|| self.lacks("decisions.json or decisions.md"))
    }

    fn lacks(&self, what: &str) -> Error {
        Error::NotFound(format!("there is no {what}")).in_file(self.dir.display())
    }

    pub(crate) fn mission_file(&self, name: &str) -> PathBuf {
        self.dir.join(MISSION).join(name)
    }

    /// Where a file that stands beside the clarifications may be, the likeliest first.
    pub(crate) fn places_of(&self, name: &str) -> Vec<PathBuf> {
        let second = self
            .workspace
            .second_root
            .as_ref()
            .zip(self.dir.file_name())
            .map(|(root, skill)| root.join(skill));
        second
            .into_iter()
            .chain([self.dir.clone(), self.dir.join(CONTEXT)])
            .map(|dir| dir.join(name))
            .collect()
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &PathBuf> {
        self.questions.iter().chain(&self.decisions)
    }

    /// A path as the person knows it.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        text_of(path.strip_prefix(&self.dir).unwrap_or(path))
    }

    /// The real path of one of this project's documents. Any other path is refused.
    pub(crate) fn admit(&self, path: &Path) -> Result<PathBuf> {
        if !self.documents().any(|document| document == path) {
            return Err(Error::OutOfScope("this is not a file of the project".into()));
        }
        self.within_bounds(path)
    }

    pub(crate) fn within_bounds(&self, path: &Path) -> Result<PathBuf> {
        let real = real_path(path);
        if !self.bounds.iter().any(|bound| real.starts_with(bound)) {
            return Err(Error::OutOfScope(
                "this is a link that leads out of the opened folder".into(),
            ));
        }
        Ok(real)
    }

    /// The text of a file beside the documents, such as an evaluation.
    pub(crate) fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = self.within_bounds(path).and_then(|real| files::read(&real));
        bytes.map(clarify_core::decode).map_err(|error| error.in_file(self.name_of(path)))
    }

    /// The same project with a document that may not exist yet.
    pub(crate) fn with_document(&self, path: &Path) -> Self {
        let mut project = self.clone();
        if !self.documents().any(|document| document == path) {
            project.questions.push(path.to_owned());
        }
        project
    }
}
