//! Searching all the projects that are open.

use std::cmp::Reverse;

use clarify_core::search::{Entry, Query, Searchable};
use serde::Serialize;

use super::watched::WatchedProject;
use crate::project::ProjectView;

const SHOWN: usize = 20;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Found {
    /// The first few: matches in a title or an answer, and then the newer projects, come first.
    pub hits: Vec<Hit>,
    pub total: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Hit {
    pub project: String,
    pub name: String,
    pub entry: Entry,
}

pub(super) fn searchable(view: &ProjectView) -> Searchable {
    let mut searchable = Searchable::default();
    for file in view.files.all_files() {
        file.document.iter().for_each(|document| searchable.add(&file.path, document));
    }
    searchable
}

impl Found {
    pub(super) fn among<'a>(
        projects: impl Iterator<Item = &'a WatchedProject>,
        words: &str,
    ) -> Self {
        let mut projects: Vec<_> = projects
            .filter_map(|watched| Some((watched.summary.as_ref()?, &watched.searchable)))
            .collect();
        projects.sort_by_key(|(summary, _)| Reverse(&summary.since));
        let query = Query::new(words);
        let mut matches = Vec::new();
        for (summary, searchable) in projects {
            matches.extend(
                searchable.find(&query).map(|(entry, is_plain)| (summary, entry, is_plain)),
            );
        }
        matches.sort_by_key(|(.., is_plain)| !is_plain);
        let hits = matches.iter().take(SHOWN).map(|&(summary, entry, _)| Hit {
            project: summary.id.clone(),
            name: summary.name.clone(),
            entry: entry.clone(),
        });
        Self { hits: hits.collect(), total: matches.len() as u32 }
    }
}
