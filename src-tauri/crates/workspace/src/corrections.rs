//! The corrections that agents are yet to hear of. A Send leaves a note of each, so that an agent's
//! next call need not read all that is finished. Any agent in that place may have built on the old
//! answer, so each hears of it once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clarify_core::check::Correction;
use clarify_core::digest;
use serde::{Deserialize, Serialize};

use crate::documents::files::{Repository, create_private_dir, replace};
use crate::journals::now;

const FILE: &str = "note.json";
/// From when the last agent has heard of it.
const KEPT: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Serialize, Deserialize)]
struct Note {
    version: u32,
    time: String,
    /// Where its agent works.
    folder: PathBuf,
    corrections: Vec<Correction>,
}

/// A folder for each note, which also has an empty file for each agent that has heard it.
pub(crate) struct Corrections(pub PathBuf);

impl Corrections {
    fn notes(&self) -> impl Iterator<Item = (PathBuf, Note)> {
        let folders =
            fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        folders.filter_map(|folder| {
            let note = serde_json::from_slice(&fs::read(folder.join(FILE)).ok()?).ok()?;
            Some((folder, note))
        })
    }

    /// It only informs, so it cannot fail: `check` and the outcome tell how things stand in any case.
    pub fn add(&self, folder: &Path, corrections: Vec<Correction>) {
        let note = Note { version: 1, time: now(), folder: folder.into(), corrections };
        let Some(json) = serde_json::to_vec(&note).ok().filter(|_| !note.corrections.is_empty())
        else {
            return;
        };
        let own = self.0.join(digest(&json));
        let _ = create_private_dir(&own).map(|()| replace(&own.join(FILE), None, &json));
    }

    /// A new Send makes the news of a Take back untrue.
    pub fn forget_taking_back(&self, of: &str) {
        let is_over =
            |note: &Note| note.corrections.iter().all(|each| each.id.is_empty() && each.of == of);
        self.notes()
            .filter(|(_, note)| is_over(note))
            .for_each(|(own, _)| drop(fs::remove_dir_all(own)));
    }

    /// Those of this folder's worktree that this listener has not heard, oldest first.
    pub fn take(&self, dir: &Path, listener: &str) -> Vec<Correction> {
        let top = |path: &Path| Repository::around(path).map(|found| found.top.to_owned());
        let is_news = |(own, note): &(PathBuf, Note)| {
            let was_heard = fs::read_dir(own).is_ok_and(|files| files.count() > 1);
            let age = own
                .metadata()
                .and_then(|own| own.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            if (was_heard && age > Some(KEPT)) || !note.folder.exists() {
                let _ = fs::remove_dir_all(own);
            }
            let is_here =
                top(dir).map_or(note.folder.starts_with(dir), |own| top(&note.folder) == Some(own));
            is_here && File::create_new(own.join(digest(listener.as_bytes()))).is_ok()
        };
        let mut news: Vec<_> = self.notes().filter(is_news).map(|(_, note)| note).collect();
        news.sort_by(|one, other| one.time.cmp(&other.time));
        news.into_iter().flat_map(|note| note.corrections).collect()
    }
}
