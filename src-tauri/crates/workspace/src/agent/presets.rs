//! The well-known agents: the command for each, and what confines it.
//!
//! A prompt holds text from a project, so the agent that reads it must be able to do nothing but
//! reply. It runs in an empty folder, where no project configures it, and with no tools.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use tempfile::TempDir;

struct Known {
    name: &'static str,
    command: &'static str,
    /// The arguments that confine it in this folder.
    confine: fn(&Path) -> io::Result<Vec<String>>,
}

const KNOWN: [Known; 3] = [
    Known { name: "Claude Code", command: "claude -p", confine: claude },
    Known { name: "Codex", command: "codex exec -", confine: codex },
    Known { name: "Gemini", command: "gemini -p Reply.", confine: gemini },
];

impl Known {
    fn program(&self) -> &'static str {
        self.command.split(' ').next().unwrap_or_default()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Preset {
    pub name: &'static str,
    pub command: &'static str,
    pub is_installed: bool,
}

impl Preset {
    pub fn all() -> Vec<Self> {
        let preset = |known: &Known| Self {
            name: known.name,
            command: known.command,
            is_installed: crate::programs::find(known.program()).is_some(),
        };
        KNOWN.iter().map(preset).collect()
    }
}

/// How one run of a well-known agent is started. The folder goes when this does.
pub(super) struct Confined {
    pub folder: TempDir,
    pub arguments: Vec<String>,
}

impl Confined {
    /// Goes by the program's name, so that it holds for any command that the person has typed or stored.
    pub fn of(program: &str, given: &[String]) -> io::Result<Option<Self>> {
        let stem = Path::new(program).file_stem().unwrap_or_default();
        let Some(known) = KNOWN.iter().find(|known| stem.eq_ignore_ascii_case(known.program()))
        else {
            return Ok(None);
        };
        let folder = tempfile::Builder::new().prefix("clarify-agent-").tempdir()?;
        let mut added = (known.confine)(folder.path())?;
        // Codex refuses a switch that is given twice.
        added.retain(|word| !(SWITCHES.contains(&word.as_str()) && given.contains(word)));
        let (options, rest) =
            given.split_at(given.iter().position(|word| word == "--").unwrap_or(given.len()));
        Ok(Some(Self { folder, arguments: [options, &added, rest].concat() }))
    }
}

fn claude(_: &Path) -> io::Result<Vec<String>> {
    Ok(["--disallowedTools=*", "--strict-mcp-config", "--no-session-persistence"]
        .map(Into::into)
        .into())
}

const SWITCHES: [&str; 2] = ["--skip-git-repo-check", "--ephemeral"];

fn codex(_: &Path) -> io::Result<Vec<String>> {
    let tools = "shell_tool view_image multi_agent apps plugins goals hooks image_generation browser_use computer_use";
    let servers = codex_servers()?.into_iter().map(|name| format!("{name}={{enabled=false}}"));
    let settings = ["sandbox_mode=read-only", "web_search=disabled", "agents.enabled=false"]
        .map(String::from)
        .into_iter()
        .chain(tools.split(' ').map(|tool| format!("features.{tool}=false")))
        .chain([format!("mcp_servers={{{}}}", servers.collect::<Vec<_>>().join(","))]);
    Ok(settings
        .flat_map(|setting| ["-c".into(), setting])
        .chain(SWITCHES.map(Into::into))
        .collect())
}

/// Codex turns servers off only by name. Each is a key as TOML writes it.
fn codex_servers() -> io::Result<Vec<String>> {
    let home = std::env::var_os("CODEX_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".codex"))).unwrap_or_default();
    let text = match fs::read_to_string(home.join("config.toml")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read?,
    };
    let settings: toml_edit::DocumentMut = text.parse().map_err(io::Error::other)?;
    let servers = settings.get("mcp_servers").and_then(toml_edit::Item::as_table_like);
    let names = servers.into_iter().flat_map(|servers| servers.iter());
    Ok(names.map(|(name, _)| toml_edit::Key::new(name).to_string()).collect())
}

fn gemini(folder: &Path) -> io::Result<Vec<String>> {
    let policy = "no-tools.toml";
    fs::write(
        folder.join(policy),
        "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n",
    )?;
    let words = ["--skip-trust", "--allowed-mcp-server-names", "none", "-e", "none", "--policy"];
    let policy = crate::documents::text_of(&folder.join(policy));
    Ok(words.map(Into::into).into_iter().chain([policy]).collect())
}
