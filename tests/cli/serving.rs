use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::mcp::{Mcp, handshakes};
use crate::sandbox::{DEALS, Sandbox, each, list, request, until};

fn waiting(seconds: u32) -> Value {
    let mut request = request();
    request["wait_seconds"] = seconds.into();
    request
}

#[test]
fn either_handshake_leads_from_a_question_to_its_answer() {
    for handshake in handshakes() {
        let sandbox = Sandbox::new();
        let mcp = Mcp::with_handshake(sandbox.clarify(&["mcp", "--no-window"]), handshake);
        let tools = mcp.tools();
        assert_eq!(
            each(&tools, "name"),
            [
                "ask_questions",
                "get_answers",
                "withdraw_questions",
                "report_back",
                "recall_answers",
                "check_project"
            ]
        );
        assert!(
            list(&tools).all(|tool| tool["_meta"]["anthropic/alwaysLoad"] == true)
                && !tools.to_string().contains("$ref")
        );
        assert!(
            ["anyOf", r#""type":["#, "null"].iter().all(|shape| !tools.to_string().contains(shape))
        );
        let simple =
            json!({ "questions": [{ "text": "?", "choices": [{ "text": "Yes" }] }], "dir": "/" });
        assert!(jsonschema::is_valid(&tools[0]["inputSchema"], &simple));

        let pending = mcp.call("ask_questions", waiting(0));
        assert_eq!(pending["status"], "pending");
        let call = mcp.begin("get_answers", json!({ "id": pending["id"] }));
        until("it tells of progress", || mcp.progress().pop());
        let file = pending["file"].as_str().unwrap();
        sandbox.choose(file, "Q1", "B");
        let recalled =
            || mcp.call("recall_answers", json!({ "query": "refunds" }))["answers"].clone();
        assert_eq!(recalled(), json!([]));
        sandbox.json(0, &["send"]);
        assert_eq!(mcp.finish(call)["answers"][0]["choices"], json!(["A month"]));
        assert_eq!(each(&recalled(), "answer"), ["A month"]);
        assert_eq!(
            sandbox.json(0, &["list"])["projects"][0]["sentence"],
            "Codex has your answers."
        );
    }
}

#[test]
fn a_call_that_is_cancelled_or_left_stops_waiting_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.clarify(&["mcp", "--no-window"]));
    let call = mcp.begin("ask_questions", waiting(600));
    sandbox.await_waiters(1..);
    mcp.cancel(call);
    sandbox.await_waiters(..1);

    let _call = mcp.begin("ask_questions", waiting(600));
    sandbox.await_waiters(1..);
    drop(mcp);
    let row = || sandbox.json(0, &["list"])["projects"][0].clone();
    until("the server has gone", || (row()["agent"] == "not_running").then_some(()));
    sandbox.choose(&sandbox.requests()[0], "Q1", "A");
    sandbox.json(0, &["send"]);
    assert_eq!(row()["turn"], "agent");
    assert_eq!(
        Mcp::start(sandbox.clarify(&["mcp"])).call("ask_questions", request())["status"],
        "answered"
    );
    assert_eq!(sandbox.start(&mut sandbox.clarify(&["mcp"]), "").ended(), (0, String::new()));
}

#[test]
fn a_mistake_is_a_result_that_the_model_can_read() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.clarify(&["mcp", "--no-window"]));
    for (tool, arguments, cause) in [
        ("ask_questions", json!({}), "ask at least one"),
        (
            "ask_questions",
            json!({ "questions": [{ "text": "?" }], "wait_seconds": -1 }),
            "`wait_seconds`",
        ),
        ("get_answers", json!({ "id": "12" }), "there is no request 12"),
        ("recall_answers", json!({ "query": " " }), "give some words"),
        ("check_project", json!({ "dir": "nowhere" }), "nowhere"),
    ] {
        let error = &mcp.call(tool, arguments)["error"];
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert!(sandbox.requests().is_empty());
}

#[test]
fn a_project_is_checked_and_waited_for() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("deals/clarifications.md", DEALS);
    let mcp = Mcp::start(sandbox.clarify(&["mcp", "--dir", "deals"]));
    let told = mcp.call("check_project", json!({}));
    assert_eq!(each(&told["blockers"], "code"), sandbox.blockers(&["deals", "--sent"]));
    assert!(
        each(&told["blockers"], "message").iter().all(|text| text.ends_with("Tell the person."))
    );
    let waived = mcp.call("check_project", json!({ "sent": false }));
    assert_eq!(each(&waived["blockers"], "code"), sandbox.blockers(&["deals"]));
    let call = mcp.begin("check_project", json!({ "wait_seconds": 60 }));
    sandbox.await_waiters(1..);
    sandbox.choose("deals/clarifications.md", "Q1", "A");
    sandbox.json(0, &["send", "deals"]);
    assert_eq!(mcp.finish(call)["ready"], true);
}

#[test]
fn an_agent_that_does_one_of_clarifys_jobs_is_offered_no_tools() {
    let sandbox = Sandbox::new();
    let mut server = sandbox.clarify(&["mcp", "--no-window"]);
    server.env("CLARIFY_BRIEF", "evaluation");
    assert_eq!(Mcp::start(server).tools(), json!([]));
}

