//! Who is at the keyboard: the person, under which name, or an agent.

use std::path::Path;
use std::sync::LazyLock;

use crate::documents::files;
use crate::git::Git;

/// The commands of `clarify` that give the person's word.
pub const PERSONS_COMMANDS: [&str; 15] = [
    "answer",
    "archive",
    "autofill",
    "decisions confirm",
    "decisions reopen",
    "decisions settle",
    "decline",
    "dismiss",
    "handoff",
    "receive",
    "redo",
    "restore",
    "send",
    "undo",
    "uphold",
];

/// Agents set these in the shells that they start.
const AGENT_MARKS: [&str; 9] = [
    "AI_AGENT",
    "AUGMENT_AGENT",
    "CLAUDECODE",
    "CODEX_SANDBOX",
    "CODEX_THREAD_ID",
    "COPILOT_CLI",
    "CURSOR_AGENT",
    "GEMINI_CLI",
    "OPENCODE",
];

/// The variable which shows that an agent started this program.
pub fn agent_mark() -> Option<&'static str> {
    AGENT_MARKS.into_iter().find(|mark| variable(mark).is_some())
}

/// `CLARIFY_USER`, else the setting, else their name for git, else their login.
pub(crate) fn name(settings: &Path) -> Option<String> {
    static USUAL: LazyLock<Option<String>> = LazyLock::new(|| {
        let for_git = Git::within(Path::new(".")).lines(&["config", "user.name"]);
        let for_git = for_git.ok().and_then(|lines| filled(lines.first()?));
        for_git.or_else(|| ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(variable))
    });
    chosen_name(settings).or_else(|| USUAL.clone())
}

/// The name that the person has given, where it need not be guessed.
pub(crate) fn chosen_name(settings: &Path) -> Option<String> {
    let setting = || {
        let settings: serde_json::Value =
            serde_json::from_slice(&files::read(settings).ok()?).ok()?;
        filled(settings["name"].as_str()?)
    };
    variable("CLARIFY_USER").or_else(setting)
}

fn variable(name: &str) -> Option<String> {
    filled(&std::env::var(name).ok()?)
}

fn filled(name: &str) -> Option<String> {
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
