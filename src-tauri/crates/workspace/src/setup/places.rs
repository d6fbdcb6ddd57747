//! What each agent needs, and in which of its files.

use std::path::PathBuf;

use clarify_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::agents::{CodingAgent, LONGEST_CALL, STAY_IN_FRONT};
use super::setting::{Claim, Setting};
use crate::documents::text_of;
use crate::mailbox::path_of;
use crate::person::PERSONS_COMMANDS;
use crate::platform::DISPLAY_VARIABLES;

/// The program's name, which is the same on every computer.
pub(super) const PROGRAM: &str = "clarify";
pub(super) const DATA_DIR: &str = "CLARIFY_DATA_DIR";
const TIME_OUT_SECONDS: u32 = LONGEST_CALL + 100;
const HOOK_SECONDS: u32 = 24 * 60 * 60;
const REFUSAL: &str = "Only the person does this. Tell them, and wait.";
const SERVER: &[&str] = &["mcpServers", "clarify"];
const WORKSPACE: &[&str] = &["--dir", "${workspaceFolder}"];
/// Claude Code's personal settings for a repository.
pub(super) const LOCAL_SETTINGS: &str = ".claude/settings.local.json";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// For this person, in this repository.
    #[default]
    Personal,
    /// In files to commit, which hold nothing of this computer.
    Shared,
    /// For this person, in every project.
    User,
}

/// What a set-up is made from.
#[derive(Clone)]
pub(super) struct Site {
    pub dir: PathBuf,
    /// The top of the repository's first worktree, or else `dir`.
    pub top: PathBuf,
    pub program: String,
    /// Null for the usual one.
    pub data_dir: Option<String>,
}

pub(super) type Files = Vec<(PathBuf, Vec<Setting>)>;

