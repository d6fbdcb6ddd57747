//! Finds the journals of version 1.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clarify_core::journal::v1;
use clarify_core::{digest, earlier_twin};

use crate::documents::files::is_absent;

/// Version 1 gave a JSON file a journal apart from its Markdown twin's.
pub(super) fn name_of_json(document: &Path) -> Option<String> {
    earlier_twin(document).map(|_| digest(document.as_os_str().as_encoded_bytes()))
}

/// Null where it is of another version.
pub(super) fn read(mut file: &File) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    file.take(16).read_to_end(&mut bytes)?;
    v1::is_one(&bytes).then(|| file.read_to_end(&mut bytes).map(|_| bytes)).transpose()
}

/// The JSON file's own. It is read first, so that one who takes no lock meets it here or in the new journal.
pub(super) struct OfJson {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl OfJson {
    pub fn beside(journal: &Path, document: &Path) -> io::Result<Option<Self>> {
        let Some(name) = name_of_json(document) else { return Ok(None) };
        let path = journal.with_file_name(name + ".jsonl");
        match File::open(&path) {
            Err(error) if is_absent(&error) => Ok(None),
            file => Ok(read(&file?)?.map(|bytes| Self { path, bytes })),
        }
    }
}
