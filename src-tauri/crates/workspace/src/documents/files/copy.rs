//! A copy of what one branch of a watched repository asks. `remote/` keeps it, and to all else it is a
//! shared folder. What is kept about it lies beside it, where no branch can write.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy)]
pub(crate) struct BranchCopy<'a> {
    pub top: &'a Path,
}

impl<'a> BranchCopy<'a> {
    /// In the data folder. It has a folder for each repository, and that has the copies.
    pub const FOLDER: &'static str = "branches";
    pub const EXTENSION: &'static str = "branch";

    pub fn at(top: &'a Path) -> Option<Self> {
        let is_shaped = top.extension().is_some_and(|own| own == Self::EXTENSION)
            && top.ancestors().nth(2).is_some_and(|folder| folder.ends_with(Self::FOLDER));
        Some(Self { top }).filter(|copy| is_shaped && copy.manifest().is_file())
    }

    pub fn around(path: &'a Path) -> Option<Self> {
        path.ancestors().find_map(Self::at)
    }

    pub fn manifest(self) -> PathBuf {
        self.top.with_extension("manifest")
    }

    /// Lists the documents that the branch has and the copy leaves out, one a line.
    pub fn skipped(self) -> PathBuf {
        self.top.with_extension("skipped")
    }

    /// Has a file for each receipt that waits to be pushed, under its name.
    pub fn outbox(self) -> PathBuf {
        self.top.with_extension("outbox")
    }

    /// Says why they wait.
    pub fn cause(self) -> PathBuf {
        self.outbox().join("cause")
    }
}
