//! The commands for well-known agents. Each may read the project, and may neither change it nor
//! run what the project configures.

use serde::Serialize;

const PRESETS: [(&str, &str); 3] = [
    (
        "Claude Code",
        "claude -p --tools Read,Grep,Glob --permission-mode dontAsk --strict-mcp-config --setting-sources user",
    ),
    ("Codex", "codex exec -s read-only --skip-git-repo-check --ephemeral -"),
    ("Gemini", "gemini --skip-trust -p Reply."),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[non_exhaustive]
pub struct Preset {
    pub name: &'static str,
    pub command: &'static str,
    pub is_installed: bool,
}

impl Preset {
    pub fn all() -> Vec<Self> {
        let preset = |(name, command): (_, &'static str)| {
            let is_installed = command
                .split(' ')
                .next()
                .is_some_and(|program| crate::programs::find(program).is_some());
            Self { name, command, is_installed }
        };
        PRESETS.map(preset).into()
    }
}
