//! Gathers the answers that a project's questions were given before.

use std::path::{Path, PathBuf};

use clarify_core::Recollections;
use clarify_core::journal::Ledger;
use clarify_core::recall::Memory;

use super::{Project, ReadOptions};
use crate::discovery::Index;
use crate::discovery::names::aidlc_folder_of;
use crate::documents::files::BranchCopy;
use crate::documents::text_of;

impl Project {
    /// Adds those of files that are gone, or that this project was opened without.
    pub(super) fn recall_others(&self, recollections: &mut Recollections) {
        self.other_records().for_each(|(name, ledger)| recollections.add(&name, &ledger));
        self.like_requests()
            .iter()
            .for_each(|ledger| recollections.add("an earlier request", ledger));
        self.on_other_branches()
            .iter()
            .for_each(|ledger| recollections.add("another branch", ledger));
    }

    /// For a branch's copy, the records of its files in the repository's other copies, gone or not. A
    /// branch may be merged before its answers are.
    fn on_other_branches(&self) -> Vec<Ledger> {
        let Some(copy) = BranchCopy::around(self.dir()) else { return Vec::new() };
        let (journals, all) = (&self.storage.journals, copy.top.with_file_name(""));
        let within = |path: &PathBuf| {
            Some(path.strip_prefix(&all).ok()?.iter().skip(1).collect::<PathBuf>())
        };
        let own: Vec<_> = self.documents().map(within).collect();
        let others = journals
            .under(&all)
            .into_iter()
            .filter(|path| !self.has_document(path) && own.contains(&within(path)));
        others.filter_map(|path| journals.ledger(&path).ok()).collect()
    }

    /// For a request, the records of those from the same project that share a question with it.
    fn like_requests(&self) -> Vec<Ledger> {
        let journals = &self.storage.journals;
        let own = self.clarifications_file().ok().filter(|_| self.is_request());
        let Some(ledger) = own.and_then(|path| journals.ledger(path).ok()) else {
            return Vec::new();
        };
        let project_of = |file: &Path| {
            let id =
                file.parent().filter(|_| self.storage.is_request(file))?.file_name()?.to_str()?;
            Some(id.split_once('-')?.0.to_owned())
        };
        let is_like =
            |path: &PathBuf| Some(&**path) != own && project_of(path) == own.and_then(project_of);
        let paths = journals.marked(ledger.marks()).into_iter().filter(is_like);
        paths.filter_map(|path| journals.ledger(&path).ok()).collect()
    }

    fn other_records(&self) -> impl Iterator<Item = (String, Ledger)> {
        let Self { members, storage } = self;
        let recorded = storage.journals.under(&members.dir).into_iter();
        let own: Vec<_> = self.documents().map(|path| path.with_extension("")).collect();
        let others = recorded
            .filter(move |path| !own.contains(&path.with_extension("")) && self.is_beside(path));
        others.filter_map(|path| {
            let ledger = storage.journals.ledger(&path).ok()?;
            let was = ledger.place().filter(|was| !was.repository.is_empty());
            let is_foreign = was.is_some_and(|was| {
                was.is_foreign_to(
                    &storage.place_of(&path, storage.documents.repository(&path, &was.repository)),
                )
            });
            (!is_foreign).then(|| (self.name_of(&path), ledger))
        })
    }

    /// Adds what is on record for its repository's other projects and worktrees, gone or not.
    pub(crate) fn remember_repository(&self, memory: &mut Memory) {
        let Self { members, storage } = self;
        if let Some(mailbox) = storage.mailbox(&members.dir) {
            for name in mailbox.paths() {
                let path = mailbox.top.join(name);
                let shown = if self.has_document(&path) { &self.name_of(&path) } else { name };
                memory.add_post(shown, &mailbox.post(&path, None));
            }
        }
        let ids = storage.documents.repository(&members.dir, &[]);
        if storage.journals.are_none() {
            return;
        }
        let mut paths = storage.journals.marked(ids.iter().map(String::as_str));
        paths.retain(|path| !self.has_document(path) && !storage.is_request(path));
        paths.sort();
        for path in paths {
            let ledger =
                storage.journals.ledger(&path).ok().filter(|ledger| !ledger.has_left(&path));
            let is_own =
                |ledger: &Ledger| ledger.marks().any(|mark| ids.iter().any(|id| id == mark));
            ledger
                .filter(is_own)
                .iter()
                .for_each(|ledger| memory.add_record(&text_of(&path), ledger));
        }
    }

    /// Adds all that the person has sent or settled here.
    pub(crate) fn remember(&self, memory: &mut Memory) {
        for path in self.documents() {
            let Ok(snapshot) =
                self.lock(path, ReadOptions::READ, None).map(|locked| locked.snapshot)
            else {
                continue;
            };
            let name = if self.is_request() { text_of(path) } else { self.name_of(path) };
            memory.add_record(&name, &snapshot.ledger);
            if let (Ok(file), None) = (snapshot.file, snapshot.shared) {
                memory.add_decisions(&name, &self.linked(file.document), &snapshot.ledger);
            }
        }
        self.other_records().for_each(|(name, ledger)| memory.add_record(&name, &ledger));
    }

    /// For a project that was found from one of its files, and may have more.
    pub(super) fn recall_around(&self, path: &Path) -> Recollections {
        let index =
            aidlc_folder_of(path).and_then(|folder| Index::of_tree(folder, &self.storage).ok());
        let mut whole = self.clone();
        if let Some(index) = index.map(Index::scanned) {
            whole.members.questions =
                index.projects().into_iter().flat_map(|members| members.questions).collect();
            whole.members.dir = index.root().parent().unwrap_or(index.root()).into();
        }
        let mut recollections = Recollections::default();
        for other in &whole.members.questions {
            whole.lock(other, ReadOptions::GLANCE, None).iter().for_each(|locked| {
                recollections.add(&whole.name_of(other), &locked.snapshot.ledger)
            });
        }
        whole.recall_others(&mut recollections);
        recollections
    }
}
