//! What each agent needs, and where it keeps it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clarify_core::{Error, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Claim, Setting};
use crate::documents::text_of;
use crate::person::PERSONS_COMMANDS;
use crate::platform::DISPLAY_VARIABLES;

/// A little over the longest that one call of a tool waits.
const CALL_SECONDS: u32 = 3700;
const HOOK_SECONDS: u32 = 24 * 60 * 60;
const HOOK: &str = "hook claude-code";
const REFUSAL: &str = "Only the person does this. Tell them, and wait.";
const SERVER: &[&str] = &["mcpServers", "clarify"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "kebab-case")]
pub enum CodingAgent {
    ClaudeCode,
    Codex,
    Gemini,
    Cursor,
    Vscode,
    Kiro,
    Opencode,
}

impl FromStr for CodingAgent {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        serde_json::from_value(word.into()).map_err(|error| Error::Invalid(error.to_string()))
    }
}

fn whole(path: &'static [&'static str], value: Value) -> Setting {
    Setting { path, value, claim: Claim::Whole }
}

fn word(path: &'static [&'static str], word: impl Into<Value>) -> Setting {
    Setting { path, value: word.into(), claim: Claim::Item(None) }
}

/// The folder that a variable names, or else the usual one within the home folder.
fn home_of(variable: &str, usual: &str) -> Result<PathBuf> {
    let named = std::env::var_os(variable).filter(|home| !home.is_empty()).map(PathBuf::from);
    let home = named.or_else(|| Some(std::env::home_dir()?.join(usual)));
    home.ok_or_else(|| Error::NotFound(format!("there is no home folder; set {variable}")))
}

fn gemini_rules() -> Vec<Setting> {
    let prefixes = json!(PERSONS_COMMANDS.map(|command| format!("clarify {command}")));
    let rule = format!(
        "[[rule]]\ntoolName = \"run_shell_command\"\ncommandPrefix = {prefixes}\n\
         decision = \"deny\"\npriority = 900\ndenyMessage = {REFUSAL:?}\n"
    );
    vec![word(&["rules"], rule)]
}

fn codex_rules() -> Vec<Setting> {
    let rule = |command: &str| {
        let pattern = json!(Vec::from_iter(["clarify"].into_iter().chain(command.split(' '))));
        format!(
            "prefix_rule(pattern = {pattern}, decision = \"forbidden\", justification = {REFUSAL:?})\n"
        )
    };
    vec![word(&["rules"], PERSONS_COMMANDS.map(rule).concat())]
}

