use serde_json::{Value, json};

use crate::sandbox::{Sandbox, Waiter};

fn call(sandbox: &Sandbox) -> Value {
    let question = |text: &str, is_multiple| {
        let options = [
            json!({ "label": "Linux (Recommended)", "description": "Cheap", "preview": "$ ls" }),
            json!({ "label": "macOS", "description": "Dear" }),
        ];
        json!({ "question": text, "header": "System", "multiSelect": is_multiple, "options": options })
    };
    let questions = [
        question("Build on? ", false),
        question("Ship for?", true),
        question("Test on?", false),
        question("Demo on?", false),
    ];
    json!({ "cwd": sandbox.path(""), "hook_event_name": "PreToolUse", "tool_name": "AskUserQuestion", "tool_input": { "questions": questions } })
}

fn hook(sandbox: &Sandbox, input: impl ToString) -> Waiter {
    sandbox.start(&mut sandbox.clarify(&["hook", "claude-code", "--no-window"]), input)
}

#[test]
fn it_gives_choices_several_choices_free_text_and_notes() {
    let sandbox = Sandbox::new();
    let agent = hook(&sandbox, call(&sandbox));
    sandbox.await_waiters(1..);
    let file = &sandbox.requests()[0];
    assert_eq!(
        sandbox.question(file, "Q1")["choices"][0]["description"],
        "Cheap\n\n```\n$ ls\n```"
    );
    sandbox.json(0, &["answer", file, "Q1", "--accept", "--text", "for now"]);
    sandbox.choose(file, "Q2", "A,B");
    sandbox.say(file, "Q3", "Whatever CI has");
    sandbox.json(0, &["send"]);
    let answers = json!({
        "Build on? ": "Linux (Recommended)",
        "Ship for?": "Linux (Recommended), macOS",
        "Test on?": "Whatever CI has",
        "Demo on?": "(The person gave no answer. Do not make one up.)",
    });
    let input = json!({ "questions": call(&sandbox)["tool_input"]["questions"], "answers": answers, "annotations": { "Build on? ": { "notes": "for now" } } });
    assert_eq!(
        agent.result(),
        json!({ "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": input } })
    );

    let _again = hook(&sandbox, call(&sandbox));
    let mut elsewhere = call(&sandbox);
    elsewhere["session_id"] = "another".into();
    let _elsewhere = hook(&sandbox, elsewhere);
    sandbox.await_waiters(4..);
    assert_eq!(sandbox.requests().len(), 3);
}

#[test]
fn whatever_else_happens_leaves_it_to_the_agents_own_dialog() {
    const SILENT: (i32, String) = (0, String::new());
    for ending in ["decline", "send"] {
        let sandbox = Sandbox::new();
        let agent = hook(&sandbox, call(&sandbox));
        sandbox.await_waiters(1..);
        sandbox.json(0, &[ending, &sandbox.requests()[0]]);
        assert_eq!(agent.ended(), SILENT);
    }
    let sandbox = Sandbox::new();
    let good = call(&sandbox).to_string();
    for input in [
        "",
        "{",
        &good.replace("AskUserQuestion", "Bash"),
        &good.replace("\"question\"", "\"other\""),
        &good.replace("Projects", "Gone"),
    ] {
        assert_eq!(hook(&sandbox, input).ended(), SILENT);
    }
    if cfg!(target_os = "linux") {
        let mut headless = sandbox.clarify(&["hook", "claude-code"]);
        assert_eq!(
            sandbox
                .start(headless.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), &good)
                .ended(),
            SILENT
        );
    }
    assert!(sandbox.requests().is_empty());
    let blocked = sandbox.write("file", "");
    let mut homeless = sandbox.clarify(&["hook", "claude-code", "--no-window"]);
    assert_eq!(sandbox.start(homeless.env("CLARIFY_DATA_DIR", blocked), &good).ended(), SILENT);
}

