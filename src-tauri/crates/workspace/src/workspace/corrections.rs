//! Finding the corrections that no agent has heard of. A Send leaves a note of each such file, so
//! that an agent's next call need not read all that is finished.

use std::fs;
use std::path::{Path, PathBuf};

use clarify_core::check::Correction;
use clarify_core::digest;

use super::Workspace;
use crate::documents::files::{Repository, create_private_dir};
use crate::documents::text_of;
use crate::project::ReadOptions;
use crate::storage::Storage;

impl Storage {
    fn corrected(&self) -> PathBuf {
        self.requests.with_file_name("corrected")
    }

    /// It only informs, so it cannot fail. `check` and the outcome tell of a correction in any case.
    pub(crate) fn note_correction(&self, file: &str) {
        let note = self.corrected().join(digest(file.as_bytes()));
        let _ = create_private_dir(&self.corrected()).and_then(|()| fs::write(note, file));
    }
}

impl Workspace {
    /// Those of this folder and of its repository. Each is given once.
    pub fn take_corrections(&self, dir: &Path) -> Vec<Correction> {
        let top = |path: &Path| Repository::around(path).map(|found| found.top.to_owned());
        let (dir, mut corrections) = (self.real_path(dir), Vec::new());
        for note in fs::read_dir(self.storage.corrected()).into_iter().flatten().flatten() {
            let file = PathBuf::from(fs::read_to_string(note.path()).unwrap_or_default());
            let Ok((project, _)) = self.project_of(&file) else {
                let _ = fs::remove_file(note.path());
                continue;
            };
            let files = project.view_for(ReadOptions::GLANCE).files;
            let home = files.asker().map_or(project.dir(), |asker| asker.project.as_ref());
            // Another worktree has an agent of its own.
            let is_here = top(&dir).map_or(home.starts_with(&dir), |own| top(home) == Some(own));
            let is_own = |each: &Correction| files.asker().is_some() || each.of == text_of(&file);
            let own: Vec<_> = files.corrections().into_iter().filter(is_own).collect();
            if (is_here || own.is_empty()) && fs::remove_file(note.path()).is_ok() {
                if project.is_request() && !own.is_empty() {
                    project.note_delivery();
                }
                corrections.extend(own);
            }
        }
        corrections
    }
}
