//! `settings.json` in the data folder.

use clarify_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::documents::files::{self, create_private_dir, io_error};
use crate::documents::{Replaced, if_present};

const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Settings {
    /// The program that writes follow-up questions, with its arguments.
    pub agent_command: String,
    pub agent_timeout_seconds: u32,
    /// Folders and files that were opened, the latest first.
    pub recent: Vec<String>,
    /// Those that were still open.
    pub open: Vec<String>,
    pub position: Option<Position>,
    /// Shown with the answers that the person gives. Empty goes back to their git or login name.
    pub name: String,
    /// Whether the system is told of what arrives while the window is not in front.
    pub notifications: bool,
}

/// Where the person was.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Position {
    pub project: String,
    pub file: Option<String>,
    /// A question's key.
    pub question: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            agent_command: String::new(),
            agent_timeout_seconds: 300,
            recent: Vec::new(),
            open: Vec::new(),
            position: None,
            name: String::new(),
            notifications: true,
        }
    }
}

type Members = serde_json::Map<String, serde_json::Value>;

fn members_of(settings: &Settings) -> Members {
    serde_json::json!(settings).as_object().cloned().unwrap_or_default()
}

/// The stored members, and the settings that they give with the defaults for any that are missing.
fn parse(bytes: Option<&[u8]>) -> Result<(Members, Settings)> {
    let unreadable = |error: serde_json::Error| Error::Unreadable(error.to_string());
    let stored: Members =
        bytes.map_or(Ok(Members::new()), serde_json::from_slice).map_err(unreadable)?;
    let members: Members =
        members_of(&Settings::default()).into_iter().chain(stored.clone()).collect();
    Ok((stored, serde_json::from_value(members.into()).map_err(unreadable)?))
}

impl Workspace {
    pub fn settings(&self) -> Result<Settings> {
        let path = &self.storage.settings;
        let parsed = if_present(files::read(path)).and_then(|bytes| parse(bytes.as_deref()));
        let named =
            |settings| Settings { name: crate::person::name(path).unwrap_or_default(), ..settings };
        parsed.map(|(_, settings)| named(settings)).map_err(|error| error.in_file(path.display()))
    }

    /// Their git or login name, for as long as the person has not said which they want.
    pub fn guessed_name(&self) -> Option<String> {
        let is_guess = crate::person::chosen_name(&self.storage.settings).is_none();
        is_guess.then(|| self.storage.person().unwrap_or_default())
    }

    /// Keeps members that this release does not know. A file that it cannot read is left alone.
    pub fn change_settings(&self, change: impl Fn(&mut Settings)) -> Result<Settings> {
        let path = files::real_path(&self.storage.settings);
        let attempt = || {
            let old = if_present(files::read(&path))?;
            let (mut stored, mut settings) = parse(old.as_deref())?;
            if stored.get("version").and_then(serde_json::Value::as_u64) > Some(VERSION.into()) {
                let cause = "these settings are from a newer Clarify; update this one";
                return Err(Error::Refused(cause.into()));
            }
            change(&mut settings);
            stored.insert("version".into(), VERSION.into());
            let defaults = members_of(&Settings::default());
            for (key, value) in members_of(&settings) {
                // A default is left out, so that a later release can improve on it.
                if stored.contains_key(&key) || defaults.get(&key) != Some(&value) {
                    stored.insert(key, value);
                }
            }
            create_private_dir(&self.data_dir).map_err(|error| io_error(&error))?;
            let text = format!("{:#}\n", serde_json::Value::from(stored));
            Ok((files::replace(&path, old.as_deref(), text.as_bytes())? == Replaced::Done)
                .then_some(settings))
        };
        let result = std::iter::repeat_with(attempt).take(8).find_map(Result::transpose);
        result
            .unwrap_or_else(|| Err(Error::Busy("another program keeps writing them".into())))
            .map_err(|error| error.in_file(path.display()))
    }
}
