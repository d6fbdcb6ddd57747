//! A journal's lines. Each is one JSON object, and ends with a checksum of what precedes it.

use std::io::{self, BufRead};

use clarify_core::digest;
use clarify_core::journal::{Entry, Record, Subject, VERSION};
use serde::{Deserialize, Serialize};

/// Ends a line that a crash cut short, which is then told from one that was damaged.
pub(super) const TORN: &[u8] = b" (torn)\n";

pub(super) struct Line {
    pub bytes: Vec<u8>,
    /// Null where it is torn.
    pub entry: Option<Entry>,
}

fn ending_for(start: &[u8]) -> String {
    format!(r#","sum":"{}"}}"#, digest(start))
}

pub(super) fn encoded<'a>(
    records: impl IntoIterator<Item = (&'a str, &'a Record)>,
) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Stored<'a> {
        v: u32,
        time: &'a str,
        record: &'a Record,
    }
    let mut bytes = Vec::new();
    for (time, record) in records {
        let start = bytes.len();
        serde_json::to_writer(&mut bytes, &Stored { v: VERSION, time, record })?;
        bytes.pop();
        bytes.extend((ending_for(&bytes[start..]) + "\n").bytes());
    }
    Ok(bytes)
}

/// `before` lines precede them. One that is not understood is an error, since it may hold an answer.
pub(super) fn lines(
    mut reader: impl BufRead,
    before: u64,
) -> impl Iterator<Item = io::Result<Line>> {
    (before + 1..).map_while(move |number| {
        let mut bytes = Vec::new();
        let read = reader.read_until(b'\n', &mut bytes).map(|length| length > 0);
        let line = || {
            let invalid = |cause| {
                io::Error::new(io::ErrorKind::InvalidData, format!("line {number} {cause}"))
            };
            Ok(Line { entry: decoded(&bytes).map_err(invalid)?, bytes })
        };
        read.map_or_else(|error| Some(Err(error)), |is_line| is_line.then(line))
    })
}

fn decoded(bytes: &[u8]) -> Result<Option<Entry>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        v: u32,
    }
    let line = bytes.strip_suffix(TORN).unwrap_or(bytes).trim_ascii_end();
    let start = &line[..line.len().saturating_sub(r#","sum":"0123456789abcdef"}"#.len())];
    let is_whole = line.ends_with(ending_for(start).as_bytes());
    let newer = || match serde_json::from_slice(line) {
        Ok(Versioned { v }) if v > VERSION => {
            Some(format!("is of version {v}, from a newer Clarify; update this one"))
        }
        _ => None,
    };
    if is_whole && line.starts_with(format!(r#"{{"v":{VERSION},"#).as_bytes()) {
        let unknown = |_| "is of an unknown kind, from a newer Clarify; update this one".into();
        return serde_json::from_slice(line).map_err(unknown);
    }
    let may_be_torn = line.is_empty() || bytes.ends_with(TORN) || !bytes.ends_with(b"\n");
    let damaged =
        "is damaged; take the journal from a backup, or delete the line and lose what it said";
    newer().or((!may_be_torn).then(|| damaged.into())).map_or(Ok(None), Err)
}

impl Line {
    pub fn draft_of(&self) -> Option<Subject> {
        self.entry.as_ref()?.record.draft_of()
    }
}
