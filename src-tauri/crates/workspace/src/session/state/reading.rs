//! Sorting files into projects, reading those, and telling of what differs.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::State;
use crate::discovery::{Index, Members, Vanished};
use crate::session::Update;
use crate::session::watched::WatchedProject;

impl State {
    pub(super) fn found(&self) -> impl Iterator<Item = Members> {
        self.roots.iter().flat_map(Index::projects_before_moves)
    }

    /// Sorts the files into projects again, and returns the ids of those whose files are others now.
    pub(super) fn regroup(&mut self) -> HashSet<String> {
        self.arrange(self.found().collect())
    }

    pub(super) fn arrange(&mut self, found: Vec<Members>) -> HashSet<String> {
        let mut found: BTreeMap<_, _> = found.into_iter().map(|p| (p.id.clone(), p)).collect();
        // A project on screen stays, so that it can say that its files are gone and see them return.
        for (id, watched) in self.followed.iter().filter_map(|id| self.projects.get_key_value(id)) {
            let emptied = || Members { id: id.clone(), ..Members::none_in(watched.project.dir()) };
            found.entry(id.clone()).or_insert_with(emptied);
        }
        let count = self.projects.len();
        self.projects.retain(|id, _| found.contains_key(id));
        self.is_inbox_stale |= self.projects.len() < count;
        let mut changed = HashSet::new();
        for (id, members) in found {
            let project = self.workspace.project(members);
            match self.projects.get_mut(&id) {
                Some(watched) if watched.project == project => continue,
                Some(watched) => watched.set_project(project),
                None => drop(self.projects.insert(id.clone(), WatchedProject::new(project))),
            }
            changed.insert(id);
        }
        changed
    }

    /// Reads the next part of it, and tells whether more is left.
    pub(super) fn read_backlog(&mut self) -> bool {
        let (ids, is_worth_telling) = self.backlog.take();
        let mut vanished = std::mem::take(&mut self.backlog.vanished);
        self.read(ids, false, &mut vanished);
        if !self.backlog.is_empty() {
            self.backlog.vanished = vanished;
        }
        self.is_inbox_stale |= is_worth_telling;
        self.tell_inbox();
        !self.backlog.is_empty()
    }

    /// Takes a project that is asked for out of its turn.
    pub(super) fn read_early(&mut self, id: &str) {
        if self.projects.get(id).is_some_and(WatchedProject::is_unread) {
            self.update([id.to_owned()].into(), false);
        }
    }

    /// Reads these projects again, and tells of whatever differs.
    pub(super) fn update(&mut self, ids: HashSet<String>, is_patient: bool) {
        self.is_inbox_stale |= self.read(ids, is_patient, &mut Vanished::default());
        self.tell_inbox();
    }

    /// Tells of those that are followed, and returns whether a row of the inbox has changed.
    pub(super) fn read(
        &mut self,
        mut ids: HashSet<String>,
        is_patient: bool,
        vanished: &mut Vanished,
    ) -> bool {
        let has_moved = |id: &&String| {
            self.projects.get_mut(*id).is_some_and(|watched| watched.follow_moves(vanished))
        };
        if ids.iter().filter(has_moved).count() > 0 {
            // What was deleted from a folder before it moved has come along.
            ids.extend(self.regroup());
        }
        let mut has_changed = false;
        for id in ids {
            let Some(watched) = self.projects.get_mut(&id) else { continue };
            let Some(mut view) = watched.read(is_patient) else { continue };
            has_changed |= watched.note(&view, &self.last_seen);
            let Some(shown) = &mut watched.shown else { continue };
            view.revision = shown.revision;
            if view != **shown {
                self.revision += 1;
                view.revision = self.revision;
                let before = std::mem::replace(shown, Arc::new(view));
                (self.tell)(Update::Project { before, view: Arc::clone(shown) });
            }
        }
        has_changed
    }

    pub(super) fn tell_inbox(&mut self) {
        if std::mem::take(&mut self.is_inbox_stale) {
            self.revision += 1;
            let inbox = self.inbox();
            (self.tell)(Update::Inbox(inbox));
        }
    }
}
