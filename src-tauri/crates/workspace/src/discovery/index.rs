//! The folders under something that was opened, and the files in them that matter.
//! It is kept up to date one folder at a time.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use clarify_core::{Error, Result, Role, syntax_of};

use super::{CONTEXT, MISSION, names};
use crate::documents::Stamp;
use crate::documents::files::BranchCopy;
use crate::storage::Storage;

pub(crate) struct Index {
    pub(super) root: PathBuf,
    /// The one file that was opened, if it was not a folder.
    pub(super) file: Option<PathBuf>,
    /// Without it, only the root and a project's usual subfolders are listed, and only by name.
    pub(super) is_deep: bool,
    pub(super) folders: BTreeMap<PathBuf, Folder>,
    pub(super) storage: Storage,
}

#[derive(Default)]
pub(super) struct Folder {
    pub files: HashMap<PathBuf, (Option<Stamp>, Option<Role>)>,
    pub subfolders: Vec<PathBuf>,
    pub is_repository: bool,
    /// Why it cannot be listed.
    pub problem: Option<Error>,
}

impl Index {
    fn new(root: PathBuf, file: Option<PathBuf>, storage: &Storage) -> Self {
        Self { root, file, is_deep: false, folders: BTreeMap::new(), storage: storage.clone() }
    }

    pub fn of_tree(dir: &Path, storage: &Storage) -> Result<Self> {
        Ok(Self { is_deep: true, ..Self::of_folder(dir, storage)? })
    }

    pub fn of_folder(dir: &Path, storage: &Storage) -> Result<Self> {
        match storage.documents.stamp(dir) {
            Ok(stamp) if stamp.is_folder => {
                Ok(Self::new(storage.documents.real_path(dir), None, storage))
            }
            Ok(_) => {
                Err(Error::Invalid("this is a file, not a folder".into()).in_file(dir.display()))
            }
            Err(error) => Err(error.in_file(dir.display())),
        }
    }

    pub fn of_file(file: &Path, storage: &Storage) -> Result<Self> {
        let (Some(name), false) = (file.file_name(), storage.is_folder(file)) else {
            return Err(
                Error::Invalid("this is a folder, not a file".into()).in_file(file.display())
            );
        };
        let root = storage.documents.real_path(&file.with_file_name("."));
        Ok(Self::new(root.clone(), Some(root.join(name)), storage))
    }

    /// A journal that cannot be read may hold anything.
    pub(super) fn has_stakes(&self, path: &Path) -> bool {
        let journals = &self.storage.journals;
        journals.stamp(path).is_some()
            && journals.ledger(path).map_or(true, |ledger| ledger.has_stakes())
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

    /// As it was when its folder was listed.
    pub fn listed(&self, file: &Path) -> Option<Stamp> {
        self.folders.get(file.parent()?)?.files.get(file)?.0
    }

    pub fn has_folder(&self, path: &Path) -> bool {
        self.folders.contains_key(path)
    }

    /// Lists a folder and all below it. `entering` is told of each level first, so that a watch
    /// set there misses nothing.
    pub fn scan(&mut self, dir: &Path, entering: &mut dyn FnMut(&[PathBuf])) {
        let mut known = self.forget(dir);
        let mut level = vec![dir.to_owned()];
        while !level.is_empty() {
            entering(&level);
            for dir in std::mem::take(&mut level) {
                if let Some(folder) = self.list(&dir, known.remove(&dir).unwrap_or_default()) {
                    level.extend(folder.subfolders.iter().cloned());
                    self.folders.insert(dir, folder);
                }
            }
        }
    }

    /// Lists one known folder again, and tells whether the projects may be others now.
    pub fn refresh(&mut self, dir: &Path, entering: &mut dyn FnMut(&[PathBuf])) -> bool {
        let Some(old) = self.folders.remove(dir) else { return false };
        let roles = |folder: &Folder| {
            let roles =
                folder.files.iter().filter_map(|(path, (_, role))| Some((path.clone(), (*role)?)));
            (roles.collect::<BTreeMap<_, _>>(), folder.is_repository, folder.problem.clone())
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
        let after = self.folders.range(dir.to_owned()..).map(|(path, _)| path);
        let below: Vec<_> = after.take_while(|path| path.starts_with(dir)).cloned().collect();
        below.iter().filter_map(|path| self.folders.remove_entry(path)).collect()
    }

    /// Files that have not changed keep their role unread.
    fn list(&self, dir: &Path, old: Folder) -> Option<Folder> {
        let mut folder =
            Folder { is_repository: BranchCopy::at(dir).is_some(), ..Folder::default() };
        let documents = &self.storage.documents;
        let entries = match documents.list(dir) {
            Ok(entries) => entries,
            Err(Error::NotFound(_)) => return None,
            Err(_) if documents.stamp(dir).is_ok_and(|stamp| !stamp.is_folder) => return None,
            Err(problem) => return Some(Folder { problem: Some(problem), ..folder }),
        };
        for (path, is_folder) in entries {
            let name = path.file_name().unwrap_or_default();
            folder.is_repository |= name == ".git";
            let is_usual =
                dir == self.root && (name == CONTEXT || (name == MISSION && self.file.is_none()));
            if is_folder
                && (is_usual || self.is_deep)
                && !names::is_generated(&path)
                && !(names::is_foreign(&path)
                    && [CONTEXT, MISSION]
                        .iter()
                        .all(|usual| !self.storage.exists(&path.join(usual))))
                && !dir.ends_with(MISSION)
            {
                folder.subfolders.push(path.clone());
            }
            if syntax_of(&path).is_some() {
                let stamp = documents.stamp(&path).ok();
                let is_unread = Cell::new(false);
                let read = || documents.read(&path).inspect_err(|_| is_unread.set(true)).ok();
                let role = match old.files.get(&path) {
                    Some(&(Some(known), role)) if Some(known) == stamp => role,
                    _ => {
                        let own = path.strip_prefix(&self.root).unwrap_or(&path);
                        let mut by_content =
                            self.is_deep && !is_folder && !names::is_instruction(own);
                        // Opening a synced folder must not download every note in it.
                        if by_content
                            && documents.is_placeholder(&path)
                            && !names::may_ask(&path)
                            && !self.has_stakes(&path)
                        {
                            by_content = false;
                            is_unread.set(true);
                        }
                        Role::of(&path, by_content, names::holds_questions(dir), read, || {
                            self.has_stakes(&path)
                        })
                    }
                };
                // Being made readable, or downloaded, changes no stamp.
                let stamp = stamp.filter(|_| !is_unread.get());
                folder.files.insert(path, (stamp, role));
            }
        }
        folder.subfolders.sort();
        Some(folder)
    }
}
