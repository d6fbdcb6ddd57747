//! One open project: when to read it again, and what to show while its files are in flux.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use clarify_core::Error;
use clarify_core::check::FileView;
use clarify_core::search::Searchable;

use super::LastSeen;
use super::search::searchable;

use crate::discovery::Vanished;
use crate::documents::{Stamp, files};
use crate::project::{Project, ProjectSummary, ProjectView, ReadOptions};
use crate::storage::Storage;

/// How long a change for the worse must stand before it is shown. A file that is half written, or
/// missing between a delete and a create, looks like one.
const GRACE: Duration = Duration::from_millis(400);
/// How long a file that stays open for writing, and does not grow, is waited for.
const WRITER_GRACE: Duration = Duration::from_secs(3);
/// Each key adds a draft to the journal. Reading after each would take the time that the next needs.
const TYPING_PAUSE: Duration = Duration::from_millis(250);

/// Those of the files, and what git has checked out.
type Stamps = (Vec<Option<Stamp>>, Option<String>);

pub(super) struct WatchedProject {
    pub project: Project,
    pub inputs: Vec<PathBuf>,
    /// As of the last read. The command line writes them too.
    pub journals: Vec<PathBuf>,
    stamps: Stamps,
    pub summary: Option<Arc<ProjectSummary>>,
    pub searchable: Searchable,
    /// What was last told, while the project is followed.
    pub shown: Option<Arc<ProjectView>>,
    /// Since when a view has been held back, with the files as they are now.
    pub held_since: Option<Instant>,
    /// When the person last typed a key in it.
    pub typed_at: Option<Instant>,
    /// Its files are new here, and may have a record under another path.
    may_have_moved: bool,
}

impl WatchedProject {
    pub fn new(project: Project) -> Self {
        let (stamps, summary, searchable, shown, held_since) = Default::default();
        Self {
            inputs: project.inputs(),
            journals: Vec::new(),
            project,
            stamps,
            summary,
            searchable,
            shown,
            held_since,
            typed_at: None,
            may_have_moved: true,
        }
    }

    pub fn set_project(&mut self, project: Project) {
        (self.inputs, self.project, self.may_have_moved) = (project.inputs(), project, true);
    }

    /// Tells whether a record was found.
    pub fn follow_moves(&mut self, vanished: &mut Vanished) -> bool {
        std::mem::take(&mut self.may_have_moved)
            && self.project.storage.follow_moves(self.project.documents(), vanished)
    }

    pub fn is_unread(&self) -> bool {
        self.stamps.0.is_empty()
    }

    /// Keeps what the inbox and the search need, and tells whether its row has changed.
    pub fn note(&mut self, view: &ProjectView, last_seen: &LastSeen) -> bool {
        if !self.project.storage.documents.are_files() {
            let (dir, standing) = (self.project.dir().into(), self.project.before_rerun(view));
            last_seen.lock().unwrap_or_else(PoisonError::into_inner).insert(dir, standing);
        }
        let exists =
            self.project.documents().next().is_some() || self.project.members.has_mission_folder;
        let summary = exists.then(|| self.project.summary(view));
        self.searchable = searchable(view);
        let has_changed = summary.as_ref() != self.summary.as_deref();
        if has_changed {
            self.summary = summary.map(Arc::new);
        }
        has_changed
    }

    fn stamps(&self) -> Stamps {
        let documents = &self.project.storage.documents;
        let journals = self.journals.iter().map(|path| files::stamp(path).ok());
        let stamps =
            self.inputs.iter().map(|path| documents.stamp(path).ok()).chain(journals).collect();
        (
            stamps,
            self.inputs
                .first()
                .filter(|_| self.shown.is_some())
                .and_then(|path| documents.checkout(path)),
        )
    }

    pub fn may_have_changed(&self) -> bool {
        !self.is_unread() && self.stamps() != self.stamps
    }

    /// Reads the project, for a window that is about to show it.
    pub fn read_afresh(&mut self) -> ProjectView {
        (self.stamps, self.held_since) = (self.stamps(), None);
        self.project.view_for(ReadOptions::FOLLOW)
    }

