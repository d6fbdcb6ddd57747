//! What is kept about watched repositories, as JSON with a version.

use std::fs;
use std::path::Path;

use clarify_core::{Error, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::documents::files::{self, create_private_dir, io_error};
use crate::documents::{Replaced, if_present};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    state: T,
}

/// Null where there is no such file.
pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let parsed = |bytes: Vec<u8>| match serde_json::from_slice(&bytes) {
        Ok(Versioned { version: VERSION, state }) => Ok(state),
        _ => Err(Error::Unreadable("it is damaged, or from a newer Clarify".into())),
    };
    let bytes = if_present(fs::read(path).map_err(|error| io_error(&error)));
    bytes
        .and_then(|bytes| bytes.map(parsed).transpose())
        .map_err(|error| error.in_file(path.display()))
}

pub(super) fn store(path: &Path, state: &impl Serialize) -> Result<()> {
    put(path, serde_json::json!(Versioned { version: VERSION, state }).to_string().as_bytes())
}

/// In one step, and not at all where it has these bytes.
pub(super) fn put(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        let old = fs::read(path).ok();
        create_private_dir(&path.with_file_name("")).map_err(|error| io_error(&error))?;
        let is_done = old.as_deref() == Some(bytes)
            || files::replace(path, old.as_deref(), bytes)? == Replaced::Done;
        is_done
            .then_some(())
            .ok_or_else(|| Error::Busy("another program has just written it".into()))
    };
    attempt().map_err(|error| error.in_file(path.display()))
}
