//! A note on each request in the data folder that is over, so that thousands of them cost no more
//! than a look at their files' times. The notes are only a shortcut: where one is missing, damaged
//! or older than its request, that is read.

use std::collections::HashSet;
use std::time::UNIX_EPOCH;

use clarify_core::check::{Status, Turn};
use clarify_core::digest;
use clarify_core::recall::Memory;

use super::Workspace;
use super::requests::{FILE, ids_in};
use crate::documents::files;
use crate::project::{Project, ProjectView, ReadOptions};

/// Raise it whenever a note, or what is over, changes.
const VERSION: u32 = 1;

pub(super) type Requests = Vec<(Project, ProjectView)>;

/// What was known of a request while its files had these stamps.
pub(super) struct Finished<'a> {
    line: &'a str,
    pub id: &'a str,
    stamps: &'a str,
    pub since: &'a str,
    /// The asker's folder, as JSON.
    folder: &'a str,
    /// As `Memory::text` gave it.
    pub memory: &'a str,
}

impl<'a> Finished<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let mut parts = line.splitn(5, '\t');
        let [id, stamps, since, folder, memory] = std::array::from_fn(|_| parts.next());
        Some(Self {
            line,
            id: id?,
            stamps: stamps?,
            since: since?,
            folder: folder?,
            memory: memory?,
        })
    }
}

/// Nobody has anything left to do there, or to send.
fn is_over(request: &Project, view: &ProjectView) -> bool {
    let has_ended = view.files.outcome().is_ok_and(|outcome| match outcome.status {
        Status::Pending => false,
        Status::Answered => view.controls.handover.received.is_some(),
        Status::Declined | Status::Withdrawn => true,
    });
    has_ended
        && matches!(view.controls.turn, Turn::Done | Turn::Nobody)
        && !view.files.has_new_words()
        && !request.summary(view).needs_attention
}

impl Workspace {
    fn stamps_of(&self, id: &str) -> String {
        let file = self.storage.requests.join(id).join(FILE);
        let numbers = [&file, &self.storage.journals.path(&file)].map(|path| {
            let stamp = files::stamp(path).ok();
            let time = stamp.and_then(|stamp| stamp.modified.duration_since(UNIX_EPOCH).ok());
            [time.unwrap_or_default().as_nanos() as u64, stamp.map_or(0, |stamp| stamp.length)]
                .map(u64::to_le_bytes)
        });
        digest(numbers.as_flattened().as_flattened())
    }

    /// The ids of those whose files have changed. Nearly all the time goes into asking the system.
    fn outdated<'a>(&self, notes: &[Finished<'a>]) -> HashSet<&'a str> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let changed = |part: &[Finished<'a>]| -> Vec<_> {
            part.iter()
                .filter(|note| note.stamps != self.stamps_of(note.id))
                .map(|note| note.id)
                .collect()
        };
        std::thread::scope(|scope| {
            let mut parts = notes.chunks(notes.len().div_ceil(threads).max(500));
            let first = parts.next().unwrap_or_default();
            let others: Vec<_> =
                parts.map(|part| (part, scope.spawn(move || changed(part)))).collect();
            let joined = others
                .into_iter()
                .flat_map(|(part, thread)| thread.join().unwrap_or_else(|_| changed(part)));
            changed(first).into_iter().chain(joined).collect()
        })
    }

    fn note_on(
        &self,
        id: &str,
        stamps: &str,
        request: &Project,
        view: &ProjectView,
    ) -> Option<String> {
        let (file, mut memory) = (request.clarifications_file().ok()?, Memory::default());
        memory.add_record(&file.to_string_lossy(), &self.storage.journals.ledger(file).ok()?);
        let folder = serde_json::json!(view.files.asker()?.project);
        let since = request.summary(view).since.unwrap_or_default();
        Some(format!("{id}\t{stamps}\t{since}\t{folder}\t{}", memory.text()))
    }

    /// The requests of the data folder that are meant, going by their id and their asker's folder.
    /// Those that are over go to `finished` instead, unread where that can be.
    pub(super) fn unfinished_requests(
        &self,
        is_meant: impl Fn(&str, &dyn Fn() -> String) -> bool,
        mut finished: impl FnMut(Finished),
    ) -> Requests {
        let cache = self.cache("finished", VERSION);
        let old = cache.read();
        let is_note_meant = |note: &Finished| {
            is_meant(note.id, &|| serde_json::from_str(note.folder).unwrap_or_default())
        };
        let mut unnoted: HashSet<_> = ids_in(&self.storage.requests).into_iter().collect();
        let notes: Vec<_> = old.lines().filter_map(Finished::read).collect();
        let count = notes.len();
        let (meant, others): (Vec<_>, Vec<_>) =
            notes.into_iter().filter(|note| unnoted.remove(note.id)).partition(is_note_meant);
        let outdated = self.outdated(&meant);
        let (mut unfinished, mut added) = (Vec::new(), Vec::new());
        let mut kept: Vec<_> = others.iter().map(|note| note.line).collect();
        for note in meant.into_iter().filter(|note| !outdated.contains(note.id)) {
            kept.push(note.line);
            finished(note);
        }
        for id in unnoted.into_iter().chain(outdated.into_iter().map(Into::into)) {
            let stamps = self.stamps_of(&id);
            let Some(request) = self.request_in(&self.storage.requests, &id) else { continue };
            let view = request.view_for(ReadOptions::GLANCE);
            match is_over(&request, &view)
                .then(|| self.note_on(&id, &stamps, &request, &view))
                .flatten()
            {
                Some(line) => {
                    Finished::read(&line).filter(is_note_meant).map(&mut finished);
                    added.push(line);
                }
                None if view
                    .files
                    .asker()
                    .is_some_and(|asker| is_meant(&id, &|| asker.project.clone())) =>
                {
                    unfinished.push((request, view));
                }
                None => {}
            }
        }
        if kept.len() < count || !added.is_empty() {
            kept.extend(added.iter().map(String::as_str));
            cache.keep(&kept.join("\n"));
        }
        unfinished.sort_by(|(one, _), (other, _)| one.id().cmp(other.id()));
        unfinished
    }
}
