//! The first rows of a large inbox, kept so that the next start can show them before it has read anything.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clarify_workspace::{Cache, Inbox, ProjectSummary, Workspace};

/// Fewer projects are read while the window opens.
const MANY: usize = 300;
const ROWS_OF_A_GROUP: usize = 15;

pub(crate) struct LastInbox {
    workspace: Workspace,
    cache: Cache,
    kept: Mutex<String>,
    /// Before that, an inbox lacks some of its folders.
    has_started: AtomicBool,
}

fn first_rows(inbox: &Inbox) -> Inbox {
    let groups = ProjectSummary::in_groups(inbox.projects.iter().map(Arc::as_ref));
    let rows = groups.into_iter().flat_map(|group| group.into_iter().take(ROWS_OF_A_GROUP));
    Inbox {
        revision: 0,
        projects: rows.cloned().map(Arc::new).collect(),
        is_partial: true,
        polling: None,
        remotes: Vec::new(),
        roots: inbox.roots.clone(),
    }
}

impl LastInbox {
    /// It holds only for this very build, whose page knows its shape.
    pub fn of(workspace: Workspace) -> Self {
        let built =
            std::env::current_exe().and_then(std::fs::metadata).and_then(|file| file.modified());
        let cache = workspace.cache("inbox", format!("{:?}", built.ok()));
        Self { kept: cache.read().into(), cache, workspace, has_started: false.into() }
    }

    fn kept(&self) -> MutexGuard<'_, String> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Once the start has opened all its folders.
    pub fn start_with(&self, inbox: &Inbox) {
        self.has_started.store(true, Ordering::SeqCst);
        self.keep(inbox);
    }

    pub fn keep(&self, inbox: &Inbox) {
        if inbox.is_partial || !self.has_started.load(Ordering::SeqCst) {
            return;
        }
        let json =
            (inbox.projects.len() >= MANY).then(|| serde_json::to_string(&first_rows(inbox)).ok());
        let (json, mut kept) = (json.flatten().unwrap_or_default(), self.kept());
        if *kept != json {
            self.cache.keep(&json);
            *kept = json;
        }
    }

    /// The script that gives it to the page, if this start leads to that same inbox.
    pub fn script(&self, named: &[PathBuf]) -> Option<String> {
        let (json, workspace) = (&*self.kept(), &self.workspace);
        let roots = serde_json::from_str::<serde_json::Value>(json).ok()?["roots"].take();
        let settings = workspace.settings().ok()?;
        let leads_there = match named {
            [] => settings.position.is_none(),
            [only] => roots == serde_json::json!([workspace.real_path(only)]),
            _ => false,
        };
        (leads_there && roots == serde_json::json!(settings.open))
            .then(|| format!("window.clarifyLastInbox = JSON.parse({});", serde_json::json!(json)))
    }
}
