use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::documents::Change;

/// A burst of changes, taken together.
#[derive(Default)]
pub(super) struct Changes {
    pub paths: HashSet<PathBuf>,
    /// The queue overflowed, so anything may have changed.
    pub are_unknown: bool,
}

impl Changes {
    pub fn add(&mut self, change: Change) {
        self.are_unknown |= change.is_none();
        self.paths.extend(change.into_iter().flatten());
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.are_unknown
    }

    /// Whether the path, or a folder above it, changed.
    pub fn touch(&self, path: &Path) -> bool {
        self.are_unknown
            || (!self.paths.is_empty() && path.ancestors().any(|path| self.paths.contains(path)))
    }
}
