//! The state as of some point in the journal, so that a save need not read a long history.
//! It is only a shortcut: when it is missing, stale or of another version, the journal is read.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use clarify_core::digest;
use clarify_core::journal::JournalState;
use serde::{Deserialize, Serialize};

/// Raise it whenever the state's shape, or what a record does to it, changes.
const VERSION: u32 = 7;
const LEAST_GAIN: u64 = 32 << 10;

#[derive(Serialize, Deserialize)]
struct Stored<L> {
    version: u32,
    offset: u64,
    /// Of the bytes before the offset, to tell a journal that was replaced.
    tail: String,
    outdated: u64,
    state: L,
}

pub(super) struct Cached {
    pub state: JournalState,
    pub offset: u64,
    /// Bytes of outdated drafts before it.
    pub outdated: u64,
    /// Bytes of journal after the offset.
    pub worth_renewing_after: u64,
}

pub(super) fn load(journal: &Path, file: &mut File) -> Cached {
    let bytes = fs::read(journal.with_extension("cache")).unwrap_or_default();
    let stored = serde_json::from_slice::<Stored<JournalState>>(&bytes).ok();
    let stored = stored.filter(|s| {
        s.version == VERSION && tail(file, s.offset).is_some_and(|tail| tail == s.tail)
    });
    let (state, offset, outdated) =
        stored.map(|stored| (stored.state, stored.offset, stored.outdated)).unwrap_or_default();
    Cached { state, offset, outdated, worth_renewing_after: LEAST_GAIN.max(bytes.len() as u64 / 8) }
}

/// The journal's lock is held, and a half-written cache does not parse, so a plain write will do.
pub(super) fn store(
    journal: &Path,
    file: &mut File,
    state: &JournalState,
    offset: u64,
    outdated: u64,
) {
    let Some(tail) = tail(file, offset) else { return };
    if let Ok(bytes) =
        serde_json::to_vec(&Stored { version: VERSION, offset, tail, outdated, state })
    {
        let _ = fs::write(journal.with_extension("cache"), bytes);
    }
}

fn tail(file: &mut File, offset: u64) -> Option<String> {
    let mut bytes = vec![0; offset.min(512) as usize];
    file.seek(SeekFrom::Start(offset - bytes.len() as u64))
        .and_then(|_| file.read_exact(&mut bytes))
        .ok()?;
    Some(digest(&bytes))
}
