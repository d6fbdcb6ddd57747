use std::path::{Component, Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Metadata;

/// The agent that asked through Clarify, where it did not write the file itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Asker {
    /// Of this stored form.
    version: u32,
    /// What the agent resumes with.
    pub id: String,
    /// The folder that it works in. A shared repository stores it from its top.
    pub project: String,
    pub agent: String,
    /// It wants no answer any more.
    #[serde(default)]
    pub withdrawn: bool,
    pub report: Option<Report>,
}

/// The agent's own word on what it did with the answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Report {
    pub text: String,
    /// The time of the Send that it is about.
    pub sent: String,
}

impl Asker {
    pub fn new(id: String, project: String, agent: String) -> Self {
        Self { version: 1, id, project, agent, withdrawn: false, report: None }
    }

    /// Makes a whole path of the folder, which cannot lead out of the repository.
    pub fn place_within(&mut self, top: &Path) {
        let names = Path::new(&self.project)
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        self.project = top.components().chain(names).collect::<PathBuf>().to_string_lossy().into();
    }

    /// An id is safe as a folder's name, and as a word of a command.
    pub fn is_id(id: &str) -> bool {
        id.starts_with(|c: char| c.is_ascii_hexdigit())
            && id.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
    }

    pub(crate) fn read(metadata: &Metadata) -> Option<Self> {
        let asker = Self::deserialize(metadata.get("clarify_request")?).ok()?;
        Self::is_id(&asker.id).then_some(asker)
    }
}
