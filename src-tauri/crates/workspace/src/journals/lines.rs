//! A journal's lines as records.

use std::io::{self, BufRead};

use clarify_core::journal::{Event, Record, VERSION};

pub(super) struct Line {
    pub bytes: Vec<u8>,
    /// Null where it is torn or damaged.
    pub record: Option<Record>,
}

/// A whole record that is not understood is an error, since it may hold an answer.
pub(super) fn lines(mut reader: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    #[derive(serde::Deserialize)]
    struct Envelope {
        v: u32,
        #[serde(default, rename = "type")]
        kind: String,
    }
    let mut next = move || {
        let mut bytes = Vec::new();
        if reader.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let record =
            serde_json::from_slice::<Record>(&bytes).ok().filter(|record| record.v <= VERSION);
        let cause = match record.is_none().then(|| serde_json::from_slice(&bytes).ok()).flatten() {
            None => return Ok(Some(Line { bytes, record })),
            Some(Envelope { v, .. }) if v > VERSION => {
                format!("it is version {v}, from a newer Clarify; update this one")
            }
            Some(Envelope { kind, .. }) => {
                format!("it has a record of the unknown kind {kind:?}; update Clarify")
            }
        };
        Err(io::Error::new(io::ErrorKind::InvalidData, cause))
    };
    std::iter::from_fn(move || next().transpose())
}

impl Line {
    /// What it is a draft for. Of several that follow each other, only the last one counts.
    pub fn draft_of(&self) -> Option<&str> {
        match &self.record.as_ref()?.event {
            Event::Draft { question, .. } => Some(&question.key),
            Event::Settling { subject, .. } => Some(subject),
            _ => None,
        }
    }
}
