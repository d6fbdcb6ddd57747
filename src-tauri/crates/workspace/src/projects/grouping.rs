//! Sorts an index's files into projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clarify_core::Syntax;

use super::role::Role;
use super::{CONTEXT, Index, MISSION, Project};
use crate::files::{real_path, syntax_of, text_of};

const AIDLC_FOLDERS: [&str; 2] = ["aidlc-docs", "aidlc"];

impl Index {
    pub fn projects(&self) -> Vec<Project> {
        let mut homes: BTreeMap<&Path, Vec<(Role, &Path)>> = BTreeMap::new();
        for (dir, folder) in &self.folders {
            if dir.ends_with(MISSION) {
                homes.entry(home_of(dir)).or_default();
            }
            for (path, role) in
                folder.files.iter().filter_map(|(path, (_, role))| Some((path, (*role)?)))
            {
                let home = if role == Role::RepositoryQuestions {
                    self.repository_of(dir)
                } else {
                    home_of(dir)
                };
                homes.entry(home).or_default().push((role, path));
            }
        }
        if let Some(file) = &self.file {
            let mut files = homes.remove(home_of(&self.root)).unwrap_or_default();
            let role = Role::of_named(file, &self.workspace);
            // The named file stands in for its twin in the other syntax.
            files.retain(|(other, path)| {
                path.with_extension("") != file.with_extension("")
                    && !(other.is_decisions() && role.is_decisions())
            });
            files.push((role, file));
            let mut project = self.project(home_of(&self.root), files);
            project.id = text_of(file);
            project.bounds.push(real_path(file));
            return vec![project];
        }
        homes.retain(|_, files| {
            files.is_empty() || files.iter().any(|(role, _)| *role != Role::DecisionsByName)
        });
        let mut projects: Vec<_> =
            homes.into_iter().map(|(home, files)| self.project(home, files)).collect();
        // A deleted file stays in its project until its answers are dismissed. Missions are meant to
        // be moved away, and a JSON twin has taken the answers over.
        for path in self.workspace.deleted_documents(&self.root) {
            let is_expected = path.parent().is_some_and(|dir| dir.ends_with(MISSION))
                || path.with_extension("json").exists();
            if let Some(project) = projects
                .iter_mut()
                .rfind(|project| path.starts_with(project.dir()))
                .filter(|_| !is_expected)
            {
                project.questions.push(path);
            }
        }
        projects
    }

    /// The nearest repository, else the folder that holds the AI-DLC folder, else the root.
    fn repository_of<'a>(&'a self, dir: &'a Path) -> &'a Path {
        let known = || dir.ancestors().map_while(|dir| Some((dir, self.folders.get(dir)?)));
        let holds_aidlc = |folder: &super::index::Folder| {
            folder.subfolders.iter().any(|sub| AIDLC_FOLDERS.iter().any(|name| sub.ends_with(name)))
        };
        let repository = known().find(|(_, folder)| folder.is_repository);
        repository
            .or_else(|| known().filter(|(_, folder)| holds_aidlc(folder)).last())
            .map_or(&self.root, |(dir, _)| dir)
    }

    fn project(&self, home: &Path, mut files: Vec<(Role, &Path)>) -> Project {
        let mut project = Project::empty(home, &self.workspace);
        project.bounds.push(self.root.clone());
        project.has_mission_folder = self.has_folder(&home.join(MISSION));

        let is_usual = |path: &Path| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("clarifications"))
        };
        let is_json = |path: &Path| syntax_of(path) == Some(Syntax::Json);
        files.sort_by_key(|&(role, path)| {
            (role.min(Role::Decisions), !is_usual(path), !is_json(path), path)
        });
        let has_named = files.iter().any(|(role, _)| *role == Role::Clarifications);
        for (role, path) in files {
            let is_twin = |used: &&PathBuf| used.with_extension("") == path.with_extension("");
            let preferred = match role {
                _ if role.is_decisions() => project.decisions.as_ref(),
                Role::OtherClarifications if has_named && self.file.as_deref() != Some(path) => {
                    continue;
                }
                Role::Clarifications => project.questions.iter().find(is_twin),
                _ => None,
            };
            match preferred.map(|used| {
                format!("{} is used, and {} is not.", project.name_of(used), project.name_of(path))
            }) {
                Some(warning) => project.warnings.push(warning),
                None if role.is_decisions() => project.decisions = Some(path.to_owned()),
                None => {
                    project.has_clarifications |= role <= Role::OtherClarifications;
                    project.questions.push(path.to_owned());
                }
            }
        }
        project
    }
}

/// The project's folder, for a folder that holds its usual files.
fn home_of(dir: &Path) -> &Path {
    dir.parent().filter(|_| dir.ends_with(CONTEXT) || dir.ends_with(MISSION)).unwrap_or(dir)
}
