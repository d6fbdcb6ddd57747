use std::path::PathBuf;
use std::sync::Arc;

use clarify_workspace::Inbox;
use clarify_workspace::documents::{Documents, RecordDocuments};
use tauri::plugin::TauriPlugin;
use tauri::{DragDropEvent, Manager, RunEvent, Runtime, WindowEvent};

use crate::roots::Roots;
use crate::shell::NoShell;
use crate::skill_builder::records::Records;
use crate::state::{Clarify, Config};
use crate::{Handle, PLUGIN, Shell, StepLayout, commands};

/// Configures the plugin.
pub struct Builder<R: Runtime> {
    config: Config,
    shell: Box<dyn Shell<R>>,
}

impl<R: Runtime> Default for Builder<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Runtime> Builder<R> {
    pub fn new() -> Self {
        Self { config: Config::default(), shell: Box::new(NoShell) }
    }

    /// Opens a folder or a file at the start, which lets the commands reach it.
    #[must_use]
    pub fn open(mut self, path: impl Into<PathBuf>) -> Self {
        self.config.paths.push(path.into());
        self
    }

    /// Opens a fresh copy of the shell's samples at the start.
    #[must_use]
    pub fn open_sample(mut self) -> Self {
        self.config.opens_sample = true;
        self
    }

    /// Keeps the recent folders and the position in the settings, and comes back to them when
    /// nothing else is opened at the start.
    #[must_use]
    pub fn remember_places(mut self) -> Self {
        self.config.remembers = true;
        self
    }

    /// Nothing is ready until `send` is called, and each change makes agents wait again. Only for a
    /// window that has a button for that.
    #[must_use]
    pub fn hold_until_sent(mut self) -> Self {
        self.config.holds = true;
        self
    }

    /// Shows the questions that agents ask with `clarify ask` or its MCP server, from any project.
    #[must_use]
    pub fn show_requests(mut self) -> Self {
        self.config.shows_requests = true;
        self
    }

    /// Shows what the branches ask of the repositories that the person has added, and keeps those in sync.
    #[must_use]
    pub fn watch_remotes(mut self) -> Self {
        self.config.watches_remotes = true;
        self
    }

    /// Opens folders and files that are dropped on a window.
    #[must_use]
    pub fn open_drops(mut self) -> Self {
        self.config.opens_drops = true;
        self
    }

    /// Sends `projectPatched` and `inboxPatched`, which leave out what has not changed, for thousands
    /// of questions or projects.
    #[must_use]
    pub fn send_patches(mut self) -> Self {
        self.config.sends_patches = true;
        self
    }

    /// Opening a folder returns once its newest projects are read, for folders with thousands. Until
    /// the rest have come, the inbox `is_partial`.
    #[must_use]
    pub fn open_gradually(mut self) -> Self {
        self.config.opens_gradually = true;
        self
    }

    /// Where the journals and settings go. The default is shared with the `clarify` command.
    #[must_use]
    pub fn data_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.config.data_dir = Some(dir.into());
        self
    }

    /// A second root, whose `<skill>/` folders hold evaluations and user contexts.
    #[must_use]
    pub fn workspace_dir(mut self, root: impl Into<PathBuf>) -> Self {
        self.config.workspace_dir = Some(root.into());
        self
    }

    /// Sets the two roots and the step layout for the commands in [`crate::skill_builder`].
    #[must_use]
    pub fn skill_builder(
        mut self,
        skills: impl Into<PathBuf>,
        workspace: impl Into<PathBuf>,
        layout: StepLayout,
    ) -> Self {
        let workspace = workspace.into();
        self.config.skill_builder =
            Some(Roots { skills: skills.into(), workspace: workspace.clone(), layout });
        self.workspace_dir(workspace)
    }

    /// Gives a skill's folder from its name: a path within either root, whole or from the root on.
    #[must_use]
    pub fn skill_folder(
        mut self,
        folder_of: impl Fn(&str) -> Result<PathBuf, String> + Send + Sync + 'static,
    ) -> Self {
        self.config.skill_folder = Some(Box::new(folder_of));
        self
    }

    /// Keeps the documents in the host's own store. See [`Handle::changed`].
    #[must_use]
    pub fn documents(mut self, documents: impl Documents + 'static) -> Self {
        self.config.documents = Some(Arc::new(documents));
        self
    }

    /// The same, for a store of skill-builder's records. A skill is then named by its id.
    #[must_use]
    pub fn records(mut self, records: impl Records) -> Self {
        let (records, root) = (Arc::new(records), PathBuf::from(RecordDocuments::ROOT));
        self.config.records = Some(records.clone());
        self.config.skill_builder =
            Some(Roots { skills: root.clone(), workspace: root, layout: StepLayout::Four });
        self.documents(RecordDocuments::new(records))
    }

    /// Is told of each change to the inbox. It must return at once.
    #[must_use]
    pub fn on_inbox(mut self, tell: impl Fn(&Inbox) + Send + Sync + 'static) -> Self {
        self.config.on_inbox = Some(Arc::new(tell));
        self
    }

    #[must_use]
    pub fn shell(self, shell: impl Shell<R>) -> Self {
        Self { shell: Box::new(shell), ..self }
    }

    pub fn build(self) -> TauriPlugin<R> {
        let opens_drops = self.config.opens_drops;

        let last_inbox = self.config.last_inbox().map(Arc::new);
        let shown = last_inbox.as_ref().filter(|_| !self.config.opens_sample);
        let script = shown.and_then(|last| last.script(&self.config.paths));
        let has_rows = script.is_some();

        script
            .into_iter()
            .fold(tauri::plugin::Builder::new(PLUGIN), tauri::plugin::Builder::js_init_script)
            .invoke_handler(commands::handler())
            .setup(move |app, _| {
                let clarify = Arc::new(Clarify::new(app, self.config, self.shell, last_inbox)?);
                app.manage(Arc::clone(&clarify));
                // The folders are read while the window is being made, unless that would only slow it.
                if !has_rows {
                    tauri::async_runtime::spawn_blocking(move || {
                        clarify.started();
                    });
                }
                Ok(())
            })
            .on_event(move |app, event| match event {
                RunEvent::WindowEvent {
                    event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }),
                    ..
                } if opens_drops => {
                    paths.iter().for_each(|path| Handle::of(app).open(path.clone()));
                }
                RunEvent::Exit => app.state::<Arc<Clarify>>().finish(),
                _ => {}
            })
            .build()
    }
}
