//! Finding projects: which files matter, and which of them belong together.

mod deleted;
mod grouping;
mod index;
mod moves;
pub(crate) mod names;

use std::path::{Path, PathBuf};

pub(crate) use grouping::home_of;
pub(crate) use index::Index;
pub(crate) use moves::Vanished;

use crate::documents::text_of;

pub(crate) const CONTEXT: &str = "context";
pub(crate) const MISSION: &str = ".mission";

/// The files of one project.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Members {
    pub id: String,
    pub dir: PathBuf,
    /// The clarifications, which evaluations and decisions refer to, come first.
    pub questions: Vec<PathBuf>,
    pub has_clarifications: bool,
    pub decisions: Option<PathBuf>,
    pub has_mission_folder: bool,
    /// Each file was asked for by name, so one that asks nothing is not passed over.
    pub are_named: bool,
    /// What links may lead into, besides the folder and the second root.
    pub bounds: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Members {
    pub fn none_in(dir: &Path) -> Self {
        Self { id: text_of(dir), dir: dir.to_owned(), ..Self::default() }
    }

    /// A path as the person knows it. Within the project it reads the same on every system.
    pub fn name_of(&self, path: &Path) -> String {
        let within = |name| text_of(name).replace(std::path::MAIN_SEPARATOR, "/");
        path.strip_prefix(&self.dir).map_or_else(|_| text_of(path), within)
    }
}