#[test]
fn a_server_that_was_started_at_home_pools_no_projects() {
    let sandbox = Sandbox::new();
    ["kites/a", "boats/a"].into_iter().for_each(|file| drop(sandbox.write(file, "")));
    let mut server = sandbox.clarify(&["mcp", "--no-window"]);
    server.envs(["HOME", "USERPROFILE"].map(|name| (name, sandbox.path(""))));
    let (mcp, mut asked) = (Mcp::start(server), request());
    (asked["dir"], asked["wait_seconds"]) = (json!(sandbox.path("kites")), "0".into());
    let id = mcp.call("ask_questions", asked)["id"].as_str().unwrap().to_owned();
    sandbox.choose(&id, "Q1", "B");
    sandbox.json(0, &["send", &id]);
    let recalled =
        |dir: Value| mcp.call("recall_answers", json!({ "query": "refund", "dir": dir }));
    assert_eq!(each(&recalled(json!(sandbox.path("kites")))["answers"], "answer"), ["A month"]);
    assert_eq!(recalled(json!(sandbox.path("boats")))["answers"], json!([]));
    assert!(recalled(Value::Null)["error"]["message"].as_str().unwrap().contains("`dir`"));
    let loose = mcp.call("ask_questions", waiting(0));
    assert_eq!(mcp.call("withdraw_questions", json!({ "id": loose["id"] }))["status"], "withdrawn");
}

#[test]
fn a_call_that_cannot_be_read_gets_a_reply() {
    let sandbox = Sandbox::new();
    let mut server = sandbox.clarify(&["mcp", "--no-window"]);
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "t", "version": "1" } });
    writeln!(
        input,
        "{}",
        json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello })
    )
    .unwrap();
    output.next();
    let (deep, long) = ("[".repeat(200) + &"]".repeat(200), format!("\"{}\"", "x".repeat(9 << 20)));
    for (id, query) in
        [r#""half \ud83d""#, &deep, "\"unclosed", &long, "\"sound\""].into_iter().enumerate()
    {
        let params = format!(r#"{{"name": "recall_answers", "arguments": {{"query": {query}}}}}"#);
        writeln!(
            input,
            r#"{{"jsonrpc": "2.0", "id": {id}, "method": "tools/call", "params": {params}}}"#
        )
        .unwrap();
        let reply: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!(
            (&reply["id"], reply["error"]["code"] == -32700),
            (&id.into(), id < 4),
            "{reply}"
        );
    }
    drop(input);
    assert!(server.wait().unwrap().success());
}

#[test]
fn an_editors_project_is_the_folder_that_it_has_open_and_never_its_own() {
    let sandbox = Sandbox::new();
    let address = |folder: &str| {
        let folder = sandbox.write(format!("{folder}/a"), "").with_file_name("");
        url::Url::from_file_path(folder).unwrap().to_string()
    };
    let editor =
        |roots| Mcp::named("Visual Studio Code", roots, sandbox.clarify(&["mcp", "--no-window"]));
    editor(vec![address("red kites")]).call("ask_questions", waiting(0));
    assert_eq!(each(&sandbox.json(0, &["list"])["projects"], "name"), ["red kites"]);
    for roots in [vec![], vec![address("red kites"), address("boats")]] {
        let recalled = editor(roots).call("recall_answers", json!({ "query": "refund" }));
        assert!(recalled["error"]["message"].as_str().unwrap().contains("`dir`"));
    }
}

#[test]
fn each_agent_waits_as_long_as_it_can() {
    let sandbox = Sandbox::new();
    for (name, flags, stays_in_front, seconds) in [
        ("claude-code", &[][..], "", 110),
        ("claude-code", &[], "0", 3600),
        ("gemini-cli-mcp-client", &[], "", 570),
        ("codex-mcp-client", &["--wait", "900"], "", 900),
        ("some other", &[], "", 45),
    ] {
        let mut server = sandbox.clarify(&[&["mcp"], flags].concat());
        server.env("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS", stays_in_front);
        let tools = Mcp::named(name, vec![], server).tools().to_string();
        assert!(tools.contains(&format!("give {seconds}.")), "{name}: {tools}");
    }
}

#[test]
fn no_two_calls_are_the_same_and_short_ones_end_after_a_handful() {
    let sandbox = Sandbox::new();
    let mcp = Mcp::start(sandbox.clarify(&["mcp", "--no-window", "--wait", "0"]));
    let id = mcp.call("ask_questions", waiting(600))["id"].clone();
    let next =
        || mcp.call("get_answers", json!({ "id": id, "attempt": 2 }))["next_step"].to_string();
    (3..=5).for_each(|attempt| assert!(next().contains(&format!("`attempt` at {attempt} "))));
    assert!(next().contains("end your turn"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_agent_is_told_at_once_and_can_then_wait() {
    let sandbox = Sandbox::new();
    let headless = |arguments: &[&str]| {
        let mut command = sandbox.clarify(arguments);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    };
    let mcp = Mcp::start(headless(&["mcp"]));
    let other = json!({ "questions": ["Which sail?"] });
    let by_shell = sandbox.start(&mut headless(&["ask", "--json"]), &other).result();
    let by_tool = mcp.call("ask_questions", waiting(600));
    for told in [&by_shell, &by_tool] {
        let step = told["next_step"].as_str().unwrap();
        assert!(step.contains("no display") && step.contains("First tell them"), "{step}");
    }
    let _again = sandbox.start(&mut headless(&["ask"]), other);
    let _call = mcp.begin("get_answers", json!({ "id": by_tool["id"] }));
    sandbox.await_waiters(2..);
}

#[test]
fn a_shell_that_would_go_on_without_the_answer_is_told_how_to_wait_longer() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("the deals/clarifications.md", DEALS);
    let mut wait = sandbox.clarify(&["wait", "the deals", "--strict", "--timeout", "0", "--json"]);
    let step = sandbox.start(wait.env("CLAUDECODE", "1"), "").result()["next_step"].to_string();
    assert!(
        step.contains("clarify wait --strict ")
            && step.contains(" --timeout 590` in the foreground"),
        "{step}"
    );
}
