//! Each agent is configured by `clarify setup` alone. Its model asks, waits as it is told, and repeats the answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::home;
use crate::model::{Model, Turn, texts};
use crate::sandbox::{Ran, Sandbox, until};

const NOTE: &str = "unless it is a walrus";
const CLAUDE: Run = Run::of("claude-code", &["claude", "-p"]);
const CODEX: Run = Run::of("codex", &["codex", "exec", "-"]);
const GEMINI: Run = Run::of("gemini", &["gemini", "-p", "Ask."]);
const OPENCODE: Run = Run::of("opencode", &["opencode", "run"]);
const ALL: [Run; 4] = [CLAUDE, CODEX, GEMINI, OPENCODE];
/// With no terminal, it has its own tool only where a program takes its prompts.
const HOOK: Run = Run {
    tool: "AskUserQuestion",
    ..Run::of("claude-code", &["claude", "-p", "--permission-prompt-tool", "stdio"])
};

#[derive(Clone, Copy)]
struct Run {
    agent: &'static str,
    words: &'static [&'static str],
    tool: &'static str,
    scope: &'static [&'static str],
    /// Where it is started, from the top of the repository.
    folder: &'static str,
    away: Duration,
}

impl Run {
    const fn of(agent: &'static str, words: &'static [&'static str]) -> Self {
        Self { agent, words, tool: "ask_questions", scope: &[], folder: "", away: Duration::ZERO }
    }

    /// Gives the number of times that the model called the tool.
    fn asks(self) -> usize {
        let (sandbox, calls) = (Sandbox::new(), Arc::new(AtomicUsize::new(0)));
        sandbox.write("shop/cart.txt", "");
        ["init -q", "add .", "commit -qm a", "worktree add -q ../other"]
            .iter()
            .for_each(|words| sandbox.git(words));
        let counted = Arc::clone(&calls);
        let model = Model::start(move |request| {
            let is_named = |name: &&&str| name.ends_with(self.tool) && !name.contains(' ');
            match texts(request).into_iter().find(|text| text.contains(NOTE)) {
                Some(result) => Turn::Says(format!("I was told: {result}")),
                None => match texts(&request["tools"]).iter().find(is_named) {
                    Some(name) => {
                        counted.fetch_add(1, Ordering::Relaxed);
                        Turn::Calls(name.to_string(), self.arguments())
                    }
                    None => Turn::Says("I have no such tool.".into()),
                },
            }
        });
        let mut setup = home::command(&sandbox, &model, "clarify");
        let setup = Ran::of(setup.args(["setup", self.agent]).args(self.scope));
        assert_eq!(setup.code, 0, "{}", setup.err);
        // Holding this stands for an open window.
        let window = sandbox.write(sandbox.data_dir().join("window.lock"), "");
        let window = std::fs::File::create(window).unwrap();
        window.lock().unwrap();

        let folder = sandbox.path(self.folder).canonicalize().unwrap();
        let mut command = home::command(&sandbox, &model, self.words[0]);
        home::trust(&sandbox, &mut command).current_dir(&folder).env("PWD", &folder);
        if self.scope != ["--shared"] {
            command.env_remove("CLARIFY_DATA_DIR");
        }
        let mut running = sandbox.start(command.args(&self.words[1..]), "Ask.");
        let file = until("it asks", || {
            sandbox.requests().pop().map(Some).or_else(|| (!running.is_waiting()).then_some(None))
        });
        let Some(file) = file else { panic!("{} did not ask: {:?}", self.agent, running.ended()) };
        std::thread::sleep(self.away);
        sandbox.json(0, &["answer", &file, "Q1", "--choice", "B", "--text", NOTE]);
        sandbox.json(0, &["send", &file]);
        let (code, said) = running.ended();
        assert!(
            code == 0 && ["I was told", "A month", NOTE].iter().all(|words| said.contains(words)),
            "{said}"
        );
        let row = &sandbox.json(0, &["list"])["projects"][0];
        let name = self.agent.parse::<clarify_workspace::CodingAgent>().unwrap().name();
        assert_eq!([&row["asker"]["agent"], &row["turn"]], [name, "done"]);
        assert_eq!(row["asker"]["project"], json!(folder));
        calls.load(Ordering::Relaxed)
    }

    fn arguments(self) -> Value {
        if self.tool != HOOK.tool {
            // Gemini itself refuses a call that does not fit the schema.
            let choices = ["A week", "A month"].map(|text| json!({ "text": text }));
            return json!({ "questions": [{ "text": "How long?", "choices": choices }] });
        }
        let options =
            ["A week", "A month"].map(|label| json!({ "label": label, "description": "So long" }));
        json!({ "questions": [{ "question": "How long?", "header": "Refunds", "multiSelect": false, "options": options }] })
    }
}

fn each_asks_in(folder: &'static str) {
    for run in ALL.into_iter().chain([HOOK]) {
        assert_eq!(Run { folder, ..run }.asks(), 1, "{}", run.agent);
    }
}

#[test]
#[ignore = "run by `make agents`"]
fn at_the_top() {
    each_asks_in("");
}

#[test]
#[ignore = "run by `make agents`"]
fn in_a_subfolder() {
    each_asks_in("shop");
}

#[test]
#[ignore = "run by `make agents`"]
fn in_a_worktree() {
    each_asks_in("../other");
}

#[test]
#[ignore = "run by `make agents`"]
fn with_the_teams_files_or_the_users() {
    let shared = ALL.into_iter().chain([HOOK]).map(|run| Run { scope: &["--shared"], ..run });
    for run in shared.chain([CLAUDE, HOOK].map(|run| Run { scope: &["--user"], ..run })) {
        assert_eq!(run.asks(), 1, "{}", run.agent);
    }
}

/// Longer than any of them waits for a tool by itself.
#[test]
#[ignore = "run by `make agents`"]
fn a_long_wait_costs_one_turn() {
    std::thread::scope(|scope| {
        for run in ALL.into_iter().chain([HOOK]) {
            let run = Run { away: Duration::from_secs(620), ..run };
            scope.spawn(move || assert_eq!(run.asks(), 1, "{}", run.agent));
            // So that they do not all start at once.
            std::thread::sleep(Duration::from_secs(10));
        }
    });
}