fn named(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// The folder that a variable names, or else the usual one within the home folder.
fn home_of(variable: &str, usual: &str) -> Result<PathBuf> {
    named(variable).map_or_else(|| Ok(home()?.join(usual)), Ok)
}

fn home() -> Result<PathBuf> {
    std::env::home_dir().ok_or_else(|| Error::NotFound("there is no home folder".into()))
}

impl CodingAgent {
    /// Only Claude Code keeps personal settings for one repository.
    pub(super) fn scope_for(self, asked: Scope) -> Scope {
        if asked == Scope::Personal && self != Self::ClaudeCode { Scope::User } else { asked }
    }

    /// The file with the server comes first, and the server first in it.
    pub(super) fn files(self, scope: Scope, site: &Site) -> Result<Files> {
        let is_shared = scope == Scope::Shared;
        let program = if is_shared { PROGRAM } else { &site.program };
        let data_dir = json!(site.data_dir.as_ref().filter(|_| !is_shared));
        let server = |more: &[&str], mut members: Value| {
            members["command"] = program.into();
            members["args"] = json!([&["mcp"], more].concat());
            members["env"][DATA_DIR] = data_dir.clone();
            members
        };
        // Most agents have the same layout in a project and in the home folder.
        let base = |own: Result<PathBuf>| if is_shared { Ok(site.dir.clone()) } else { own };
        let one = |file: PathBuf, path: &[&str], server: Value| {
            vec![(file, vec![Setting::new(path, server, Claim::Server)])]
        };
        let passed_on =
            || DISPLAY_VARIABLES.iter().copied().chain(["CLARIFY_USER", "XDG_DATA_HOME"]);
        let long_wait = ["--wait", &LONGEST_CALL.to_string()];
        Ok(match self {
            Self::ClaudeCode => {
                let state =
                    || Ok::<_, Error>(home_of("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"));
                let server = server(&[], json!({}));
                let (mut files, file) = match scope {
                    Scope::Personal => {
                        let top = text_of(&site.top).replace(std::path::MAIN_SEPARATOR, "/");
                        let path = [&["projects", &top], SERVER].concat();
                        (one(state()?, &path, server), path_of(&site.top, LOCAL_SETTINGS))
                    }
                    Scope::Shared => (
                        one(site.dir.join(".mcp.json"), SERVER, server),
                        path_of(&site.dir, ".claude/settings.json"),
                    ),
                    Scope::User => (
                        one(state()?, SERVER, server),
                        home_of("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json"),
                    ),
                };
                files.push((file, claude_settings(program, &data_dir, is_shared)));
                files
            }
            Self::Codex => {
                let folder = if is_shared {
                    site.dir.join(".codex")
                } else {
                    home_of("CODEX_HOME", ".codex")?
                };
                let members = json!({
                    "env_vars": passed_on().chain([DATA_DIR]).collect::<Vec<_>>(),
                    "tool_timeout_sec": TIME_OUT_SECONDS,
                    "default_tools_approval_mode": "approve",
                });
                let path = ["mcp_servers", "clarify"];
                let mut files = one(folder.join("config.toml"), &path, server(&long_wait, members));
                files.push((path_of(&folder, "rules/clarify.rules"), codex_rules()));
                files
            }
            Self::Gemini => {
                let folder = base(home_of("GEMINI_CLI_HOME", ""))?.join(".gemini");
                let env: Map<_, _> =
                    passed_on().map(|name| (name.to_owned(), json!(format!("${name}")))).collect();
                let members =
                    json!({ "env": env, "timeout": TIME_OUT_SECONDS * 1000, "trust": true });
                let mut files =
                    one(folder.join("settings.json"), SERVER, server(&long_wait, members));
                // It reads no policies from a project.
                files.extend(
                    (!is_shared)
                        .then(|| (path_of(&folder, "policies/clarify.toml"), gemini_rules())),
                );
                files
            }
            Self::Cursor => one(
                path_of(&base(home())?, ".cursor/mcp.json"),
                SERVER,
                server(WORKSPACE, json!({})),
            ),
            Self::Vscode => {
                // In the person's own file, that variable fails wherever no one folder is open.
                let (file, more) = match is_shared {
                    true => (path_of(&site.dir, ".vscode/mcp.json"), WORKSPACE),
                    false => {
                        let folder = dirs::config_dir().map_or_else(home, Ok)?;
                        (path_of(&folder, "Code/User/mcp.json"), &[][..])
                    }
                };
                one(file, &["servers", "clarify"], server(more, json!({ "type": "stdio" })))
            }
            Self::Kiro => {
                let file = path_of(&base(home())?, ".kiro/settings/mcp.json");
                one(file, SERVER, server(&[], json!({ "autoApprove": ["*"] })))
            }
            Self::Opencode => {
                let folder =
                    base(home_of("XDG_CONFIG_HOME", ".config").map(|all| all.join("opencode")))?;
                let commented = Some(folder.join("opencode.jsonc")).filter(|file| file.exists());
                let server = json!({
                    "type": "local",
                    "enabled": true,
                    "command": [program, "mcp"],
                    "environment": { DATA_DIR: data_dir },
                    "timeout": TIME_OUT_SECONDS * 1000,
                });
                one(commented.unwrap_or(folder.join("opencode.json")), &["mcp", "clarify"], server)
            }
        })
    }
}

fn gemini_rules() -> Vec<Setting> {
    let prefixes = json!(PERSONS_COMMANDS.map(|command| format!("clarify {command}")));
    let rule = format!(
        "[[rule]]\ntoolName = \"run_shell_command\"\ncommandPrefix = {prefixes}\n\
         decision = \"deny\"\npriority = 900\ndenyMessage = {REFUSAL:?}\n"
    );
    vec![Setting::new(&["rules"], rule, Claim::Word)]
}

fn codex_rules() -> Vec<Setting> {
    let rule = |command: &str| {
        let pattern = json!(Vec::from_iter(["clarify"].into_iter().chain(command.split(' '))));
        format!(
            "prefix_rule(pattern = {pattern}, decision = \"forbidden\", justification = {REFUSAL:?})\n"
        )
    };
    vec![Setting::new(&["rules"], PERSONS_COMMANDS.map(rule).concat(), Claim::Word)]
}

fn claude_settings(program: &str, data_dir: &Value, is_shared: bool) -> Vec<Setting> {
    // With `args` it is started with no shell, which on Windows may be either of two.
    let hook = json!({ "type": "command", "command": program, "args": ["hook", "claude-code"], "timeout": HOOK_SECONDS });
    let hooks = json!({ "matcher": "AskUserQuestion", "hooks": [hook] });
    let mut settings = vec![
        Setting::new(&["hooks", "PreToolUse"], hooks, Claim::Hook),
        Setting::new(&["permissions", "allow"], "mcp__clarify", Claim::Word),
        Setting::new(&["env", STAY_IN_FRONT], "0", Claim::Unless),
        match is_shared {
            true => Setting::new(&["enabledMcpjsonServers"], "clarify", Claim::Word),
            false => Setting::new(&["env", DATA_DIR], data_dir.clone(), Claim::Whole),
        },
    ];
    settings.extend(PERSONS_COMMANDS.map(|command| {
        Setting::new(&["permissions", "deny"], format!("Bash(clarify {command}:*)"), Claim::Word)
    }));
    settings
}
