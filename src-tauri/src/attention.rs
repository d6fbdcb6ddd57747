//! Tells a person who is in another window that questions have come, or answers were dropped.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use clarify_core::count;
use clarify_workspace::{Inbox, Workspace};
use tauri::WebviewWindow;
use tauri_plugin_notification::NotificationExt;

/// What follows within this time belongs to the same burst.
const QUIET: Duration = Duration::from_secs(2);

pub enum Signal {
    Inbox(Tally),
    CameToFront,
}

/// By project: its name, its unviewed questions and its lost answers.
#[derive(Default, Clone)]
pub struct Tally {
    roots: Vec<String>,
    is_partial: bool,
    projects: HashMap<String, (String, u32, u32)>,
}

impl From<&Inbox> for Tally {
    fn from(inbox: &Inbox) -> Self {
        let counted = inbox.projects.iter().filter(|project| project.unviewed + project.lost > 0);
        let projects =
            counted.map(|p| (p.id.clone(), (p.name.clone(), p.unviewed, p.lost))).collect();
        Self { roots: inbox.roots.clone(), is_partial: inbox.is_partial, projects }
    }
}

impl Tally {
    fn beyond(&self, known: &Self) -> Self {
        let mut news = self.clone();
        news.projects.retain(|id, (_, asked, lost)| {
            if let Some((_, known_asked, known_lost)) = known.projects.get(id) {
                (*asked, *lost) =
                    (asked.saturating_sub(*known_asked), lost.saturating_sub(*known_lost));
            }
            *asked + *lost > 0
        });
        news
    }

    fn sums(&self) -> (u32, u32) {
        self.projects
            .values()
            .fold((0, 0), |sums, (_, asked, lost)| (sums.0 + asked, sums.1 + lost))
    }

    /// A name goes in the heading, which no system reads as markup.
    fn in_words(&self) -> (String, String) {
        let heading = match self.projects.values().next() {
            Some((name, ..)) if self.projects.len() == 1 => name.clone(),
            _ => count(self.projects.len(), "project"),
        };
        let (asked, lost) = self.sums();
        let parts = [(lost, "dropped answer"), (asked, "new question")]
            .into_iter()
            .filter(|(number, _)| *number > 0);
        (heading, parts.map(|(number, noun)| count(number, noun)).collect::<Vec<_>>().join(" and "))
    }
}

/// Runs until the app ends.
pub fn keep(window: &WebviewWindow, workspace: &Workspace, signals: &Receiver<Signal>) {
    let title = window.title().unwrap_or_default();
    // What the person had when they left the window, and what they were last notified of.
    let (mut now, mut known, mut told) = (Tally::default(), Tally::default(), Tally::default());
    loop {
        let untold = now.beyond(&told);
        match signals.recv_timeout(if untold.projects.is_empty() { Duration::MAX } else { QUIET }) {
            Ok(Signal::Inbox(tally)) => {
                // What a folder holds when it is opened is no news.
                let is_news = tally.roots == now.roots
                    && !now.is_partial
                    && !window.is_focused().unwrap_or(false);
                now = tally;
                // What was dealt with may come again.
                [known, told] = [known, told]
                    .map(|old| if is_news { now.beyond(&now.beyond(&old)) } else { now.clone() });
                if is_news && !workspace.settings().is_ok_and(|settings| settings.notifications) {
                    told = now.clone();
                }
            }
            Ok(Signal::CameToFront) => (known, told) = (now.clone(), now.clone()),
            Err(RecvTimeoutError::Timeout) => {
                let (heading, body) = untold.in_words();
                let _ = window.notification().builder().title(heading).body(body).show();
                told = now.clone();
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
        let _ = window.set_title(&match now.beyond(&known).sums() {
            (0, 0) => title.clone(),
            (asked, lost) => format!("({}) {title}", asked + lost),
        });
    }
}
