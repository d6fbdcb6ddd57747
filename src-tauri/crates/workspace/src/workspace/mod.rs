//! The way in: the data folder, and the projects that can be found.

mod cache;
mod finished;
mod folders;
mod recall;
mod remotes;
mod requests;
mod sending;
mod settings;
mod sharing;
mod single_files;
mod skills;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use cache::Cache;
use clarify_core::check::SendRule;
use clarify_core::journal::Via;
use clarify_core::{Error, Result};
pub use remotes::{Lookout, RemoteProject, Remotes};
pub use requests::Asking;
pub use settings::{Position, Settings};
pub use sharing::{Listed, Listing, Sharing};
pub use single_files::{Converted, convert, lint, read_reply};

use crate::discovery::{Index, Members};
use crate::documents::Documents;
use crate::documents::files::{Files, create_private_dir, real_path};
use crate::journals::Journals;
use crate::mailbox::Mailboxes;
use crate::platform;
use crate::project::Project;
use crate::storage::Storage;
use crate::waiters::Waiters;

#[derive(Debug, Clone, PartialEq)]
pub struct Workspace {
    data_dir: PathBuf,
    pub(crate) storage: Storage,
}

impl Workspace {
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        // Watches tell of real paths.
        let data_dir = real_path(&data_dir.into());
        let storage = Storage {
            // Watches are shared by all of a user's programs, so some must be left for the others.
            documents: Arc::new(Files { watch_limit: 20_000 }),
            journals: Journals::within(&data_dir),
            settings: data_dir.join("settings.json"),
            waiters: Waiters::within(&data_dir),
            mailboxes: Mailboxes::within(&data_dir),
            requests: data_dir.join("asked"),
            samples: data_dir.join("Samples"),
            has_screen: true,
            holds: false,
            send_rule: SendRule::Required,
            via: Via::CommandLine,
            second_root: None,
            settle_time: Duration::from_millis(150),
        };
        Self { data_dir, storage }
    }

    /// Uses `CLARIFY_DATA_DIR`, or else the platform's data folder.
    pub fn from_environment() -> Result<Self> {
        let named =
            std::env::var_os("CLARIFY_DATA_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let dir = named.or_else(|| Some(platform::data_dir_in(&dirs::data_local_dir()?)));
        dir.map(Self::new)
            .ok_or_else(|| Error::Journal("there is no data folder; set CLARIFY_DATA_DIR".into()))
    }

    /// A second root, whose `<skill>/` folders hold evaluations and user contexts.
    #[must_use]
    pub fn with_workspace_dir(self, root: Option<&Path>) -> Self {
        Self { storage: Storage { second_root: root.map(real_path), ..self.storage }, ..self }
    }

    /// How long a file that another program wrote must rest before it is taken as whole.
    #[must_use]
    pub fn with_settle_time(self, settle_time: Duration) -> Self {
        Self { storage: Storage { settle_time, ..self.storage }, ..self }
    }

    /// For a program that follows projects and shows them to nobody. No question counts as seen.
    #[must_use]
    pub fn without_screen(self) -> Self {
        Self { storage: Storage { has_screen: false, ..self.storage }, ..self }
    }

    /// For a program whose person acts in a window. Where that has a Send button, each change there
    /// makes agents wait until it is pressed.
    #[must_use]
    pub fn in_window(self, has_send_button: bool) -> Self {
        let send_rule = if has_send_button { SendRule::Required } else { SendRule::HostContinues };
        let storage =
            Storage { via: Via::Window, holds: has_send_button, send_rule, ..self.storage };
        Self { storage, ..self }
    }

    /// How many folders to watch before falling back to polling.
    #[must_use]
    pub fn with_watch_limit(self, watch_limit: usize) -> Self {
        self.with_documents(Arc::new(Files { watch_limit }))
    }

    /// Keeps the documents somewhere other than in files. The journals stay in the data folder.
    #[must_use]
    pub fn with_documents(self, documents: Arc<dyn Documents>) -> Self {
        Self { storage: Storage { documents, ..self.storage }, ..self }
    }

    pub(crate) fn project(&self, members: Members) -> Project {
        Project { members, storage: self.storage.clone() }
    }

    pub fn workspace_dir(&self) -> Option<&Path> {
        self.storage.second_root.as_deref()
    }

    pub fn data_dir(&self) -> &Path {
        &self.data_dir
    }

    /// Where a new copy of the samples goes, so that answers given to an earlier one stay.
    pub fn new_samples_dir(&self) -> PathBuf {
        let first = &self.storage.samples;
        let later = (2..).map(|copy| format!("{} {copy}", first.display()).into());
        [first.clone()].into_iter().chain(later).find(|dir| !dir.exists()).unwrap_or_default()
    }

    /// The one name of a path that has several.
    pub fn real_path(&self, path: &Path) -> PathBuf {
        self.storage.documents.real_path(path)
    }

    /// Where an app keeps its log. The folder is made, for its owner alone.
    pub fn log_path(&self) -> std::io::Result<PathBuf> {
        let folder = self.data_dir.join("logs");
        create_private_dir(&folder).map(|()| folder.join("clarify.log"))
    }

    /// The project in this folder, or the only one below it. Without one, an empty project.
    pub fn project_at(&self, dir: &Path) -> Result<Project> {
        let index = Index::of_tree(dir, &self.storage)?.scanned();
        let mut projects = index.projects();
        projects.retain(|project| {
            project.dir == index.root()
                || !project.questions.iter().any(|file| self.storage.is_request(file))
        });
        let own = projects.iter().position(|project| index.root().starts_with(&project.dir));
        Ok(self.project(match own.or((projects.len() == 1).then_some(0)) {
            Some(position) => projects.swap_remove(position),
            None => Members::none_in(index.root()),
        }))
    }

    /// Stands in for a project whose folder does not exist.
    pub fn no_project(&self, dir: &Path) -> Project {
        self.project(Members::none_in(&self.storage.documents.real_path(dir)))
    }

    /// The project in this folder, going by the usual file names and looking no deeper.
    pub fn project_in(&self, dir: &Path) -> Result<Project> {
        let index = Index::of_folder(dir, &self.storage)?.scanned();
        Ok(self.only_project(&index))
    }

    /// The project around a file that the person named, and the file's path within it.
    pub fn project_of(&self, file: &Path) -> Result<(Project, PathBuf)> {
        let index = Index::of_file(&self.file_named(file), &self.storage)?.scanned();
        Ok((self.only_project(&index), index.named().to_owned()))
    }

    /// A project of just these files, whether or not they exist yet.
    pub fn project_of_files(&self, files: &[PathBuf]) -> Result<Project> {
        let here = self.storage.documents.real_path(Path::new("."));
        let mut named = Members { are_named: true, ..Members::none_in(&here) };
        for file in files {
            let (Project { members: around, .. }, path) = self.project_of(file)?;
            named.bounds.extend(around.bounds);
            if around.decisions.as_ref() == Some(&path) && named.decisions.is_none() {
                named.decisions = Some(path);
            } else if around.has_clarifications
                && around.questions.first() == Some(&path)
                && !named.has_clarifications
            {
                // Its evaluation is found from its project's folder.
                (named.dir, named.has_clarifications) = (around.dir, true);
                named.questions.insert(0, path);
            } else if !named.questions.contains(&path) {
                named.questions.push(path);
            }
        }
        Ok(self.project(named))
    }

    fn only_project(&self, index: &Index) -> Project {
        self.project(index.projects().pop().unwrap_or_else(|| Members::none_in(index.root())))
    }
}
