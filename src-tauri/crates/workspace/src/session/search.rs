//! Searching all the projects that are open.

use std::cmp::Reverse;

use clarify_core::search::{Entry, Query, Searchable};
use serde::Serialize;

use crate::project::{ProjectSummary, ProjectView};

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
    pub(super) fn among(mut projects: Vec<(&ProjectSummary, &Searchable)>, words: &str) -> Self {
        projects.sort_by_key(|(summary, _)| Reverse(&summary.since));
        let (query, mut total) = (Query::new(words), 0);
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for (summary, searchable) in projects {
            for (entry, shown) in searchable.find(&query) {
                total += 1;
                let list = if plain.len() < SHOWN && query.is_in(shown()) {
                    &mut plain
                } else {
                    &mut others
                };
                if list.len() < SHOWN {
                    list.push(Hit {
                        project: summary.id.clone(),
                        name: summary.name.clone(),
                        entry: entry.clone(),
                    });
                }
            }
        }
        Self { hits: plain.into_iter().chain(others).take(SHOWN).collect(), total }
    }
}
