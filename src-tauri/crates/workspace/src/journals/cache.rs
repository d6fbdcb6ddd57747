//! The ledger as of some point in the journal, so that a save need not read a long history.
//! It is only a shortcut: when it is missing, damaged, stale or of another version, the journal is read.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use clarify_core::digest;
use clarify_core::journal::Ledger;
use serde::{Deserialize, Serialize};

/// Raise it whenever the ledger's shape, or what a record does to it, changes.
const VERSION: u32 = 11;
const LEAST_GAIN: u64 = 32 << 10;

/// How far a journal has been read.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Reading {
    pub ledger: Ledger,
    pub offset: u64,
    pub lines: u64,
    /// Bytes of outdated drafts before the offset.
    pub outdated: u64,
}

/// The first line of a cache. It vouches for the rest, and for the end of the journal that it was made from.
fn seal(json: &[u8], journal: &mut File, offset: u64) -> Option<String> {
    let mut tail = vec![0; offset.min(512) as usize];
    journal.seek(SeekFrom::Start(offset - tail.len() as u64)).ok()?;
    journal.read_exact(&mut tail).ok()?;
    Some(format!("{VERSION} {} {}\n", digest(json), digest(&tail)))
}

/// With how many more bytes of journal make it worth renewing.
pub(super) fn load(journal: &Path, file: &mut File) -> (Reading, u64) {
    let bytes = fs::read(journal.with_extension("cache")).unwrap_or_default();
    let (first, json) = bytes.split_at(memchr::memchr(b'\n', &bytes).map_or(0, |end| end + 1));
    let is_sealed =
        |read: &Reading| seal(json, file, read.offset).is_some_and(|seal| seal.as_bytes() == first);
    let reading = serde_json::from_slice(json).ok().filter(is_sealed);
    (reading.unwrap_or_default(), LEAST_GAIN.max(bytes.len() as u64 / 8))
}

/// The journal's lock is held, and a half-written cache is not believed, so a plain write will do.
pub(super) fn store(journal: &Path, file: &mut File, reading: &Reading) {
    let json = serde_json::to_vec(reading).unwrap_or_default();
    if let Some(seal) = seal(&json, file, reading.offset) {
        let _ = fs::write(journal.with_extension("cache"), [seal.as_bytes(), &json].concat());
    }
}
