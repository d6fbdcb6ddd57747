//! A file in the data folder that only saves work, and is passed over when it is damaged or outdated.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clarify_core::digest;

use super::Workspace;

pub struct Cache {
    path: PathBuf,
    edition: String,
}

impl Workspace {
    /// What was kept under another `edition` does not count.
    pub fn cache(&self, name: &str, edition: impl ToString) -> Cache {
        Cache { path: self.data_dir.join(format!("{name}.cache")), edition: edition.to_string() }
    }
}

impl Cache {
    fn seal(&self, text: &str) -> String {
        format!("{} {}\n", self.edition, digest(text.as_bytes()))
    }

    /// Empty where nothing is kept.
    pub fn read(&self) -> String {
        let mut text = fs::read_to_string(&self.path).unwrap_or_default();
        let start = text.find('\n').map_or(0, |end| end + 1);
        let is_sound = text[..start] == self.seal(&text[start..]);
        text.drain(..if is_sound { start } else { text.len() });
        text
    }

    /// A failure is none of the caller's: an agent's sandbox may let it read the data folder, and no more.
    pub fn keep(&self, text: &str) {
        let _ =
            tempfile::NamedTempFile::new_in(self.path.with_file_name("")).and_then(|mut file| {
                write!(file, "{}{text}", self.seal(text))?;
                Ok(file.persist(&self.path)?)
            });
    }
}
