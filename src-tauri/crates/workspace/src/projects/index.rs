//! The folders under something that was opened, and the files in them that matter.
//! It is kept up to date one folder at a time.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::{Error, Result};

use super::role::Role;
use super::{CONTEXT, MISSION};
use crate::Workspace;
use crate::files::{Stamp, io_error, real_path, syntax_of};

const SKIPPED: [&str; 3] = [".git", "node_modules", "target"];

pub(crate) struct Index {
    pub(super) root: PathBuf,
    /// The one file that was opened, if it was not a folder.
    pub(super) file: Option<PathBuf>,
    /// Without it, only the root and a project's usual subfolders are listed, and only by name.
    is_deep: bool,
    pub(super) folders: BTreeMap<PathBuf, Folder>,
    pub(super) workspace: Workspace,
}

#[derive(Default)]
pub(super) struct Folder {
    pub files: HashMap<PathBuf, (Option<Stamp>, Option<Role>)>,
    pub subfolders: Vec<PathBuf>,
    pub is_repository: bool,
}

impl Index {
    pub fn of_tree(dir: &Path, workspace: &Workspace) -> Result<Self> {
        Ok(Self { is_deep: true, ..Self::of_folder(dir, workspace)? })
    }

    pub fn of_folder(dir: &Path, workspace: &Workspace) -> Result<Self> {
        let root =
            dunce::canonicalize(dir).map_err(|error| io_error(&error).in_file(dir.display()))?;
        if !root.is_dir() {
            return Err(
                Error::Invalid("this is a file, not a folder".into()).in_file(dir.display())
            );
        }
        Ok(Self {
            root,
            file: None,
            is_deep: false,
            folders: BTreeMap::new(),
            workspace: workspace.clone(),
        })
    }

    pub fn of_file(file: &Path, workspace: &Workspace) -> Result<Self> {
        let whole =
            std::path::absolute(file).map_err(|error| io_error(&error).in_file(file.display()))?;
        let (Some(folder), Some(name), false) = (whole.parent(), whole.file_name(), whole.is_dir())
        else {
            return Err(
                Error::Invalid("this is a folder, not a file".into()).in_file(file.display())
            );
        };
        let root = real_path(folder);
        Ok(Self {
            file: Some(root.join(name)),
            root,
            is_deep: false,
            folders: BTreeMap::new(),
            workspace: workspace.clone(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder or file that was opened.
    pub fn named(&self) -> &Path {
        self.file.as_deref().unwrap_or(&self.root)
    }

    pub fn scanned(mut self) -> Self {
        self.scan(&self.root.clone(), &mut |_| {});
        self
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        self.folders.contains_key(path)
    }

    /// Lists a folder and all below it. `entering` is told of each first, so that a watch set there
    /// misses nothing.
    pub fn scan(&mut self, dir: &Path, entering: &mut dyn FnMut(&Path)) {
        let mut known = self.forget(dir);
        let mut pending = vec![dir.to_owned()];
        while let Some(dir) = pending.pop() {
            entering(&dir);
            if let Some(folder) = self.list(&dir, known.remove(&dir).unwrap_or_default()) {
                pending.extend(folder.subfolders.iter().cloned());
                self.folders.insert(dir, folder);
            }
        }
    }

    /// Lists one known folder again, and tells whether the projects may be others now.
    pub fn refresh(&mut self, dir: &Path, entering: &mut dyn FnMut(&Path)) -> bool {
        let Some(old) = self.folders.remove(dir) else { return false };
        let roles = |folder: &Folder| {
            let roles =
                folder.files.iter().filter_map(|(path, (_, role))| Some((path.clone(), (*role)?)));
            (roles.collect::<BTreeMap<_, _>>(), folder.is_repository)
        };
        let (old_roles, old_subfolders) = (roles(&old), old.subfolders.clone());
        let Some(new) = self.list(dir, old) else {
            self.forget(dir);
            return true;
        };
        let has_changed = roles(&new) != old_roles || new.subfolders != old_subfolders;
        for gone in old_subfolders.iter().filter(|path| new.subfolders.binary_search(path).is_err())
        {
            self.forget(gone);
        }
        for added in
            new.subfolders.iter().filter(|path| old_subfolders.binary_search(path).is_err())
        {
            self.scan(added, entering);
        }
        self.folders.insert(dir.to_owned(), new);
        has_changed
    }

    fn forget(&mut self, dir: &Path) -> HashMap<PathBuf, Folder> {
        let below = self
            .folders
            .range(dir.to_owned()..)
            .map(|(path, _)| path)
            .take_while(|path| path.starts_with(dir));
        below
            .cloned()
            .collect::<Vec<_>>()
            .iter()
            .filter_map(|path| self.folders.remove_entry(path))
            .collect()
    }

    /// Links to folders are not followed. Files that have not changed keep their role unread.
    fn list(&self, dir: &Path, old: Folder) -> Option<Folder> {
        let mut folder = Folder::default();
        for entry in fs::read_dir(dir).ok()?.flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            folder.is_repository |= name == ".git";
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            let is_usual =
                dir == self.root && (name == CONTEXT || (name == MISSION && self.file.is_none()));
            if is_folder
                && (is_usual || self.is_deep)
                && !SKIPPED.iter().any(|skipped| name == *skipped)
                && !dir.ends_with(MISSION)
            {
                folder.subfolders.push(path.clone());
            }
            if syntax_of(&path).is_some() {
                let stamp = Stamp::of(&path);
                let role = match old.files.get(&path) {
                    Some(&(known, role)) if known == stamp => role,
                    _ => Role::of(&path, self.is_deep && !is_folder, &self.workspace),
                };
                folder.files.insert(path, (stamp, role));
            }
        }
        folder.subfolders.sort();
        Some(folder)
    }
}