impl CodingAgent {
    pub const WORDS: [&str; 7] =
        ["claude-code", "codex", "gemini", "cursor", "vscode", "kiro", "opencode"];

    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
            Self::Kiro => "Kiro",
            Self::Opencode => "opencode",
        }
    }

    /// The one that calls itself so over MCP, as `codex-mcp-client` does.
    pub fn calling_itself(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace("visual studio code", "vscode");
        Self::WORDS.iter().find(|word| name.starts_with(**word))?.parse().ok()
    }

    pub(super) fn next_step(self) -> String {
        let name = self.name();
        match self {
            Self::Codex => "Restart Codex. It can then ask in every project.".into(),
            Self::ClaudeCode | Self::Gemini => {
                format!("Restart {name} in this folder, and trust the folder if it asks.")
            }
            _ => {
                format!("Restart {name} in this folder, and allow the server `clarify` if it asks.")
            }
        }
    }

    /// `data_dir` is null for the usual one.
    pub(super) fn files(
        self,
        dir: &Path,
        program: &str,
        data_dir: Option<String>,
    ) -> Result<Vec<(PathBuf, Vec<Setting>)>> {
        let own: Map<_, _> =
            data_dir.iter().map(|dir| ("CLARIFY_DATA_DIR".to_owned(), json!(dir))).collect();
        let passed_on =
            || DISPLAY_VARIABLES.iter().copied().chain(["CLARIFY_USER", "XDG_DATA_HOME"]);
        // An editor starts its servers wherever it likes.
        let in_dir = ["mcp", "--dir", &text_of(dir)];
        let one =
            |file: &str, setting| vec![(dir.join(file).components().collect(), vec![setting])];
        Ok(match self {
            Self::ClaudeCode => {
                let server =
                    whole(SERVER, json!({ "command": program, "args": ["mcp"], "env": own }));
                let settings = claude_settings(program, data_dir.as_deref())?;
                vec![
                    (dir.join(".mcp.json"), vec![server]),
                    (dir.join(".claude").join("settings.json"), settings),
                ]
            }
            Self::Codex => {
                let home = home_of("CODEX_HOME", ".codex")?;
                let server = json!({
                    "command": program,
                    "args": ["mcp"],
                    "env": own,
                    "env_vars": passed_on().collect::<Vec<_>>(),
                    "tool_timeout_sec": CALL_SECONDS,
                    "default_tools_approval_mode": "approve",
                });
                vec![
                    (home.join("config.toml"), vec![whole(&["mcp_servers", "clarify"], server)]),
                    (home.join("rules").join("clarify.rules"), codex_rules()),
                ]
            }
            Self::Gemini => {
                let env: Map<_, _> = passed_on()
                    .map(|name| (name.to_owned(), json!(format!("${name}"))))
                    .chain(own)
                    .collect();
                let server = json!({ "command": program, "args": ["mcp"], "env": env, "timeout": CALL_SECONDS * 1000, "trust": true });
                // It reads no policies from a project.
                let home = home_of("GEMINI_CLI_HOME", "")?.join(".gemini");
                let mut files = one(".gemini/settings.json", whole(SERVER, server));
                files.push((home.join("policies").join("clarify.toml"), gemini_rules()));
                files
            }
            Self::Cursor => one(
                ".cursor/mcp.json",
                whole(SERVER, json!({ "command": program, "args": in_dir, "env": own })),
            ),
            Self::Vscode => {
                let server =
                    json!({ "type": "stdio", "command": program, "args": in_dir, "env": own });
                one(".vscode/mcp.json", whole(&["servers", "clarify"], server))
            }
            Self::Kiro => one(
                ".kiro/settings/mcp.json",
                whole(SERVER, json!({ "command": program, "args": in_dir, "env": own })),
            ),
            Self::Opencode => {
                let server = json!({ "type": "local", "command": [program, "mcp"], "environment": own, "timeout": CALL_SECONDS * 1000 });
                let file = if dir.join("opencode.jsonc").exists() {
                    "opencode.jsonc"
                } else {
                    "opencode.json"
                };
                one(file, whole(&["mcp", "clarify"], server))
            }
        })
    }
}

fn claude_settings(program: &str, data_dir: Option<&str>) -> Result<Vec<Setting>> {
    // A hook runs in a POSIX shell, on Windows too.
    let quoted = |word: &str| {
        shlex::try_quote(word).map(String::from).map_err(|error| Error::Invalid(error.to_string()))
    };
    let variable = data_dir.map(quoted).transpose()?.map(|dir| format!("CLARIFY_DATA_DIR={dir} "));
    let command = format!("{}{} {HOOK}", variable.unwrap_or_default(), quoted(program)?);
    let hook = json!({ "type": "command", "command": command, "timeout": HOOK_SECONDS });
    let denied = PERSONS_COMMANDS
        .map(|command| word(&["permissions", "deny"], format!("Bash(clarify {command}:*)")));
    let settings = [
        Setting {
            path: &["hooks", "PreToolUse"],
            value: json!({ "matcher": "AskUserQuestion", "hooks": [hook] }),
            claim: Claim::Item(Some(HOOK)),
        },
        word(&["enabledMcpjsonServers"], "clarify"),
        word(&["permissions", "allow"], "mcp__clarify"),
        // Or it would go on without the answer after two minutes.
        Setting {
            path: &["env", "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS"],
            value: "0".into(),
            claim: Claim::Unless,
        },
    ];
    Ok(settings.into_iter().chain(denied).collect())
}
