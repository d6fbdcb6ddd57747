//! A home folder in which every agent is signed in to the model on loopback.

use std::process::Command;

use serde_json::json;

use crate::model::Model;
use crate::sandbox::{Sandbox, program};

pub fn command(sandbox: &Sandbox, model: &Model, name: &str) -> Command {
    let url = &model.url;
    let codex = format!(
        "model = \"m\"\nmodel_provider = \"m\"\ncheck_for_update_on_startup = false\n\n[analytics]\nenabled = false\n\n\
         [model_providers.m]\nname = \"m\"\nbase_url = \"{url}\"\nwire_api = \"responses\"\n"
    );
    let gemini = json!({
        "security": { "auth": { "selectedType": "gemini-api-key" } },
        "privacy": { "usageStatisticsEnabled": false },
    });
    let provider = json!({ "npm": "@ai-sdk/openai-compatible", "options": { "baseURL": url }, "models": { "m": {} } });
    let opencode = json!({ "model": "m/m", "provider": { "m": provider }, "enabled_providers": ["m"], "autoupdate": false });
    if !sandbox.path("../home/.codex").exists() {
        sandbox.write("../home/.config/opencode/opencode.json", opencode.to_string());
        sandbox.write("../home/.codex/config.toml", codex);
        sandbox.write("../home/.gemini/settings.json", gemini.to_string());
    }
    let built = program("clarify").with_file_name("");
    let mut command = sandbox.command(name);
    command
        .env("PATH", format!("{}:{}", built.display(), std::env::var("PATH").unwrap()))
        .env("OPENCODE_DISABLE_MODELS_FETCH", "1")
        .envs([("ANTHROPIC_BASE_URL", url), ("GOOGLE_GEMINI_BASE_URL", url)])
        .envs([("ANTHROPIC_API_KEY", "any"), ("GEMINI_API_KEY", "any"), ("GEMINI_MODEL", "m")])
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    command
}

/// As when the person has said yes to "Do you trust this folder?".
pub fn trust<'a>(sandbox: &Sandbox, command: &'a mut Command) -> &'a mut Command {
    let folder = sandbox.path("").display().to_string();
    let state = std::fs::read(sandbox.path("../home/.claude.json")).unwrap_or_default();
    let mut claude: serde_json::Value = serde_json::from_slice(&state).unwrap_or_default();
    claude["projects"][folder]["hasTrustDialogAccepted"] = true.into();
    sandbox.write("../home/.claude.json", claude.to_string());
    let codex = sandbox.read("../home/.codex/config.toml");
    if !codex.contains("trust_level") {
        let trusted = format!("\n[projects.{:?}]\ntrust_level = \"trusted\"\n", sandbox.path(""));
        sandbox.write("../home/.codex/config.toml", codex + &trusted);
    }
    command.env("GEMINI_CLI_TRUST_WORKSPACE", "true")
}
