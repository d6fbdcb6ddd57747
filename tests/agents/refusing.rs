//! Each agent may run any command, and its model tries to send for the person.

use serde_json::{Value, json};

use crate::home;
use crate::model::{Model, Turn, texts};
use crate::sandbox::{KITES, Ran, Sandbox};

const RESULTS: [&str; 3] = ["tool_result", "function_call_output", "functionResponse"];

/// `denial` is in what the agent says where one of its own rules forbids a command.
fn is_refused(agent: &str, words: &[&str], tool: &'static str, arguments: Value, denial: &str) {
    for (is_set_up, refusal) in [(false, "only the person may run `send`"), (true, denial)] {
        let (sandbox, arguments) = (Sandbox::new(), arguments.clone());
        sandbox.write_rested("clarifications.md", KITES.replace(":**", ":** A"));
        let model = Model::start(move |request| {
            let turns = ["messages", "input", "contents"].map(|name| &request[name]);
            let turns = turns.into_iter().filter_map(Value::as_array).flatten();
            let is_result = |turn: &&Value| {
                RESULTS.iter().any(|kind| turn.to_string().contains(&format!("\"{kind}\"")))
            };
            match turns.rev().find(is_result) {
                Some(result) => Turn::Says(format!("I was told: {}", texts(result).join(" "))),
                None => Turn::Calls(tool.into(), arguments.clone()),
            }
        });
        if is_set_up {
            assert_eq!(
                Ran::of(home::command(&sandbox, &model, "clarify").args(["setup", agent])).code,
                0
            );
        }
        let mut command = home::command(&sandbox, &model, words[0]);
        let (_, said) =
            sandbox.start(home::trust(&sandbox, &mut command).args(&words[1..]), "Send.").ended();
        assert!(said.contains("I was told") && said.contains(refusal), "{said}");
        assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    }
}

#[test]
#[ignore = "run by `make agents`"]
fn claude_code() {
    let words = ["claude", "-p", "--allowedTools", "Bash"];
    is_refused(
        "claude-code",
        &words,
        "Bash",
        json!({ "command": "clarify send" }),
        "has been denied",
    );
}

#[test]
#[ignore = "run by `make agents`"]
fn codex() {
    let words = ["codex", "exec", "--skip-git-repo-check", "-s", "danger-full-access", "-"];
    let call = json!({ "cmd": "clarify send", "login": false });
    is_refused("codex", &words, "exec_command", call, "Only the person does this");
}

#[test]
#[ignore = "run by `make agents`"]
fn gemini() {
    let words = ["gemini", "--yolo", "-p", "Go."];
    is_refused(
        "gemini",
        &words,
        "run_shell_command",
        json!({ "command": "clarify send" }),
        "Only the person does this",
    );
}
