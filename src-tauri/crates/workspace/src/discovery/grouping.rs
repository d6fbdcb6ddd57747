//! Sorts an index's files into projects.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use clarify_core::{ParsedFile, Role, earlier_twin, syntax_of};

use super::names::{AIDLC_FOLDERS, holds_questions, is_named_as_copy};
use super::{CONTEXT, Index, MISSION, Members, Vanished};
use crate::documents::text_of;

impl Index {
    pub fn projects(&self) -> Vec<Members> {
        self.grouped(self.recorded_after_moves(self.recorded()))
    }

    /// Looking for a move reads the file. Unless answers are missing here, that is left to the
    /// caller, who must do it before a project's first read.
    pub fn projects_before_moves(&self) -> Vec<Members> {
        let recorded = self.recorded();
        let is_whole = self.deleted(recorded.clone()).is_empty();
        self.grouped(if is_whole { recorded } else { self.recorded_after_moves(recorded) })
    }

    fn recorded(&self) -> Vec<PathBuf> {
        self.storage.journals.under(&self.root)
    }

    fn recorded_after_moves(&self, recorded: Vec<PathBuf>) -> Vec<PathBuf> {
        let files = self.folders.values().flat_map(|folder| &folder.files);
        let found = files.filter(|(_, (_, role))| role.is_some()).map(|(path, _)| path);
        let mut found: BTreeSet<&PathBuf> = found.chain(&self.file).collect();
        recorded.iter().for_each(|path| _ = found.remove(path));
        if self.storage.follow_moves(found.into_iter(), &mut Vanished::default()) {
            self.recorded()
        } else {
            recorded
        }
    }

    fn grouped(&self, recorded: Vec<PathBuf>) -> Vec<Members> {
        let mut homes: BTreeMap<&Path, Vec<(Role, &Path)>> = BTreeMap::new();
        let mut unlisted = Vec::new();
        for (dir, folder) in &self.folders {
            if let Some(problem) = folder.problem.as_ref().filter(|_| *dir != self.root) {
                // It stands in for the files that may be in it, and cannot be read either.
                let is_usual = home_of(dir) != dir;
                if holds_questions(dir) || recorded.iter().any(|known| known.starts_with(dir)) {
                    let home = if is_usual { home_of(dir) } else { self.repository_of(dir) };
                    homes.entry(home).or_default().push((Role::RepositoryQuestions, dir));
                } else {
                    unlisted.push((dir, problem));
                }
            }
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
            let role = Role::of_named(
                file,
                || self.storage.documents.read(file).ok(),
                || self.has_stakes(file),
            );
            // The named file stands in for its twin in the other syntax.
            files.retain(|(other, path)| {
                path.with_extension("") != file.with_extension("")
                    && !(other.is_decisions() && role.is_decisions())
            });
            files.push((role, file));
            let mut project = self.project(home_of(&self.root), files);
            project.id = text_of(file);
            project.bounds.push(self.storage.documents.real_path(file));
            return vec![project];
        }
        homes.retain(|_, files| {
            files.is_empty() || files.iter().any(|(role, _)| *role != Role::DecisionsByName)
        });
        let mut projects: Vec<_> =
            homes.into_iter().map(|(home, files)| self.project(home, files)).collect();
        for (dir, problem) in unlisted {
            if let Some(project) =
                projects.iter_mut().rfind(|project| dir.starts_with(&project.dir))
            {
                project
                    .warnings
                    .push(format!("{} was not searched: {problem}.", project.name_of(dir)));
            }
        }
        self.add_deleted(&mut projects, recorded);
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

    /// The name alone is not enough: `questions 2.md` may be the second round.
    fn leave_out_copies(&self, files: &mut Vec<(Role, &Path)>, project: &mut Members) {
        let asked = |path: &Path| {
            let document =
                ParsedFile::read_as(self.storage.documents.read(path).ok()?, syntax_of(path))
                    .ok()?
                    .document;
            Some(document.marks().map(String::from).collect::<HashSet<_>>())
        };
        let is_copy = |copy: &Path, original: &Path| {
            is_named_as_copy(copy, original)
                && asked(copy)
                    .zip(asked(original))
                    .is_some_and(|(own, theirs)| 2 * own.intersection(&theirs).count() > own.len())
        };
        let all: Vec<&Path> = files.iter().map(|(_, path)| *path).collect();
        files.retain(|&(_, path)| {
            let original = all
                .iter()
                .find(|original| self.file.as_deref() != Some(path) && is_copy(path, original));
            let warning = original.map(|original| {
                format!(
                    "{} is a copy of {}, and is not used. Compare them, and delete it.",
                    project.name_of(path),
                    project.name_of(original)
                )
            });
            project.warnings.extend(warning);
            original.is_none()
        });
    }

    fn project(&self, home: &Path, mut files: Vec<(Role, &Path)>) -> Members {
        let mut project = Members::none_in(home);
        project.bounds.push(self.root.clone());
        project.has_mission_folder = self.has_folder(&home.join(MISSION));

        self.leave_out_copies(&mut files, &mut project);
        let is_usual = |path: &Path| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("clarifications"))
        };
        files.sort_by_key(|&(role, path)| {
            (role.min(Role::Decisions), !is_usual(path), earlier_twin(path).is_none(), path)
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
pub(crate) fn home_of(dir: &Path) -> &Path {
    dir.parent().filter(|_| dir.ends_with(CONTEXT) || dir.ends_with(MISSION)).unwrap_or(dir)
}
