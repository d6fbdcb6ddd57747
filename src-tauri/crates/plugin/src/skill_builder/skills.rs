//! Where a skill is.

use std::path::PathBuf;
use std::sync::PoisonError;

use clarify_core::{Error, Result};
use clarify_workspace::{Project, Workspace};

use crate::roots::Roots;
use crate::state::Clarify;

fn has_documents(project: &Project) -> bool {
    project.clarifications_file().is_ok() || project.decisions_file().is_ok()
}

impl Clarify {
    pub(super) fn roots(&self) -> Result<Roots> {
        let roots = self.roots.lock().unwrap_or_else(PoisonError::into_inner).clone();
        roots.ok_or_else(|| Error::Invalid("the host has not set its roots".into()))
    }

    pub(crate) fn set_roots(&self, skills: PathBuf, workspace: PathBuf) -> Result<()> {
        self.started();
        let old = self.roots()?;
        let new = Roots { skills, workspace, ..old.clone() };
        *self.roots.lock().unwrap_or_else(PoisonError::into_inner) = Some(new.clone());
        self.session.set_workspace_dir(&new.workspace);
        // A root that is not there yet is opened once a skill is looked for in it.
        new.both().into_iter().for_each(|root| drop(self.session.open(root)));
        let real = |root: &PathBuf| self.workspace.real_path(root);
        let left =
            old.both().map(real).into_iter().filter(|root| !new.both().map(real).contains(root));
        left.for_each(|root| self.session.close(&root));
        Ok(())
    }

    /// Its project under the skills root, unless only the other root has documents. A skill that
    /// cannot be found for sure is an error, never one with nothing in its way.
    pub(crate) fn skill(&self, name: &str) -> Result<Project> {
        let roots = self.roots()?;
        let workspace = self.workspace.clone().with_workspace_dir(Some(&roots.workspace));
        let found = self.config.records.as_ref().map(|records| records.find(name)).transpose();
        let id =
            found.map_err(|error| Error::Io(error.to_string()))?.flatten().map(|found| found.id);
        let name = id.as_deref().unwrap_or(name);
        Workspace::require_skill_name(name)?;
        let named = self.config.skill_folder.as_ref().map(|folder_of| folder_of(name)).transpose();
        let named = named.map_err(|cause| Error::NotFound(cause).in_file(name))?;
        let folder = named.as_deref().unwrap_or(name.as_ref());
        let holds = |root: &&PathBuf| {
            folder.is_relative()
                || workspace.real_path(folder).starts_with(workspace.real_path(root))
        };
        let places =
            roots.both().into_iter().filter(holds).map(|root| workspace.skill_in(root, folder));
        let places = places.collect::<Result<Vec<_>>>()?.into_iter().rev();
        let project = places
            .max_by_key(|project| (has_documents(project), project.dir().join("context").is_dir()));
        let project = project.ok_or_else(|| {
            Error::OutOfScope("this is in neither root".into()).in_file(folder.display())
        })?;
        if !has_documents(&project) && self.config.records.is_none() {
            workspace.require_absent(
                &roots.both().map(PathBuf::as_path),
                named.is_none().then_some(name),
            )?;
        }
        Ok(project)
    }

    /// Where this fails, the answers show as lost, and the person says what becomes of them.
    pub(crate) fn finish_reruns(&self) {
        self.reruns.finish_each(|skill, before| {
            let (_changing, Ok(project)) = (self.changing.read(), self.skill(skill)) else {
                return;
            };
            let unseen = || project.before_rerun(&project.view());
            let _ = before.get(project.dir()).cloned().unwrap_or_else(unseen).finish();
            self.session.look_again(vec![project.dir().into()]);
        });
    }

    pub(super) fn follow_skill(&self, name: &str) -> Result<String> {
        let project = self.skill(name)?;
        if !self.session.reaches(project.dir()) {
            self.roots()?.both().into_iter().for_each(|root| drop(self.session.open(root)));
        }
        self.session.follow_folder(project.dir())
    }
}
