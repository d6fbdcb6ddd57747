//! A deleted file stays in its project until the person has let it go.

use std::path::{Path, PathBuf};

use clarify_core::{ParsedFile, syntax_of};

use super::{Index, MISSION, Members};
use crate::mailbox::{FOLDER, Mailbox, path_of};

impl Index {
    pub(super) fn add_deleted(&self, projects: &mut Vec<Members>, recorded: Vec<PathBuf>) {
        let sent: Vec<_> = self
            .shared_tops()
            .iter()
            .flat_map(|top| self.sent_and_deleted(&self.storage.mailboxes.at(top)))
            .collect();
        let mut deleted = [self.deleted(recorded), sent.clone()].concat();
        deleted.sort();
        deleted.dedup_by_key(|path| path.with_extension(""));
        for path in deleted.into_iter().filter(|path| !self.is_meant_to_go(path)) {
            match projects.iter_mut().rfind(|project| path.starts_with(&project.dir)) {
                Some(project) => project.questions.push(path),
                // Or deleting a whole project would pass the gate.
                None if sent.contains(&path) => projects
                    .insert(0, Members { questions: vec![path], ..Members::none_in(&self.root) }),
                None => {}
            }
        }
    }

    /// Missions are moved away, requests are tidied up, and a twin has taken the answers over.
    fn is_meant_to_go(&self, path: &Path) -> bool {
        path.parent().is_some_and(|dir| dir.ends_with(MISSION))
            || self.storage.is_request(path)
            || self.storage.has_twin(path)
    }

    /// Those that were deleted with a guard or the person's word in them, or may have been.
    pub(super) fn deleted(&self, mut recorded: Vec<PathBuf>) -> Vec<PathBuf> {
        let is_missed = |path: &PathBuf| {
            let is_shared = self.storage.shared_top(path).is_some();
            self.storage
                .journals
                .ledger(path)
                .map_or(true, |ledger| ledger.misses_its_file(is_shared))
        };
        let is_skipped =
            |path: &Path| self.storage.mailbox(path).is_some_and(|own| own.skips(path));
        recorded.retain(|path| {
            self.listed(path).is_none()
                && !self.storage.exists(path)
                && is_missed(path)
                && !is_skipped(path)
        });
        recorded
    }

    /// The shared repositories that it is in, or has in it.
    pub fn shared_tops(&self) -> Vec<PathBuf> {
        let below = self.folders.keys().filter(|folder| folder.ends_with(FOLDER));
        let tops = below.chain([&self.root]).filter_map(|path| self.storage.shared_top(path));
        let mut tops: Vec<PathBuf> = tops.map(Into::into).collect();
        tops.sort();
        tops.dedup();
        tops
    }

    /// The same going by the receipts, but for those that have only moved.
    fn sent_and_deleted(&self, mailbox: &Mailbox) -> Vec<PathBuf> {
        let mut deleted = mailbox.paths();
        deleted.retain(|name| {
            let path = path_of(&mailbox.top, name);
            path.starts_with(&self.root)
                && (self.is_deep || path.parent().is_some_and(|dir| self.has_folder(dir)))
                && self.listed(&path).is_none()
                && !self.is_meant_to_go(&path)
                && mailbox.is_vacant(name)
                && mailbox.post(&path, None).misses_its_file()
        });
        let files = self
            .folders
            .values()
            .flat_map(|folder| &folder.files)
            .filter(|(_, (_, role))| role.is_some());
        let is_any_deleted = !deleted.is_empty();
        for (path, _) in files.filter(|(path, _)| is_any_deleted && !self.storage.is_request(path))
        {
            let file = self
                .storage
                .documents
                .read(path)
                .and_then(|bytes| ParsedFile::read_as(bytes, syntax_of(path)));
            let post = mailbox.post(path, file.as_ref().ok().map(|file| &file.document));
            deleted.retain(|name| !post.was().contains(name));
        }
        deleted.into_iter().map(|name| path_of(&mailbox.top, name)).collect()
    }
}
