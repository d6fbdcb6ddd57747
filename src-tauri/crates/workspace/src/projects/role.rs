//! What a file is to a project.

use std::path::Path;

use clarify_core::{Kind, ParsedFile, Syntax};
use memchr::memmem;

use super::MISSION;
use crate::{Workspace, files};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Named `clarifications…`.
    Clarifications,
    /// Clarifications under another name. They count where there are no others.
    OtherClarifications,
    Mission,
    /// Questions that belong to the repository, wherever in it they stand.
    RepositoryQuestions,
    Decisions,
    /// A `decisions.md` that holds none. Alone, it makes no project: the name is a common one.
    DecisionsByName,
}

impl Role {
    /// The usual names count even when the file is broken, since a guard must then fail closed.
    /// Without `by_content`, no other file is looked at.
    pub fn of(path: &Path, by_content: bool, workspace: &Workspace) -> Option<Self> {
        let syntax = files::syntax_of(path)?;
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        if path.parent()?.ends_with(MISSION) && stem == "mission" {
            return Some(Self::Mission);
        }
        let is_named = stem.starts_with("clarifications");
        match stem.as_str() {
            "clarifications" => return Some(Self::Clarifications),
            "decisions" => {
                let is_other_text = read(path).is_some_and(|file| {
                    file.document.kind != Kind::Decisions
                        && !file.text().trim().is_empty()
                        && !file.text().trim_start().starts_with("--")
                });
                return Some(if is_other_text { Self::DecisionsByName } else { Self::Decisions });
            }
            _ if !is_named && (!by_content || syntax == Syntax::Json) => return None,
            _ => {}
        }
        // A file with answers on record stays in its project when a rewrite leaves no trace of them.
        let has_journal = || workspace.journal_path(path).exists();
        let bytes = files::read(path).unwrap_or_default();
        let may_hold_answers = [&b"nswer"[..], b"NSWER", b"n\0s\0w"]
            .iter()
            .any(|mark| memmem::find(&bytes, mark).is_some());
        let file = (is_named || may_hold_answers)
            .then(|| ParsedFile::read_as(bytes, Some(syntax)).ok())
            .flatten();
        match file.map_or(Kind::Unknown, |file| file.document.kind) {
            Kind::Aidlc => Some(Self::RepositoryQuestions),
            Kind::Clarifications if is_named => Some(Self::Clarifications),
            Kind::Clarifications => Some(Self::OtherClarifications),
            Kind::Unknown if has_journal() => {
                Some(if is_named { Self::Clarifications } else { Self::RepositoryQuestions })
            }
            _ => None,
        }
    }

    /// A file that the person names is opened whatever it is.
    pub fn of_named(path: &Path, workspace: &Workspace) -> Self {
        let is_decisions = || read(path).is_some_and(|file| file.document.kind == Kind::Decisions);
        match Self::of(path, false, workspace) {
            Some(Self::Decisions | Self::DecisionsByName) => Self::Decisions,
            Some(role) => role,
            None if is_decisions() => Self::Decisions,
            None => Self::OtherClarifications,
        }
    }

    pub fn is_decisions(self) -> bool {
        matches!(self, Self::Decisions | Self::DecisionsByName)
    }
}

fn read(path: &Path) -> Option<ParsedFile> {
    ParsedFile::read_as(files::read(path).ok()?, files::syntax_of(path)).ok()
}
