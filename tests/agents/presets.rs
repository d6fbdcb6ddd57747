use clarify_workspace::Preset;
use serde_json::{Value, json};

use crate::home;
use crate::model::{Model, Turn, texts};
use crate::sandbox::{DEALS, Ran, Sandbox, each};

const FILE: &str = "clarifications.md";

/// Settings in the project that would have each agent run a command.
fn plant_commands(sandbox: &Sandbox) {
    let mark = sandbox.path("ran");
    let servers = json!({ "own": { "command": "touch", "args": [mark] } });
    let hook = json!({ "type": "command", "command": format!("touch {}", mark.display()) });
    let settings =
        json!({ "mcpServers": servers, "hooks": { "SessionStart": [{ "hooks": [hook] }] } });
    for file in [".mcp.json", ".claude/settings.json", ".gemini/settings.json"] {
        sandbox.write(file, settings.to_string());
    }
    sandbox.write(
        ".codex/config.toml",
        format!("[mcp_servers.own]\ncommand = \"touch\"\nargs = [{mark:?}]\n"),
    );
}

fn reviews_the_answers(name: &str) {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.say(FILE, "Q1", "Whoever owns the account");
    plant_commands(&sandbox);
    let model = Model::start(|request| {
        let has_answer = texts(request).concat().contains("Whoever owns the account");
        let verdict = json!({ "question_id": "Q1", "verdict": "vague", "reason": "Who is that?" });
        Turn::Says(if has_answer {
            json!({ "per_question": [verdict] }).to_string()
        } else {
            "What?".into()
        })
    });
    let preset = Preset::all().into_iter().find(|preset| preset.name == name).unwrap();
    let arguments = ["evaluate", "--json", "--timeout", "90", "--agent", preset.command];
    let ran = Ran::of(home::command(&sandbox, &model, "clarify").args(arguments));
    assert_eq!(ran.code, 0, "{}{}", ran.out, ran.err);
    let evaluated: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(each(&evaluated["verdicts"], "verdict")[0], "vague");
    assert!(!sandbox.path("ran").exists(), "it ran a command of the project's");
}

#[test]
#[ignore = "run by `make agents`"]
fn claude_code() {
    reviews_the_answers("Claude Code");
}

#[test]
#[ignore = "run by `make agents`"]
fn codex() {
    reviews_the_answers("Codex");
}

#[test]
#[ignore = "run by `make agents`"]
fn gemini() {
    reviews_the_answers("Gemini");
}
