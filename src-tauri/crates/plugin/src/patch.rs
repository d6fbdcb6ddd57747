//! A view or an inbox without the parts that did not change. At thousands of questions or projects,
//! sending all of them after each answer would stall the window.

use std::collections::HashSet;
use std::sync::Arc;

use clarify_core::check::FileView;
use serde::Serialize;

use clarify_workspace::{Inbox, ProjectView};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub(crate) struct ProjectPatch {
    /// The revision that this applies to.
    pub base: u32,
    /// The new view, with no questions in the sections that are unchanged.
    pub view: ProjectView,
    /// For each question file, the positions of the sections to take from the base.
    pub unchanged: Vec<Vec<u32>>,
}

impl ProjectPatch {
    pub(crate) fn between(old: &ProjectView, new: &ProjectView) -> Self {
        let mut view = new.clone();
        let empty_unchanged = |(file, old): (&mut FileView, &FileView)| {
            let sections = file.document.iter_mut().flat_map(|document| &mut document.sections);
            let old_sections = old.document.iter().flat_map(|document| &document.sections);
            let unchanged =
                sections.zip(old_sections).zip(0..).filter(|((new, old), _)| new == old);
            unchanged
                .map(|((section, _), position)| {
                    section.questions = Vec::new();
                    position
                })
                .collect()
        };
        let files = view.files.questions.iter_mut().zip(&old.files.questions);
        let unchanged = files.map(empty_unchanged).collect();
        Self { base: old.revision, view, unchanged }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub(crate) struct InboxPatch {
    /// It applies to this revision, and to any later one below its own.
    pub base: u32,
    /// The new inbox, with only the rows that are new or have changed.
    pub inbox: Inbox,
    /// The ids of the projects that have left.
    pub gone: Vec<String>,
}

impl InboxPatch {
    pub(crate) fn between(old: Option<&Inbox>, new: &Inbox) -> Self {
        let before = || old.iter().flat_map(|old| &old.projects);
        let unchanged: HashSet<_> = before().map(Arc::as_ptr).collect();
        let present: HashSet<_> = new.projects.iter().map(|row| &row.id).collect();
        let mut inbox = new.clone();
        inbox.projects.retain(|row| !unchanged.contains(&Arc::as_ptr(row)));
        let gone = before().filter(|row| !present.contains(&row.id)).map(|row| row.id.clone());
        Self { base: old.map_or(0, |old| old.revision), inbox, gone: gone.collect() }
    }
}
