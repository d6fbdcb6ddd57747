//! What a host can do to the plugin while it runs.

use std::path::PathBuf;
use std::sync::Arc;

use clarify_core::Result;
use clarify_workspace::Opened;
use tauri::{AppHandle, Manager, Runtime};
use tauri_specta::Event;

use crate::events::PathOpened;
use crate::state::Clarify;

pub struct Handle<R: Runtime> {
    app: AppHandle<R>,
    clarify: Arc<Clarify>,
}

impl<R: Runtime> Handle<R> {
    /// Panics unless the plugin was added to this app.
    pub fn of(app: &AppHandle<R>) -> Self {
        Self { app: app.clone(), clarify: Arc::clone(&app.state::<Arc<Clarify>>()) }
    }

    /// Opens a folder or a file in the background, and sends `pathOpened`.
    pub fn open(&self, path: PathBuf) {
        self.arrive(move |clarify| clarify.open(&path));
    }

    /// The same, for a fresh copy of the shell's samples.
    pub fn open_sample(&self) {
        self.arrive(Clarify::open_sample);
    }

    fn arrive(&self, open: impl FnOnce(&Clarify) -> Result<Opened> + Send + 'static) {
        let (app, clarify) = (self.app.clone(), Arc::clone(&self.clarify));
        tauri::async_runtime::spawn(
            async move { PathOpened::from(clarify.run(open).await).emit(&app) },
        );
    }
}
