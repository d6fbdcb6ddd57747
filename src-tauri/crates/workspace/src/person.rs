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

/// Agents set these in the shells that they start. Each with the agent's name, where it tells that.
const AGENT_MARKS: [(&str, &str); 9] = [
    ("AUGMENT_AGENT", "Augment"),
    ("CLAUDECODE", "Claude Code"),
    ("CODEX_SANDBOX", "Codex"),
    ("CODEX_THREAD_ID", "Codex"),
    ("COPILOT_CLI", "Copilot"),
    ("CURSOR_AGENT", "Cursor"),
    ("GEMINI_CLI", "Gemini"),
    ("OPENCODE", "opencode"),
    ("AI_AGENT", ""),
];

/// What shows that an agent started this program.
pub struct AgentShell {
    pub variable: &'static str,
    /// Empty where it is not known.
    pub name: &'static str,
    pub conversation: Option<String>,
}

pub fn agent_shell() -> Option<AgentShell> {
    let (mark, name) = AGENT_MARKS.into_iter().find(|(mark, _)| variable(mark).is_some())?;
    let conversation = ["CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID"].into_iter().find_map(variable);
    Some(AgentShell { variable: mark, name, conversation })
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
