//! Who is at the keyboard: the person, under which name and with which key, or an agent.

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use clarify_core::receipts::SecretKey;
use clarify_core::{Error, Result};

use crate::documents::files::{self, create_private_dir, io_error};
use crate::documents::if_present;
use crate::git::Git;

/// The commands of `clarify` that give the person's word.
pub const PERSONS_COMMANDS: [&str; 20] = [
    "answer",
    "archive",
    "autofill",
    "decisions confirm",
    "decisions reopen",
    "decisions settle",
    "decline",
    "dismiss",
    "handoff",
    "people add",
    "people remove",
    "receive",
    "redo",
    "remote add",
    "remote remove",
    "restore",
    "send",
    "share",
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

/// This computer's key, if one was made.
pub(crate) fn stored_key(path: &Path) -> Result<Option<SecretKey>> {
    let key = if_present(files::read(path))
        .and_then(|text| text.as_deref().map(SecretKey::read).transpose());
    key.map_err(|error| error.in_file(path.display()))
}

/// The same, made at its first use. Only its owner can read it, as ssh wants it.
pub(crate) fn key(path: &Path) -> Result<SecretKey> {
    if let Some(key) = stored_key(path)? {
        return Ok(key);
    }
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| Error::Io(error.to_string()))?;
    let (text, folder) = (SecretKey::from_seed(&seed)?.text()?, path.with_file_name(""));
    let write = || {
        create_private_dir(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(text.as_bytes()).and_then(|()| crate::platform::sync(file.as_file()))?;
        file.persist_noclobber(path).map(drop).map_err(|refused| refused.error)
    };
    // Another program may have made one meanwhile, and then that one holds.
    let failure =
        write().err().map_or(Error::Io("it was deleted".into()), |error| io_error(&error));
    stored_key(path)?.ok_or_else(|| failure.in_file(path.display()))
}

fn variable(name: &str) -> Option<String> {
    filled(&std::env::var(name).ok()?)
}

fn filled(name: &str) -> Option<String> {
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
