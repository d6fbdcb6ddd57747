//! The coding agents that Clarify knows, and how long each can wait.

use std::str::FromStr;

use clarify_core::{Error, Result};
use serde::{Deserialize, Serialize};

/// The longest that one call of a tool waits, in seconds.
pub const LONGEST_CALL: u32 = 3600;
/// At `0`, Claude Code leaves a call in the foreground. Or it goes on without the answer after two minutes.
pub(super) const STAY_IN_FRONT: &str = "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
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

    /// An editor starts its servers wherever it likes.
    pub fn is_editor(self) -> bool {
        matches!(self, Self::Cursor | Self::Vscode | Self::Kiro)
    }

    /// A little under the seconds after which it gives up on a tool, unless it is set otherwise.
    /// Null where its users' reports disagree.
    pub fn call_seconds(self) -> Option<u32> {
        match self {
            Self::ClaudeCode if std::env::var(STAY_IN_FRONT).is_ok_and(|time| time == "0") => {
                Some(LONGEST_CALL)
            }
            Self::ClaudeCode => Some(110),
            Self::Codex | Self::Vscode => Some(280),
            Self::Gemini => Some(570),
            // Each word of progress starts its time again.
            Self::Opencode => Some(LONGEST_CALL),
            Self::Cursor | Self::Kiro => None,
        }
    }
}
