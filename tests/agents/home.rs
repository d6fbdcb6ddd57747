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
    if !sandbox.path("../home").exists() {
        sandbox.write("../home/.codex/config.toml", codex);
        sandbox.write("../home/.gemini/settings.json", gemini.to_string());
    }
    let built = program("clarify").with_file_name("");
    let mut command = sandbox.command(name);
    command
        .env("PATH", format!("{}:{}", built.display(), std::env::var("PATH").unwrap()))
        .env("HOME", sandbox.path("../home").canonicalize().unwrap())
        .envs([("ANTHROPIC_BASE_URL", url), ("GOOGLE_GEMINI_BASE_URL", url)])
        .envs([("ANTHROPIC_API_KEY", "any"), ("GEMINI_API_KEY", "any"), ("GEMINI_MODEL", "m")])
        .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    command
}

/// As when the person has said yes to "Do you trust this folder?".
pub fn trust<'a>(sandbox: &Sandbox, command: &'a mut Command) -> &'a mut Command {
    let folder = sandbox.path("").display().to_string();
    let claude = json!({ "projects": { folder: { "hasTrustDialogAccepted": true } } });
    sandbox.write("../home/.claude.json", claude.to_string());
    command.env("GEMINI_CLI_TRUST_WORKSPACE", "true")
}
