//! Clarify's backend as a Tauri plugin.
//!
//! ```no_run
//! # fn host(app: tauri::Builder<tauri::Wry>) {
//! app.plugin(tauri_plugin_clarify::Builder::new().open("projects").build());
//! # }
//! ```
//!
//! Commands reach only the folders that the host names here, or that the person picks in a dialog
//! or drops on the window.

#[cfg(all(test, feature = "specta"))]
mod bindings;
mod builder;
mod commands;
mod events;
mod handle;
mod lanes;
mod last_inbox;
mod patch;
mod reruns;
mod roots;
mod shell;
pub mod skill_builder;
mod state;

pub use builder::Builder;
pub use clarify_core::check::StepLayout;
pub use clarify_core::{Error, Result};
pub use clarify_workspace::documents;
pub use handle::Handle;
pub use shell::Shell;

const PLUGIN: &str = "clarify";
