//! Skills under a host's roots. One that cannot be looked at is an error, so that it is never taken
//! for one with nothing in its way.

use std::path::Path;

use clarify_core::{Error, Result};

use super::Workspace;
use crate::discovery::CONTEXT;
use crate::documents::{if_present, text_of};
use crate::project::Project;

impl Workspace {
    pub fn require_skill_name(name: &str) -> Result<()> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains("..")
            || name.contains(['/', '\\', ':', '\0'])
        {
            return Err(Error::Invalid(format!("{name:?} is not a skill's name")));
        }
        Ok(())
    }

    /// A skill's project under one of skill-builder's roots, whether or not it exists yet.
    pub fn skill(&self, root: &Path, name: &str) -> Result<Project> {
        Self::require_skill_name(name)?;
        self.skill_in(root, name.as_ref())
    }

    /// The same, by its folder.
    pub fn skill_in(&self, root: &Path, folder: &Path) -> Result<Project> {
        let (root, documents) = (self.real_path(root), &self.storage.documents);
        let dir = self.real_path(&root.join(folder));
        if !dir.starts_with(&root) {
            return Err(Error::OutOfScope("this is a link that leads out of the root".into())
                .in_file(folder.display()));
        }
        for path in [root.join(folder), dir.join(CONTEXT)] {
            let name = || documents.label(&path).unwrap_or_else(|| text_of(&path));
            let listed =
                if_present(documents.list(&path)).map_err(|error| error.in_file(name()))?;
            let own = path
                .parent()
                .zip(path.file_name())
                .map(|(above, name)| self.real_path(above).join(name));
            if listed.is_none() && own != Some(self.real_path(&path)) {
                return Err(Error::Unreadable(
                    "this is a link to a folder that is not there".into(),
                )
                .in_file(path.display()));
            }
        }
        Ok(if_present(self.project_in(&dir))?.unwrap_or_else(|| self.no_project(&dir)))
    }

    /// For a skill that has no documents where it was looked for. Fails if no root is there, or if
    /// a skill with this name lies one folder further down.
    pub fn require_absent(&self, roots: &[&Path], name: Option<&str>) -> Result<()> {
        let listings: Vec<_> =
            roots.iter().filter_map(|root| self.storage.documents.list(root).ok()).collect();
        if listings.is_empty() {
            return Err(Error::NotFound("none of the host's roots can be read".into()));
        }
        let mut below =
            listings.iter().flatten().filter_map(|(folder, _)| Some(folder.join(name?)));
        match below.find(|folder| self.storage.is_folder(&folder.join(CONTEXT))) {
            Some(folder) => Err(Error::Invalid(
                "the skill is here, and the host has not said so; see `skill_folder`".into(),
            )
            .in_file(folder.display())),
            None => Ok(()),
        }
    }
}
