//! What the person has answered or decided in a folder's project, in the rest of its repository with
//! all its worktrees, and in their requests.

use std::path::Path;

use clarify_core::recall::{Memory, Precedent, Recall};
use clarify_core::{Document, Result};

use super::Workspace;
use crate::project::{Project, ReadOptions};

impl Workspace {
    fn memory(&self, project: &Project, dir: &Path) -> Memory {
        let mut memory = Memory::default();
        project.remember(&mut memory);
        project.remember_repository(&mut memory);
        let prefixes = self.prefixes_of(dir);
        let is_own =
            |id: &str, _: &dyn Fn() -> String| prefixes.iter().any(|prefix| id.starts_with(prefix));
        let requests = self.unfinished_requests(is_own, |note| memory.add_text(note.memory));
        requests.iter().for_each(|(request, _)| request.remember(&mut memory));
        memory
    }

    pub fn recall(&self, dir: &Path, words: &str) -> Result<Recall> {
        self.memory(&self.project_at(dir)?, dir).recall(words)
    }

    pub fn precedents(&self, project: &Project) -> Result<Vec<Precedent>> {
        let files = project.view_for(ReadOptions::GLANCE).files;
        let memory = match files.asker().map(|asker| Path::new(&asker.project)) {
            Some(dir) => self.memory(&self.project_at(dir)?, dir),
            None => self.memory(project, project.dir()),
        };
        let is_own = |name: &str| match files.asker() {
            Some(asker) => Path::new(name).iter().any(|part| *part == *asker.id),
            None => files.all_files().any(|file| file.name == name),
        };
        let documents = files.questions.iter().flat_map(|file| &file.document);
        Ok(memory.precedents(documents.flat_map(Document::questions), is_own))
    }
}
