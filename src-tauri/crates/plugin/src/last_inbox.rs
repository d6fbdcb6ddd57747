//! The first rows of a large inbox, kept so that the next start can show them before it has read anything.

use std::path::PathBuf;
use std::sync::Arc;

use clarify_workspace::{Cache, Inbox, ProjectSummary, Workspace};

/// Fewer projects are read while the window opens.
const MANY: usize = 300;
const ROWS_OF_A_GROUP: usize = 15;

pub(crate) struct LastInbox {
    cache: Cache,
    kept: String,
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
    pub fn of(workspace: &Workspace) -> Self {
        let built =
            std::env::current_exe().and_then(std::fs::metadata).and_then(|file| file.modified());
        let cache = workspace.cache("inbox", format!("{:?}", built.ok()));
        Self { kept: cache.read(), cache }
    }

    pub fn keep(&mut self, inbox: &Inbox) {
        if inbox.is_partial {
            return;
        }
        let json =
            (inbox.projects.len() >= MANY).then(|| serde_json::to_string(&first_rows(inbox)).ok());
        let json = json.flatten().unwrap_or_default();
        if self.kept != json {
            self.cache.keep(&json);
            self.kept = json;
        }
    }

    /// The script that gives it to the page, if this start leads to that same inbox.
    pub fn script(workspace: &Workspace, named: &[PathBuf]) -> Option<String> {
        let json = Self::of(workspace).kept;
        let roots = serde_json::from_str::<serde_json::Value>(&json).ok()?["roots"].take();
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
