//! What a file is to a project.

use std::path::{Path, PathBuf};

use memchr::memmem;

use super::{FORMATS, ParsedFile};
use crate::model::{Kind, Syntax};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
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
    /// Without `by_content`, no other file is looked at. `is_among_questions` is whether its folder
    /// is one that agents ask in, and `has_stakes` whether its journal holds questions or answers.
    pub fn of(
        path: &Path,
        by_content: bool,
        is_among_questions: bool,
        read: impl Fn() -> Option<Vec<u8>>,
        has_stakes: impl FnOnce() -> bool,
    ) -> Option<Self> {
        let syntax = syntax_of(path)?;
        let parse = |bytes| ParsedFile::read_as(bytes, Some(syntax)).ok();
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let bare = path.with_file_name(&stem);
        let mut usual = FORMATS.iter().filter_map(|format| format.usual);
        if let Some((_, role)) = usual.find(|(end, _)| bare.ends_with(end)) {
            let is_other_text = |file: ParsedFile| {
                let text = file.text().trim_start();
                file.document.kind != Kind::Decisions && !text.is_empty() && !text.starts_with("--")
            };
            let is_namesake =
                role == Self::Decisions && read().and_then(parse).is_some_and(is_other_text);
            return Some(if is_namesake { Self::DecisionsByName } else { role });
        }
        let is_named = stem.starts_with("clarifications");
        let formats = FORMATS.iter().filter(|format| by_content && format.syntax() == syntax);
        let mut marks =
            formats.filter_map(|format| format.elsewhere).flat_map(|(marks, _)| marks).peekable();
        if !is_named && marks.peek().is_none() {
            return None;
        }
        let bytes = read();
        let is_blank = bytes
            .as_ref()
            .is_some_and(|bytes| bytes.iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0));
        let is_in_aidlc_docs = path.ancestors().any(|folder| folder.ends_with("aidlc-docs"));
        let seems_to_ask = stem.contains("question") || stem.contains("clarif");
        let is_unreadable = bytes.is_none() && (is_among_questions || seems_to_ask);
        let is_marked = |bytes: &Vec<u8>| {
            is_named
                || (seems_to_ask && is_among_questions)
                || marks.any(|mark| memmem::find(bytes, mark.as_bytes()).is_some())
        };
        let file = bytes.filter(is_marked).and_then(parse);
        // That is the head of a skill or a prompt, whose questions are an agent's to ask.
        let is_instruction = |file: &ParsedFile| {
            !is_named
                && !is_among_questions
                && ["name", "description"]
                    .iter()
                    .all(|key| file.document.metadata.get(key).is_some())
        };
        let file = file.filter(|file| !is_instruction(file));
        match file.as_ref().map(|file| (file, file.document.kind)) {
            Some((_, Kind::Clarifications)) if is_named => Some(Self::Clarifications),
            Some((_, Kind::Clarifications)) if is_in_aidlc_docs => Some(Self::RepositoryQuestions),
            Some((file, kind)) if kind != Kind::Unknown => {
                file.format.elsewhere.map(|(_, role)| role)
            }
            // What cannot be told from a question file stays in its project, and blocks it.
            _ => {
                let may_hide_questions = file.is_some_and(|file| {
                    let is_damaged =
                        !file.document.unread.is_empty() || file.document.require_intact().is_err();
                    // It holds a mark in wide characters, which no reader saw.
                    let is_wide = file.document.undecodable.is_some() && file.text().contains('\0');
                    (is_damaged && seems_to_ask && is_among_questions) || is_wide
                });
                let is_kept = is_unreadable
                    || (is_blank && seems_to_ask)
                    || may_hide_questions
                    || has_stakes();
                is_kept.then_some(if is_named {
                    Self::Clarifications
                } else {
                    Self::RepositoryQuestions
                })
            }
        }
    }

    /// A file that the person names is opened whatever it is.
    pub fn of_named(
        path: &Path,
        read: impl Fn() -> Option<Vec<u8>>,
        has_stakes: impl FnOnce() -> bool,
    ) -> Self {
        let file = || ParsedFile::read_as(read()?, syntax_of(path)).ok();
        match Self::of(path, false, false, &read, has_stakes) {
            Some(Self::DecisionsByName) => Self::Decisions,
            Some(role) => role,
            None if file().is_some_and(|file| file.document.kind == Kind::Decisions) => {
                Self::Decisions
            }
            None => Self::OtherClarifications,
        }
    }

    pub fn is_decisions(self) -> bool {
        matches!(self, Self::Decisions | Self::DecisionsByName)
    }
}

pub fn syntax_of(path: &Path) -> Option<Syntax> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    match extension.as_str() {
        "json" => Some(Syntax::Json),
        "md" | "markdown" => Some(Syntax::Markdown),
        _ => None,
    }
}

/// The file that this one takes over from, where an agent goes over from Markdown to JSON.
pub fn earlier_twin(path: &Path) -> Option<PathBuf> {
    (syntax_of(path) == Some(Syntax::Json)).then(|| path.with_extension("md"))
}

/// The file that would take over from this one.
pub fn later_twin(path: &Path) -> PathBuf {
    path.with_extension("json")
}
