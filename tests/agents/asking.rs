//! Each agent is configured by `clarify setup` alone. Its model asks once, and repeats what it is told.

use serde_json::{Value, json};

use crate::home;
use crate::model::{Model, Turn, texts};
use crate::sandbox::{Ran, Sandbox, request, until};

const NOTE: &str = "unless it is a walrus";

fn asks(agent: &str, tool: &'static str, arguments: Value, words: &[&str], input: &str) {
    let sandbox = Sandbox::new();
    let model = Model::start(move |request| {
        let is_named = |name: &&&str| name.ends_with(tool) && !name.contains(' ');
        match texts(request).into_iter().find(|text| text.contains(NOTE)) {
            Some(result) => Turn::Says(format!("I was told: {result}")),
            None => match texts(&request["tools"]).iter().find(is_named) {
                Some(name) => Turn::Calls(name.to_string(), arguments.clone()),
                None => Turn::Says("I have no such tool.".into()),
            },
        }
    });
    let setup = Ran::of(home::command(&sandbox, &model, "clarify").args(["setup", agent]));
    assert_eq!(setup.code, 0, "{}", setup.err);
    // Holding this stands for an open window.
    let window =
        std::fs::File::create(sandbox.write(sandbox.data_dir().join("window.lock"), "")).unwrap();
    window.lock().unwrap();

    let mut command = home::command(&sandbox, &model, words[0]);
    let mut running = sandbox.start(
        home::trust(&sandbox, &mut command).env_remove("CLARIFY_DATA_DIR").args(&words[1..]),
        input,
    );
    let file = until("it asks", || {
        sandbox.requests().pop().map(Some).or_else(|| (!running.is_waiting()).then_some(None))
    });
    let Some(file) = file else { panic!("it did not ask: {:?}", running.ended()) };
    sandbox.json(0, &["answer", &file, "Q1", "--choice", "B", "--text", NOTE]);
    sandbox.json(0, &["send"]);
    let (code, said) = running.ended();
    assert!(
        code == 0 && ["I was told", "A month", NOTE].iter().all(|words| said.contains(words)),
        "{said}"
    );
    let row = &sandbox.json(0, &["list"])["projects"][0];
    let name = agent.parse::<clarify_workspace::CodingAgent>().unwrap().name();
    assert_eq!([&row["asker"]["agent"], &row["turn"]], [name, "done"]);
}

#[test]
#[ignore = "run by `make agents`"]
fn claude_code_by_the_tool() {
    asks("claude-code", "ask_questions", request(), &["claude", "-p"], "Ask.");
}

#[test]
#[ignore = "run by `make agents`"]
fn claude_code_by_its_own_tool_and_the_hook() {
    let options =
        ["A week", "A month"].map(|label| json!({ "label": label, "description": "So long" }));
    let questions = json!([{ "question": "How long?", "header": "Refunds", "multiSelect": false, "options": options }]);
    // With no terminal, it has that tool only where a program takes its prompts.
    asks(
        "claude-code",
        "AskUserQuestion",
        json!({ "questions": questions }),
        &["claude", "-p", "--permission-prompt-tool", "stdio"],
        "Ask.",
    );
}

#[test]
#[ignore = "run by `make agents`"]
fn codex() {
    asks(
        "codex",
        "ask_questions",
        request(),
        &["codex", "exec", "--skip-git-repo-check", "-"],
        "Ask.",
    );
}

#[test]
#[ignore = "run by `make agents`"]
fn gemini() {
    asks("gemini", "ask_questions", request(), &["gemini", "-p", "Ask."], "");
}
