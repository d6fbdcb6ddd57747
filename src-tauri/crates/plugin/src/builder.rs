use std::path::PathBuf;
use std::sync::Arc;

use clarify_workspace::Workspace;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, DragDropEvent, Manager, RunEvent, Runtime, WindowEvent};
use tauri_specta::Event;

use crate::events::PathOpened;
use crate::shell::NoShell;
use crate::skill_builder::Roots;
use crate::state::{Clarify, Start};
use crate::{Shell, StepLayout, bindings};

/// Configures the plugin.
pub struct Builder<R: Runtime> {
    data_dir: Option<PathBuf>,
    workspace_dir: Option<PathBuf>,
    start: Start,
    skill_builder: Option<Roots>,
    shell: Box<dyn Shell<R>>,
    opens_drops: bool,
    sends_patches: bool,
}

impl<R: Runtime> Default for Builder<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Runtime> Builder<R> {
    pub fn new() -> Self {
        Self {
            data_dir: None,
            workspace_dir: None,
            start: Start::default(),
            skill_builder: None,
            shell: Box::new(NoShell),
            opens_drops: false,
            sends_patches: false,
        }
    }

    /// Opens a folder or a file at the start, which lets the commands reach it.
    #[must_use]
    pub fn open(mut self, path: impl Into<PathBuf>) -> Self {
        self.start.paths.push(path.into());
        self
    }

    /// Opens a fresh copy of the shell's samples at the start.
    #[must_use]
    pub fn open_sample(mut self) -> Self {
        self.start.opens_sample = true;
        self
    }

    /// Keeps the recent folders and the position in the settings, and comes back to them when
    /// nothing else is opened at the start.
    #[must_use]
    pub fn remember_places(mut self) -> Self {
        self.start.remembers = true;
        self
    }

    /// Opens folders and files that are dropped on a window.
    #[must_use]
    pub fn open_drops(self) -> Self {
        Self { opens_drops: true, ..self }
    }

    /// Sends `projectPatched` instead of `projectChanged`, for files with thousands of questions.
    #[must_use]
    pub fn send_patches(self) -> Self {
        Self { sends_patches: true, ..self }
    }

    /// Where the journals and settings go. The default is shared with the `clarify` command.
    #[must_use]
    pub fn data_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { data_dir: Some(dir.into()), ..self }
    }

    /// A second root, whose `<skill>/` folders hold evaluations and user contexts.
    #[must_use]
    pub fn workspace_dir(self, root: impl Into<PathBuf>) -> Self {
        Self { workspace_dir: Some(root.into()), ..self }
    }

    /// Sets the two roots and the step layout for the commands in [`crate::skill_builder`].
    #[must_use]
    pub fn skill_builder(
        self,
        skills: impl Into<PathBuf>,
        workspace: impl Into<PathBuf>,
        layout: StepLayout,
    ) -> Self {
        let roots = Roots { skills: skills.into(), workspace: workspace.into(), layout };
        Self { workspace_dir: Some(roots.workspace.clone()), skill_builder: Some(roots), ..self }
    }

    #[must_use]
    pub fn shell(self, shell: impl Shell<R>) -> Self {
        Self { shell: Box::new(shell), ..self }
    }

    pub fn build(self) -> TauriPlugin<R> {
        let Self {
            data_dir,
            workspace_dir,
            start,
            skill_builder,
            shell,
            opens_drops,
            sends_patches,
        } = self;
        let api = bindings::api::<R>();
        tauri::plugin::Builder::new(bindings::PLUGIN)
            .invoke_handler(api.invoke_handler())
            .setup(move |app, _| {
                api.mount_events(app);
                let workspace = data_dir
                    .map_or_else(Workspace::from_environment, |dir| Ok(Workspace::new(dir)))?;
                let workspace = workspace.with_workspace_dir(workspace_dir.as_deref());
                let clarify = Arc::new(Clarify::new(
                    app,
                    workspace,
                    start,
                    skill_builder,
                    shell,
                    sends_patches,
                ));
                app.manage(Arc::clone(&clarify));
                // The folders are read while the window is being made.
                tauri::async_runtime::spawn_blocking(move || {
                    clarify.started();
                });
                Ok(())
            })
            .on_event(move |app, event| match event {
                RunEvent::WindowEvent {
                    event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }),
                    ..
                } if opens_drops => {
                    open_dropped(app, paths.clone());
                }
                RunEvent::Exit => app.state::<Arc<Clarify>>().finish(),
                _ => {}
            })
            .build()
    }
}

fn open_dropped<R: Runtime>(app: &AppHandle<R>, paths: Vec<PathBuf>) {
    let (app, clarify) = (app.clone(), Arc::clone(&app.state::<Arc<Clarify>>()));
    tauri::async_runtime::spawn_blocking(move || {
        for path in paths {
            let _ = PathOpened::from(clarify.open(&path)).emit(&app);
        }
    });
}
