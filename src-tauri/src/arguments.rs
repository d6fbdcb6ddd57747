//! The app's arguments, and the plugin that they ask for.

use std::path::PathBuf;

use clap::Parser;
use tauri::Runtime;
use tauri_plugin_clarify::Builder;

use crate::shell::Desktop;

/// Answer the questions that AI agents ask, quickly and without losing an answer.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    /// A folder or a file. Without one, Clarify comes back to where you were
    pub path: Option<PathBuf>,
    /// Open a fresh copy of the sample projects
    #[arg(long, conflicts_with = "path")]
    pub sample: bool,
    /// Leave the keyboard where it is
    #[arg(long)]
    pub background: bool,
    /// A second root, whose <skill>/ folders hold answer-evaluation.json and user-context.md
    #[arg(long, value_name = "ROOT")]
    pub workspace_dir: Option<PathBuf>,
}

impl Arguments {
    pub fn into_plugin<R: Runtime>(self) -> Builder<R> {
        let mut clarify = Builder::new()
            .shell(Desktop)
            .hold_until_sent()
            .show_requests()
            .watch_remotes()
            .remember_places()
            .open_drops()
            .send_patches()
            .open_gradually();
        if let Some(path) = self.path {
            clarify = clarify.open(path);
        }
        if let Some(root) = self.workspace_dir {
            clarify = clarify.workspace_dir(root);
        }
        if self.sample { clarify.open_sample() } else { clarify }
    }
}