    /// Reads the project again. With `is_patient`, a view that may be of a file in flux is held back.
    pub fn read(&mut self, is_patient: bool) -> Option<ProjectView> {
        self.journals = self.project.journal_files();
        let stamps = self.stamps();
        let since =
            self.held_since.take().filter(|_| stamps == self.stamps).unwrap_or_else(Instant::now);
        let is_typing = self.typed_at.is_some_and(|key| key.elapsed() < TYPING_PAUSE)
            && self.stamps.0.starts_with(&stamps.0[..self.inputs.len()]);
        self.stamps = stamps;
        let is_written = || {
            since.elapsed() < WRITER_GRACE
                && self
                    .project
                    .documents()
                    .any(|path| self.project.storage.documents.is_being_written(path))
        };
        let is_in_flux = is_patient && (is_typing || is_written());
        let options = if self.shown.is_some() { ReadOptions::FOLLOW } else { ReadOptions::WATCH };
        let mut view = (!is_in_flux).then(|| self.project.view_for(options));
        if self.shown.is_none() {
            // A read appends to the journals, which must not bring another. Following reads afresh anyway.
            self.stamps.0.truncate(self.inputs.len());
            self.stamps.0.extend(self.journals.iter().map(|path| files::stamp(path).ok()));
        }
        if let Some(shown) = &self.shown {
            let is_early = is_patient && since.elapsed() < GRACE;
            view = view
                .filter(|view| !(is_early && is_worse(view, shown)))
                .map(|view| with_last_good(view, shown, &self.project.storage));
        }
        self.held_since = view.is_none().then_some(since);
        view
    }
}

fn files(view: &ProjectView) -> impl Iterator<Item = &FileView> {
    view.files.all_files()
}

fn is_worse(new: &ProjectView, old: &ProjectView) -> bool {
    let measure = |view: &ProjectView| {
        let sound = || files(view).filter(|file| file.problem.is_none());
        let decisions =
            sound().filter_map(|file| file.document.as_ref()).map(|d| d.decisions.len());
        let entries =
            sound().map(|file| 1 + file.progress.total as usize).chain(decisions).sum::<usize>();
        let plans = view.files.plan.iter().filter(|plan| plan.problem.is_none()).count();
        (
            entries + plans,
            files(view)
                .map(|file| file.recovery.losses().count() + file.doubts().len())
                .sum::<usize>(),
        )
    };
    let ((entries, losses), (old_entries, old_losses)) = (measure(new), measure(old));
    entries < old_entries || losses > old_losses
}

/// Keeps the last good content of files that are broken or gone, beside the reason. The check is
/// left as it is, so that nothing unreadable passes for permission.
fn with_last_good(mut view: ProjectView, old: &ProjectView, storage: &Storage) -> ProjectView {
    let stem = |file: &FileView| Path::new(&file.path).with_extension("");
    for gone in old.files.questions.iter().filter(|file| !file.is_record) {
        if !view.files.questions.iter().any(|file| stem(file) == stem(gone))
            && !storage.exists(Path::new(&gone.path))
        {
            let problem = Some(Error::NotFound("the file is gone".into()).in_file(&gone.name));
            let recovery = Default::default();
            view.files.questions.push(FileView { problem, recovery, ..gone.clone() });
        }
    }
    let all = view.files.questions.iter_mut().chain(&mut view.files.decisions);
    for file in all.filter(|file| file.problem.is_some()) {
        if let Some(good) = files(old).find(|good| good.path == file.path) {
            let is_gone = matches!(file.problem, Some(Error::NotFound(_)));
            let recovery = if is_gone { &file.recovery } else { &good.recovery }.clone();
            *file = FileView { problem: file.problem.take(), recovery, ..good.clone() };
        }
    }
    if let (Some(plan), Some(good)) = (&mut view.files.plan, &old.files.plan) {
        plan.review = plan.review.take().or_else(|| good.review.clone());
    }
    view
}