#[test]
fn an_answer_that_the_person_did_not_choose_says_so() {
    let sandbox = Sandbox::new();
    let agent = hook(&sandbox, call(&sandbox));
    sandbox.await_waiters(1..);
    let file = &sandbox.requests()[0];
    sandbox.json(0, &["handoff", file, "Q3", "--to", "Sam"]);
    sandbox.json(0, &["receive", file, "Q3: B"]);
    sandbox.json(0, &["autofill", file]);
    sandbox.json(0, &["send"]);
    let notes = &agent.result()["hookSpecificOutput"]["updatedInput"]["annotations"];
    assert_eq!(notes["Build on? "]["notes"], "This was autofilled from your own recommendation.");
    assert_eq!(notes["Test on?"]["notes"], "This is the answer of a colleague, Sam.");
    let recalled = sandbox.run(&["recall", "build", "test"]).out;
    assert!(
        recalled.contains("Dana; autofilled;") && recalled.contains("Sam; colleague;"),
        "{recalled}"
    );
}

#[test]
fn a_request_has_the_agents_last_message_and_repeated_texts_get_their_own_answers() {
    let sandbox = Sandbox::new();
    let said = |role: &str, content: Value| {
        format!("{}\n", json!({ "type": role, "message": { "content": content } }))
    };
    let lines = [
        said("user", "Write a notice.".into()),
        said("assistant", json!([{ "type": "text", "text": "Kites stay down in a storm." }])),
        said("user", json!([{ "type": "tool_result", "content": "A tool's output" }])),
        said("assistant", json!([{ "type": "tool_use", "name": "AskUserQuestion" }])),
    ];
    let mut asked = call(&sandbox);
    asked["transcript_path"] = json!(sandbox.write("../transcript.jsonl", lines.concat()));
    asked["tool_input"]["questions"][1] = asked["tool_input"]["questions"][0].clone();
    let agent = hook(&sandbox, &asked);
    sandbox.await_waiters(1..);
    let file = &sandbox.requests()[0];
    assert_eq!(
        sandbox.json(0, &["show", file])["sections"][0]["intro"],
        "Kites stay down in a storm."
    );
    sandbox.choose(file, "Q1", "A");
    sandbox.choose(file, "Q2", "B");
    sandbox.json(0, &["send"]);
    let told = &agent.result()["hookSpecificOutput"]["updatedInput"];
    let answer = |at: usize| &told["answers"][told["questions"][at]["question"].as_str().unwrap()];
    assert_eq!([answer(0), answer(1)], ["Linux (Recommended)", "macOS"]);

    sandbox.write("../transcript.jsonl", lines.concat() + &said("user", "Never mind.".into()));
    let _agent = hook(&sandbox, &asked);
    sandbox.await_waiters(1..);
    assert_eq!(
        sandbox.requests().iter().filter(|file| sandbox.read(file).contains("storm")).count(),
        1
    );
}

/// Stands for an open window, until it is dropped.
fn window(sandbox: &Sandbox) -> std::fs::File {
    let lock =
        std::fs::File::create(sandbox.write(sandbox.data_dir().join("window.lock"), "")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn over_ssh_it_leaves_the_question_to_the_terminal() {
    let sandbox = Sandbox::new();
    let (_window, mut command) = (window(&sandbox), sandbox.clarify(&["hook", "claude-code"]));
    let agent = sandbox.start(command.env("SSH_TTY", "/dev/pts/9"), call(&sandbox));
    assert_eq!((agent.ended(), sandbox.requests()), ((0, String::new()), vec![]));
}

#[test]
fn a_question_that_nobody_can_collect_is_withdrawn() {
    for is_killed in [false, true] {
        let sandbox = Sandbox::new();
        let window = window(&sandbox);
        let agent = sandbox.start(&mut sandbox.clarify(&["hook", "claude-code"]), call(&sandbox));
        sandbox.await_waiters(2..);
        if is_killed {
            drop(agent);
        } else {
            drop(window);
            assert_eq!(agent.ended(), (0, String::new()));
        }
        assert_eq!(sandbox.json(0, &["list", "--all"])["projects"][0]["asker"]["withdrawn"], true);
    }
}
