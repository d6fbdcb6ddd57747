//! What the commands share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use clarify_core::colleagues::is_from_page;
use clarify_core::{Error, Result};
use clarify_workspace::documents::{Documents, Records};
use clarify_workspace::{Inbox, Lookout, Opened, Project, Session, Update, Workspace, read_reply};
use serde::Serialize;
use tauri::{AppHandle, Manager, Runtime};

use crate::events::{
    Event, InboxChanged, InboxPatched, PathOpened, ProjectChanged, ProjectPatched, RoundProgressed,
};
use crate::lanes::{Lane, Running};
use crate::last_inbox::LastInbox;
use crate::patch::{InboxPatch, ProjectPatch};
use crate::reruns::Reruns;
use crate::roots::Roots;
use crate::shell::{Dialogs, Pick};
use crate::{PLUGIN, Shell};

const RECENT: usize = 8;

pub(crate) type State<'a> = tauri::State<'a, Arc<Clarify>>;

type SkillFolder = dyn Fn(&str) -> Result<PathBuf, String> + Send + Sync;
type InboxListener = dyn Fn(&Inbox) + Send + Sync;

/// What the host set on the builder.
#[derive(Default)]
pub(crate) struct Config {
    pub data_dir: Option<PathBuf>,
    pub workspace_dir: Option<PathBuf>,
    pub skill_builder: Option<Roots>,
    pub skill_folder: Option<Box<SkillFolder>>,
    pub documents: Option<Arc<dyn Documents>>,
    pub records: Option<Arc<dyn Records>>,
    pub opens_drops: bool,
    pub sends_patches: bool,
    pub opens_gradually: bool,
    pub paths: Vec<PathBuf>,
    pub opens_sample: bool,
    pub remembers: bool,
    pub holds: bool,
    pub shows_requests: bool,
    pub watches_remotes: bool,
    pub on_inbox: Option<Arc<InboxListener>>,
}

impl Config {
    pub(crate) fn last_inbox(&self) -> Option<LastInbox> {
        let is_shown = self.opens_gradually && self.remembers && self.documents.is_none();
        is_shown.then(|| Self::workspace_in(self.data_dir.clone()).ok())?.map(LastInbox::of)
    }

    pub(crate) fn workspace_in(data_dir: Option<PathBuf>) -> Result<Workspace> {
        data_dir.map_or_else(Workspace::from_environment, |dir| Ok(Workspace::new(dir)))
    }
}

/// The result of a change, and the revision of the project that first shows it.
#[derive(Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Changed<T> {
    pub(crate) result: T,
    revision: u32,
}

/// The plugin's state. It is public only because the commands of [`crate::skill_builder`] take it.
pub struct Clarify {
    pub(crate) workspace: Workspace,
    pub(crate) session: Session,
    pub(crate) dialogs: Box<dyn Dialogs>,
    pub(crate) tell_progress: Box<dyn Fn(RoundProgressed) + Send + Sync>,
    pub(crate) config: Config,
    /// As they are now.
    pub(crate) roots: Mutex<Option<Roots>>,
    pub(crate) reruns: Reruns,
    started: OnceLock<PathOpened>,
    last_inbox: Option<Arc<LastInbox>>,
    _lookout: Option<Lookout>,
    jobs: Mutex<HashMap<Lane, Running>>,
    /// Shared by the changes in progress, so that quitting can wait for them.
    pub(crate) changing: RwLock<()>,
}

impl Clarify {
    pub(crate) fn new<R: Runtime>(
        app: &AppHandle<R>,
        config: Config,
        shell: Box<dyn Shell<R>>,
        last_inbox: Option<Arc<LastInbox>>,
    ) -> Result<Self> {
        // A journal follows a document that is gone, and to each store, another's documents are.
        let own = || {
            config
                .documents
                .as_ref()
                .and(app.path().app_local_data_dir().ok())
                .map(|dir| dir.join(PLUGIN))
        };
        let mut workspace = Config::workspace_in(config.data_dir.clone().or_else(own))?;
        if let Some(documents) = config.documents.clone() {
            workspace = workspace.with_documents(documents).with_settle_time(Duration::ZERO);
        }
        let workspace =
            workspace.with_workspace_dir(config.workspace_dir.as_deref()).in_window(config.holds);
        let (for_updates, for_progress, sends_patches) =
            (app.clone(), app.clone(), config.sends_patches);
        let (on_inbox, mut told) = (config.on_inbox.clone(), None);
        let for_next_start = last_inbox.clone();
        let tell = move |update| {
            let _ = match update {
                Update::Inbox(inbox) => {
                    on_inbox.iter().for_each(|tell| tell(&inbox));
                    let emitted = if sends_patches {
                        let patch = InboxPatch::between(told.as_ref(), &inbox);
                        InboxPatched(patch).emit(&for_updates)
                    } else {
                        InboxChanged(inbox.clone()).emit(&for_updates)
                    };
                    for_next_start.iter().for_each(|last| last.keep(&inbox));
                    told = Some(inbox);
                    emitted
                }
                Update::Project { before, view } if sends_patches => {
                    ProjectPatched(ProjectPatch::between(&before, &view)).emit(&for_updates)
                }
                Update::Project { view, .. } => ProjectChanged(view).emit(&for_updates),
            };
        };
        Ok(Self {
            session: Session::new(workspace.clone(), tell),
            _lookout: config.watches_remotes.then(|| workspace.look_out()),
            workspace,
            dialogs: Box::new((shell, app.clone())),
            tell_progress: Box::new(move |event| drop(event.emit(&for_progress))),
            roots: Mutex::new(config.skill_builder.clone()),
            config,
            reruns: Reruns::default(),
            started: OnceLock::new(),
            last_inbox,
            jobs: Mutex::default(),
            changing: RwLock::default(),
        })
    }

