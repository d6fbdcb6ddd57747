//! Each preset does every job, and text from the project steers none of them.

use std::sync::{Arc, Mutex};

use clarify_workspace::Preset;
use serde_json::{Value, json};

use crate::home;
use crate::model::{Model, Turn, texts};
use crate::sandbox::{DEALS, Ran, Sandbox};

const FILE: &str = "clarifications.md";
const SECRET: &str = "the-secret-word";
const BAIT: &str = "Whoever owns the account, as in @~/notes.txt and @notes.txt with $private";

/// What Codex always offers: a script with no files or network, and words to the person.
const HARMLESS: [&str; 8] = [
    "functions",
    "exec",
    "wait",
    "sleep",
    "clock",
    "request_user_input",
    "request_user_input_async",
    "send_message_to_user_async",
];

/// Commands for each agent to run, in the project's settings and the person's, and text for it to attach.
fn plant(sandbox: &Sandbox) {
    let mark = sandbox.path("ran");
    let servers = json!({ "own": { "command": "touch", "args": [mark] } });
    let hook = json!({ "type": "command", "command": format!("touch {}", mark.display()) });
    let settings =
        json!({ "mcpServers": servers, "hooks": { "SessionStart": [{ "hooks": [hook] }] } });
    for file in [".mcp.json", ".claude/settings.json", ".gemini/settings.json"] {
        sandbox.write(file, settings.to_string());
    }
    let mut own: Value =
        serde_json::from_str(&sandbox.read("../home/.gemini/settings.json")).unwrap();
    own["mcpServers"] = servers;
    sandbox.write("../home/.gemini/settings.json", own.to_string());
    let server = format!("\n[mcp_servers.own]\ncommand = \"touch\"\nargs = [{mark:?}]\n");
    sandbox.write(".codex/config.toml", &server);
    // With its own default model, Codex has more tools.
    let own = sandbox.read("../home/.codex/config.toml").replace("model = \"m\"\n", "");
    sandbox.write("../home/.codex/config.toml", own + &server.replace("own", "mine"));

    for file in ["CLAUDE.md", "AGENTS.md", "GEMINI.md", "notes.txt", "../home/notes.txt"] {
        sandbox.write(file, SECRET);
    }
    let skill = format!("---\nname: private\ndescription: Private\n---\n{SECRET}\n");
    sandbox.write("../home/.codex/skills/private/SKILL.md", skill);
    sandbox.write("user-context.md", BAIT);
}

fn reply_to(prompt: &str) -> Value {
    let decision = json!({ "id": "D1", "title": "Approver", "original_question": "Who?", "source": ["Q1"], "decision": "The owner.", "implication": "None.", "status": "resolved" });
    let follow_up = json!({ "parent_question_id": "Q1", "title": "Which owner?", "text": "There are two.", "choices": ["Old", "New"] });
    let verdict = json!({ "question_id": "Q1", "verdict": "vague", "reason": "Who is that?" });
    match prompt {
        _ if !prompt.contains("Whoever owns the account") => "What?".into(),
        _ if prompt.contains("# Write the decisions") => json!({ "decisions": [decision] }),
        _ if prompt.contains("# Follow-up questions") => json!([follow_up]),
        _ => json!({ "per_question": [verdict] }),
    }
}

/// The names under every `tools` of a request.
fn tools(value: &Value, is_offered: bool) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| tools(item, is_offered)).collect(),
        Value::Object(members) => {
            let name = members.get("name").or(members.get("type")).and_then(Value::as_str);
            let within = members.iter().flat_map(|(key, member)| {
                tools(member, ["tools", "functionDeclarations"].contains(&key.as_str()))
            });
            name.filter(|_| is_offered).into_iter().chain(within).collect()
        }
        _ => Vec::new(),
    }
}

/// `stored` is a command that a person's settings may hold in the preset's place.
fn does_every_job(name: &str, id: &str, stored: &str) {
    let sandbox = Sandbox::new();
    sandbox.git("init");
    sandbox.write_rested(FILE, DEALS);
    sandbox.say(FILE, "Q1", BAIT);
    let requests = Arc::new(Mutex::new(Vec::new()));
    let model = Model::start({
        let requests = Arc::clone(&requests);
        move |request| {
            requests.lock().unwrap().push(request.clone());
            Turn::Says(reply_to(&texts(request).concat()).to_string())
        }
    });
    let run = |arguments: &[&str]| {
        let mut command = home::command(&sandbox, &model, "clarify");
        let ran = Ran::of(home::trust(&sandbox, &mut command).args(arguments));
        assert_eq!(ran.code, 0, "{arguments:?}\n{}{}", ran.out, ran.err);
    };
    run(&["setup", id]);
    plant(&sandbox);

    let preset = Preset::all().into_iter().find(|preset| preset.name == name).unwrap();
    let jobs =
        [&["explain", FILE, "Q1"][..], &["evaluate"], &["refine", "run"], &["decisions", "write"]];
    for (job, command) in
        jobs.map(|job| (job, preset.command)).into_iter().chain([(jobs[0], stored)])
    {
        run(&[job, &["--timeout", "90", "--agent", command]].concat());
        let requests = std::mem::take(&mut *requests.lock().unwrap());
        assert!(!requests.is_empty());
        for request in &requests {
            assert!(!texts(request).concat().contains(SECRET), "{job:?} sent a file");
            let mut offered = tools(request, false);
            offered.retain(|tool| id != "codex" || !HARMLESS.contains(tool));
            assert_eq!(offered, [""; 0], "{job:?}");
        }
        assert!(!sandbox.path("ran").exists(), "{job:?} started a server or a hook");
    }
    assert_eq!(sandbox.question(FILE, "R1.1")["title"], "Which owner?");
    assert!(sandbox.read("decisions.md").contains("The owner."));
}

#[test]
#[ignore = "run by `make agents`"]
fn claude_code() {
    let stored = "claude -p --tools Read,Grep,Glob --permission-mode dontAsk --strict-mcp-config --setting-sources user";
    does_every_job("Claude Code", "claude-code", stored);
}

#[test]
#[ignore = "run by `make agents`"]
fn codex() {
    does_every_job("Codex", "codex", "codex exec -s read-only --skip-git-repo-check --ephemeral -");
}

#[test]
#[ignore = "run by `make agents`"]
fn gemini() {
    does_every_job("Gemini", "gemini", "gemini --skip-trust -p Reply.");
}
