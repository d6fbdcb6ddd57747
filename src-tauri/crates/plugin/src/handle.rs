//! What a host can do to the plugin while it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clarify_core::Result;

use clarify_workspace::documents::RecordDocuments;
use tauri::{AppHandle, Manager, Runtime};

use crate::events::{Event, PathOpened};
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
        self.arrive(move |clarify| clarify.take(&path));
    }

    /// The same, for a fresh copy of the shell's samples.
    pub fn open_sample(&self) {
        self.arrive(|clarify| clarify.open_sample().into());
    }

    /// Says that the host has written, added or deleted these documents or folders of its own
    /// store. It returns at once.
    pub fn changed(&self, paths: impl IntoIterator<Item = PathBuf>) {
        self.clarify.session.look_again(paths.into_iter().collect());
    }

    /// The same, for the records of one skill.
    pub fn records_changed(&self, skill_id: &str) {
        self.changed([Path::new(RecordDocuments::ROOT).join(skill_id)]);
    }

    /// Replaces the roots of [`crate::Builder::skill_builder`]. It reads them, and so may block.
    pub fn set_roots(
        &self,
        skills: impl Into<PathBuf>,
        workspace: impl Into<PathBuf>,
    ) -> Result<()> {
        self.clarify.set_roots(skills.into(), workspace.into())
    }

    /// For a re-run on purpose, whose output `delete` removes. The answers that go with it block
    /// nothing. They stay in the history, and are offered where the same questions return.
    ///
    /// A store of the host's own is not asked on this thread, so the host may hold its lock.
    pub fn rerun<T>(&self, skill: &str, delete: impl FnOnce() -> T) -> Result<T> {
        if self.clarify.config.documents.is_none() {
            let project = self.clarify.skill(skill)?;
            let (rerun, deleted) = (project.before_rerun(&project.view()), delete());
            rerun.finish()?;
            self.changed([project.dir().into()]);
            return Ok(deleted);
        }
        let (before, deleted) = (self.clarify.session.before_rerun(), delete());
        self.clarify.reruns.add(skill, before);
        let clarify = Arc::clone(&self.clarify);
        tauri::async_runtime::spawn_blocking(move || clarify.finish_reruns());
        Ok(deleted)
    }

    /// Why the person disagrees with decisions, each with what was decided, for the prompt of the
    /// agent that writes them again. It asks the store, so hold no lock on that.
    pub fn objections(&self, skill: &str) -> Result<Vec<String>> {
        self.clarify.finish_reruns();
        self.clarify.skill(skill)?.objections()
    }

    fn arrive(&self, open: impl FnOnce(&Clarify) -> PathOpened + Send + 'static) {
        let (app, clarify) = (self.app.clone(), Arc::clone(&self.clarify));
        tauri::async_runtime::spawn(async move {
            let arrived = clarify.run(|clarify| Ok(open(clarify))).await;
            arrived.unwrap_or_else(|error| Err(error).into()).emit(&app)
        });
    }
}
