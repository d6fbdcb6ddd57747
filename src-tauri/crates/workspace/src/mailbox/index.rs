//! Which receipts are about which file, so that of thousands only a few are read. It is made from
//! the receipts, and made again when one has gone or it is damaged.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use clarify_core::digest;
use clarify_core::receipts::{Receipt, document_name};
use serde::{Deserialize, Serialize};

use crate::documents::files::create_private_dir;

const FILE: &str = "index.v1";
/// A file is found after a move by any rewrite that keeps one of its lowest keys.
const MARKS: usize = 4;

/// A receipt's short id, or a mark, as a number.
pub(super) fn number(id: &str) -> u64 {
    u64::from_str_radix(Receipt::id_of(id), 16).unwrap_or_default()
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Index {
    project: String,
    known: Vec<u64>,
    /// By `document_name`.
    pub files: BTreeMap<String, Filed>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Filed {
    /// As the latest receipt to come spells it.
    pub path: String,
    pub all: Vec<u64>,
    replaced: BTreeSet<u64>,
    pub marks: BTreeSet<u64>,
}

impl Filed {
    /// The one receipt that all the others lead to.
    pub fn only_tip(&self) -> Option<u64> {
        let mut tips = self.all.iter().filter(|id| !self.replaced.contains(id));
        tips.next().copied().filter(|_| tips.next().is_none())
    }
}

impl Index {
    /// Empty unless all that it knows is still `listed`.
    pub fn load(folder: &Path, project: &str, listed: &HashSet<u64>) -> Self {
        let text = fs::read_to_string(folder.join(FILE)).unwrap_or_default();
        let json = text.split_once('\n').filter(|(sum, json)| *sum == digest(json.as_bytes()));
        let stored = json.and_then(|(_, json)| serde_json::from_str::<Self>(json).ok());
        let is_true = |stored: &Self| {
            stored.project == project && stored.known.iter().all(|id| listed.contains(id))
        };
        stored
            .filter(is_true)
            .unwrap_or_else(|| Self { project: project.into(), ..Self::default() })
    }

    /// One that is half written is not believed, so a plain write will do.
    pub fn store(&self, folder: &Path) {
        let json = serde_json::to_string(self).unwrap_or_default();
        let text = format!("{}\n{json}", digest(json.as_bytes()));
        let _ = create_private_dir(folder).and_then(|()| fs::write(folder.join(FILE), text));
    }

    pub fn known(&self) -> HashSet<u64> {
        self.known.iter().copied().collect()
    }

    pub fn add(&mut self, receipt: &Receipt) {
        let id = number(receipt.id());
        self.known.push(id);
        for part in &receipt.body.files {
            for path in part.was.iter().chain([&part.path]) {
                let filed = self.files.entry(document_name(path)).or_default();
                filed.path.clone_from(path);
                filed.all.push(id);
                filed.replaced.extend(part.replaces.iter().map(|id| number(id)));
                filed.marks.extend(
                    part.marks()
                        .iter()
                        .map(|mark| number(mark))
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .take(MARKS),
                );
            }
        }
    }
}
