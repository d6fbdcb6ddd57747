//! What a name says about whether an agent asks questions there.

use std::path::Path;

use super::{CONTEXT, MISSION};
use crate::mailbox::SENT;

pub(super) const AIDLC_FOLDERS: [&str; 2] = ["aidlc-docs", "aidlc"];

fn lower(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// Never looked into.
pub(crate) fn is_generated(folder: &Path) -> bool {
    is_among(".git node_modules", &lower(folder))
        || folder.ends_with(SENT)
        || (folder.ends_with("target") && !is_in_aidlc_docs(folder))
}

/// Other people's code, and blank forms. A unit of work may be named so too, within AI-DLC's folder.
pub(crate) fn is_foreign(folder: &Path) -> bool {
    const NAMES: &str = ".venv venv .tox .nox site-packages __pycache__ vendor third_party third-party bower_components \
        pods .yarn .pnpm-store .gradle .terraform template templates _templates .templates";
    let name = lower(folder);
    (is_among(NAMES, &name) || name.ends_with("rule-details")) && !is_in_aidlc_docs(folder)
}

fn is_in_aidlc_docs(path: &Path) -> bool {
    path.ancestors().any(|folder| folder.ends_with(AIDLC_FOLDERS[0]))
}

/// Files that tell an agent how to ask. `path` is from the opened folder on.
pub(crate) fn is_instruction(path: &Path) -> bool {
    const FILES: &str = "claude.md claude.local.md agents.md agent.md gemini.md qwen.md skill.md copilot-instructions.md core-workflow.md question-format-guide.md";
    const ENDS: [&str; 7] = [
        ".instructions.md",
        ".prompt.md",
        ".agent.md",
        ".chatmode.md",
        ".template.md",
        "-template.md",
        "_template.md",
    ];
    const KINDS: &str =
        "rules steering skills agents commands prompts instructions workflows knowledge";
    let name = lower(path);
    let is_agents = |folder: &Path| {
        let name = lower(folder);
        let is_hidden = folder.parent().is_some_and(|parent| lower(parent).starts_with('.'));
        (is_hidden && is_among(KINDS, &name))
            || is_among(".clinerules .cursorrules aidlc-rules aws-aidlc-rules", &name)
    };
    is_among(FILES, &name)
        || (!is_in_aidlc_docs(path)
            && (ENDS.iter().any(|end| name.ends_with(end))
                || path.ancestors().skip(1).any(is_agents)))
}

/// Whether this folder is one that questions are kept in, or lies within AI-DLC's.
pub(super) fn holds_questions(folder: &Path) -> bool {
    folder.ends_with(CONTEXT)
        || folder.ends_with(MISSION)
        || lower(folder).contains("question")
        || aidlc_folder_of(folder).is_some()
}

/// Whether its name or its folder's says that it may hold questions.
pub(crate) fn may_ask(file: &Path) -> bool {
    ["question", "clarif"].iter().any(|word| lower(file).contains(word))
        || file.parent().is_some_and(holds_questions)
}

/// Whether it is named as sync tools name a second version: `NAME 2`, `NAME (Sam's conflicted copy)`,
/// `NAME.sync-conflict-…` or `NAME-COMPUTER`.
pub(super) fn is_named_as_copy(copy: &Path, original: &Path) -> bool {
    let [own, theirs] =
        [copy, original].map(|path| path.file_stem().unwrap_or_default().to_string_lossy());
    let is_marked = |end: &str| {
        end.starts_with([' ', '('])
            || end.to_lowercase().contains("conflict")
            || end
                .strip_prefix('-')
                .is_some_and(|computer| computer.starts_with(char::is_uppercase))
    };
    own.strip_prefix(&*theirs).is_some_and(is_marked)
        && (copy.parent(), copy.extension()) == (original.parent(), original.extension())
}

pub(crate) fn aidlc_folder_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| AIDLC_FOLDERS.iter().any(|name| folder.ends_with(name)))
}
