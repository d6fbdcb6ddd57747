//! The first rows of a large inbox, kept so that the next start can show them before it has read anything.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use clarify_core::check::Group;
use clarify_core::digest;
use clarify_workspace::{Inbox, Workspace};

/// Fewer projects are read while the window opens.
const MANY: usize = 300;
const ROWS_OF_A_GROUP: usize = 15;

pub(crate) struct LastInbox {
    path: PathBuf,
    /// Null until it is known what the file has.
    kept: Option<String>,
}

/// It holds only for this very build, whose page knows its shape.
fn seal(json: &str) -> String {
    let built = std::env::current_exe().and_then(fs::metadata).and_then(|file| file.modified());
    digest(format!("{:?}{json}", built.ok()).as_bytes())
}

fn first_rows(inbox: &Inbox) -> Inbox {
    let mut rows: Vec<_> = inbox.projects.iter().collect();
    rows.sort_by_key(|row| (row.group as u8, Reverse(&row.since)));
    let mut projects = Vec::new();
    for group in rows.chunk_by_mut(|one, other| one.group == other.group) {
        if group[0].group == Group::Stalled {
            group.reverse();
        }
        projects.extend(group.iter().take(ROWS_OF_A_GROUP).map(|&row| row.clone()));
    }
    Inbox {
        revision: 0,
        projects,
        is_partial: true,
        polling: None,
        remotes: Vec::new(),
        roots: inbox.roots.clone(),
    }
}

impl LastInbox {
    pub fn of(workspace: &Workspace) -> Self {
        Self { path: workspace.data_dir().join("inbox.cache"), kept: None }
    }

    /// A failure costs only the quick start.
    pub fn keep(&mut self, inbox: &Inbox) {
        if inbox.is_partial {
            return;
        }
        let json =
            (inbox.projects.len() >= MANY).then(|| serde_json::to_string(&first_rows(inbox)).ok());
        let json = json.flatten().unwrap_or_default();
        if self.kept.as_ref() != Some(&json) {
            let _ = match &*json {
                "" => fs::remove_file(&self.path),
                json => fs::write(&self.path, format!("{}\n{json}", seal(json))),
            };
            self.kept = Some(json);
        }
    }

    /// The script that gives it to the page, if this start leads to that same inbox.
    pub fn script(workspace: &Workspace, named: &[PathBuf]) -> Option<String> {
        let text = fs::read_to_string(Self::of(workspace).path).ok()?;
        let (_, json) = text.split_once('\n').filter(|(first, json)| *first == seal(json))?;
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
