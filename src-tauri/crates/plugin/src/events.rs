//! What the plugin pushes. Events are not replayed: subscribe first, then ask for a snapshot, and
//! keep whichever has the higher revision.

use std::sync::Arc;

use clarify_core::Error;
use clarify_workspace::{Inbox, Opened, ProjectView, RoundProgress};
use serde::Serialize;

use tauri::{AppHandle, Emitter, Runtime};

use crate::PLUGIN;
use crate::patch::{InboxPatch, ProjectPatch};

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct InboxChanged(pub Inbox);

/// Comes instead of `inboxChanged`, where the host has asked for patches.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct InboxPatched(pub InboxPatch);

/// The documents and guards of a project that `get_project` was called for.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct ProjectChanged(pub Arc<ProjectView>);

/// Comes instead of `projectChanged`, where the host has asked for patches.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct ProjectPatched(pub ProjectPatch);

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct RoundProgressed {
    pub project: String,
    pub progress: RoundProgress,
}

/// What came of a path that was given at the start, or dropped on the window.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[cfg_attr(all(test, feature = "specta"), derive(tauri_specta::Event))]
pub(crate) struct PathOpened {
    pub opened: Option<Opened>,
    pub problem: Option<Error>,
    /// Its text, where it is a colleague's reply. Nothing is opened then.
    pub reply: Option<String>,
}

impl From<Result<Opened, Error>> for PathOpened {
    fn from(result: Result<Opened, Error>) -> Self {
        Self { problem: result.as_ref().err().cloned(), opened: result.ok(), reply: None }
    }
}

pub(crate) trait Event: Serialize + Clone {
    const NAME: &str;

    fn emit<R: Runtime>(self, app: &AppHandle<R>) -> tauri::Result<()> {
        app.emit(&format!("plugin:{PLUGIN}:{}", Self::NAME), self)
    }
}

impl Event for InboxChanged {
    const NAME: &str = "inbox-changed";
}

impl Event for InboxPatched {
    const NAME: &str = "inbox-patched";
}

impl Event for ProjectChanged {
    const NAME: &str = "project-changed";
}

impl Event for ProjectPatched {
    const NAME: &str = "project-patched";
}

impl Event for RoundProgressed {
    const NAME: &str = "round-progressed";
}

impl Event for PathOpened {
    const NAME: &str = "path-opened";
}