    /// Opens what the host named, once. Whoever asks meanwhile waits for it.
    pub(crate) fn started(&self) -> &PathOpened {
        self.started.get_or_init(|| {
            let unopened =
                self.config.shows_requests.then(|| self.session.open_requests().err()).flatten();
            let remotes = self.config.watches_remotes.then(|| self.session.open_remotes().err());
            let unopened = unopened.or(remotes.flatten());
            let remembered = self.remembered().map(|settings| settings.open);
            let roots = self.config.skill_builder.iter();
            let roots = roots.flat_map(|roots| [roots.workspace.clone(), roots.skills.clone()]);
            // A folder that is gone by now is no reason to complain at every start.
            roots
                .chain(remembered.into_iter().flatten().map(Into::into))
                .filter(|root: &PathBuf| {
                    !self.config.paths.iter().any(|named| self.workspace.real_path(named) == *root)
                })
                .for_each(|root| drop(self.add_root(&root)));
            // After those, since opening a path stores all that is open.
            let named = self.config.paths.iter().map(|path| self.open(path));
            let opened: Vec<_> =
                named.chain(self.config.opens_sample.then(|| self.open_sample())).collect();
            self.last_inbox.iter().for_each(|last| last.start_with(&self.session.inbox()));
            opened.into_iter().chain(unopened.map(Err)).next().map(Into::into).unwrap_or_default()
        })
    }

    pub(crate) fn remembered(&self) -> Option<clarify_workspace::Settings> {
        self.config.remembers.then(|| self.workspace.settings().ok()).flatten()
    }

    /// Settings that cannot be written cost only the convenience.
    pub(crate) fn remember(&self, change: impl Fn(&mut clarify_workspace::Settings)) {
        let open = self.session.roots();
        let change = |settings: &mut clarify_workspace::Settings| {
            settings.open.clone_from(&open);
            change(settings);
        };
        let _ = self.config.remembers.then(|| self.workspace.change_settings(change));
    }

    fn add_root(&self, path: &Path) -> Result<Opened> {
        if self.config.opens_gradually {
            self.session.open_gradually(path)
        } else {
            self.session.open(path)
        }
    }

    /// Opens a path that the person or the host chose.
    pub(crate) fn open(&self, path: &Path) -> Result<Opened> {
        let opened = self.add_root(path)?;
        let project = opened.project.as_ref().and_then(|id| self.session.project(id).ok());
        if project.is_some_and(|project| project.is_request()) {
            return Ok(opened);
        }
        self.remember(|settings| {
            settings.recent.retain(|root| *root != opened.root);
            settings.recent.insert(0, opened.root.clone());
            settings.recent.truncate(RECENT);
        });
        Ok(opened)
    }

    /// The same for a path that was dropped or passed along, which may be a colleague's reply.
    pub(crate) fn take(&self, path: &Path) -> PathOpened {
        let has_end = |ends: &[&str]| {
            path.extension().is_some_and(|own| ends.iter().any(|end| own.eq_ignore_ascii_case(end)))
        };
        let text = has_end(&["json", "txt"]).then(|| read_reply(path).ok()).flatten();
        match text.filter(|text| has_end(&["txt"]) || is_from_page(text)) {
            Some(reply) => PathOpened { reply: Some(reply), ..PathOpened::default() },
            None => self.open(path).into(),
        }
    }

    /// Null when the person cancels.
    pub(crate) fn open_picked(&self, what: Pick) -> Result<Option<Opened>> {
        self.dialogs.pick(what).map(|path| self.open(&path)).transpose()
    }

    pub(crate) fn open_sample(&self) -> Result<Opened> {
        let folder = self.workspace.new_samples_dir();
        let first = self
            .dialogs
            .write_samples(&folder)
            .map_err(|error| Error::Io(error.to_string()).in_file(folder.display()))?;
        let project = self.workspace.project_at(&first)?.id().to_owned();
        Ok(Opened { project: Some(project), ..self.open(&folder)? })
    }

    /// Runs file work off the main thread and off tokio's workers.
    pub(crate) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let clarify = Arc::clone(self);
        let work = move || {
            clarify.started();
            clarify.finish_reruns();
            work(&clarify)
        };
        tokio::task::spawn_blocking(work).await.map_err(|error| Error::Io(error.to_string()))?
    }

    pub(crate) async fn with<T: Send + 'static>(
        self: &Arc<Self>,
        project: String,
        work: impl FnOnce(&Project) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(move |clarify| work(&clarify.session.project(&project)?)).await
    }

    pub(crate) async fn typing(
        self: &Arc<Self>,
        project: String,
        keep: impl FnOnce(&Project) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        self.run(move |clarify| keep(&clarify.session.typing_in(&project)?)).await
    }

    pub(crate) async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        project: String,
        change: impl FnOnce(&Project) -> Result<T> + Send + 'static,
    ) -> Result<Changed<T>> {
        self.run(move |clarify| {
            let change = |project: &Project| {
                let _changing = clarify.changing.read();
                change(project)
            };
            let (result, revision) = clarify.session.change(&project, change)?;
            Ok(Changed { result, revision })
        })
        .await
    }

    /// The agents that are running.
    pub(crate) fn jobs(&self) -> MutexGuard<'_, HashMap<Lane, Running>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Before the app quits: ends the agents, and lets saves finish.
    pub(crate) fn finish(&self) {
        self.jobs().values().for_each(Running::cancel);
        for _ in
            (0..200).take_while(|_| !self.jobs().is_empty() || self.changing.try_write().is_err())
        {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
