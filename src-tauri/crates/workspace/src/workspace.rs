use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_core::{Error, Result};

use crate::projects::{Index, Project};
use crate::view::ProjectSummary;

/// Where the journals and settings are, and how patient to be with other programs.
#[derive(Debug, Clone, PartialEq)]
pub struct Workspace {
    pub(crate) data_dir: PathBuf,
    pub(crate) second_root: Option<PathBuf>,
    pub(crate) settle_time: Duration,
    pub(crate) watch_limit: usize,
}

impl Workspace {
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        Self {
            data_dir: data_dir.into(),
            second_root: None,
            settle_time: Duration::from_millis(150),
            // Watches are shared by all of a user's programs, so some must be left for the others.
            watch_limit: 20_000,
        }
    }

    /// Uses `CLARIFY_DATA_DIR`, or else the platform's data folder.
    pub fn from_environment() -> Result<Self> {
        let named =
            std::env::var_os("CLARIFY_DATA_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let dir = named.or_else(|| Some(dirs::data_local_dir()?.join("clarify")));
        dir.map(Self::new)
            .ok_or_else(|| Error::Journal("there is no data folder; set CLARIFY_DATA_DIR".into()))
    }

    /// A second root, whose `<skill>/` folders hold evaluations and user contexts.
    #[must_use]
    pub fn with_workspace_dir(self, root: Option<&Path>) -> Self {
        Self { second_root: root.map(crate::files::real_path), ..self }
    }

    /// How long a file that another program wrote must rest before it is taken as whole.
    #[must_use]
    pub fn with_settle_time(self, settle_time: Duration) -> Self {
        Self { settle_time, ..self }
    }

    /// How many folders to watch before falling back to polling.
    #[must_use]
    pub fn with_watch_limit(self, watch_limit: usize) -> Self {
        Self { watch_limit, ..self }
    }

    pub fn data_dir(&self) -> &Path {
        &self.data_dir
    }

    /// The project in this folder, or the only one below it. Without one, an empty project.
    pub fn project_at(&self, dir: &Path) -> Result<Project> {
        let index = Index::of_tree(dir, self)?.scanned();
        let mut projects = index.projects();
        let own = projects.iter().position(|project| index.root().starts_with(project.dir()));
        let mut project = match own.or((projects.len() == 1).then_some(0)) {
            Some(position) => projects.swap_remove(position),
            None => Project::empty(index.root(), self),
        };
        if !projects.is_empty() {
            let others = clarify_core::count(projects.len(), "project");
            project.warnings.push(format!(
                "This leaves out {others} in folders below; `clarify list` shows them."
            ));
        }
        Ok(project)
    }

    /// Stands in for a project whose folder does not exist.
    pub fn no_project(&self, dir: &Path) -> Project {
        Project::empty(&crate::files::real_path(dir), self)
    }

    /// The project in this folder, going by the usual file names and looking no deeper.
    pub fn project_in(&self, dir: &Path) -> Result<Project> {
        let index = Index::of_folder(dir, self)?.scanned();
        Ok(index.projects().pop().unwrap_or_else(|| Project::empty(index.root(), self)))
    }

    /// A skill's project under one of skill-builder's roots, whether or not it exists yet.
    pub fn skill(&self, root: &Path, name: &str) -> Result<Project> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains("..")
            || name.contains(['/', '\\', ':', '\0'])
        {
            return Err(Error::Invalid(format!("{name:?} is not a skill's name")));
        }
        let dir = crate::files::real_path(&root.join(name));
        if !dir.starts_with(crate::files::real_path(root)) {
            return Err(
                Error::OutOfScope("this is a link that leads out of the root".into()).in_file(name)
            );
        }
        Ok(crate::files::if_present(self.project_in(&dir))?
            .unwrap_or_else(|| self.no_project(&dir)))
    }

    /// The project around a file that the person named, and the file's path within it.
    pub fn project_of(&self, file: &Path) -> Result<(Project, PathBuf)> {
        let index = Index::of_file(file, self)?.scanned();
        let project = index.projects().pop().unwrap_or_else(|| Project::empty(index.root(), self));
        Ok((project, index.named().to_owned()))
    }

    /// Every project under a folder, those that are blocked first.
    pub fn list(&self, dir: &Path) -> Result<Vec<ProjectSummary>> {
        let projects = Index::of_tree(dir, self)?.scanned().projects();
        let mut summaries: Vec<_> =
            projects.iter().map(|project| project.glance().summary()).collect();
        ProjectSummary::sort(&mut summaries);
        Ok(summaries)
    }
}
