//! An agent asks across the git host, and none of its other work is pushed or harmed.

use serde_json::Value;

use crate::host::{Fault, Host};
use crate::mcp::Mcp;
use crate::remotes::FILE;
use crate::sandbox::{KITES, Sandbox, each, request, until};

fn watching() -> (Host, Sandbox, Sandbox) {
    let (host, dana, pat) = Host::start(&[("src/main.rs", "")]);
    host.sign_in(&pat);
    pat.json(0, &["remote", "add", &host.address]);
    (host, dana, pat)
}

/// Waits for the questions, answers both, and sends.
fn answer(pat: &Sandbox) -> String {
    let first =
        || pat.json(0, &["remote", "sync"])["projects"][0]["files"][0].as_str().map(String::from);
    let file = until("it is asked", first);
    pat.choose(&file, "Q1", "B");
    pat.choose(&file, "Q2", "A");
    pat.send(&file);
    file
}

fn next_step(outcome: &Value) -> &str {
    outcome["next_step"].as_str().unwrap()
}

#[test]
fn only_the_questions_go_out_and_the_agent_can_push_afterwards() {
    let (host, _dana, pat) = watching();
    let agent = host.agent_on("claude/refunds");
    agent.write("unpushed.txt", "");
    agent.commit();
    agent.write("staged.txt", "");
    agent.git("add staged.txt");
    agent.write("src/main.rs", "unstaged");
    let before = agent.try_git("status --short").out;

    let asking = agent.ask(request(), &["--remote"]);
    let file = answer(&pat);
    assert_eq!(each(&asking.result()["answers"], "by"), ["Pat", "Pat"]);
    assert!(
        host.says("diff --name-only main claude/refunds")
            .lines()
            .all(|name| name.starts_with(".clarify/"))
    );
    assert_eq!((agent.try_git("status --short").out, host.gate("claude/refunds")), (before, 0));
    assert!(
        pat.json(0, &["send", &file])["comment"]["text"].as_str().unwrap().starts_with("@claude ")
    );
    agent.push();
}

#[test]
fn a_send_is_brought_into_a_file_that_has_changed_and_beside_other_peoples_work() {
    let (host, dana, pat) = watching();
    let agent = host.agent_on("work");
    agent.write_rested(FILE, format!("![A sail](sail.png)\n\n{KITES}"));
    agent.write("kites/sail.png", "a picture");
    assert!(
        next_step(&agent.json(1, &["wait", "--remote", "--timeout", "0"]))
            .contains("end your turn")
    );
    assert_eq!(
        (host.says("show work:kites/sail.png"), agent.try_git("status --short").out),
        ("a picture".into(), String::new())
    );
    answer(&pat);
    dana.git("fetch -q");
    dana.git("switch -q work");
    dana.write("src/main.rs", "Dana's");
    dana.push();

    agent.rewrite(FILE, "A sail", "The sail");
    agent.json(0, &["wait", "--remote"]);
    assert!(agent.read(FILE).contains("The sail") && agent.read("src/main.rs").is_empty());
    agent.commit();
    agent.git("pull -q --no-rebase --no-edit origin work");
    assert_eq!((agent.read("src/main.rs"), agent.verdict()), ("Dana's".into(), vec![]));
}

#[test]
fn where_a_send_cannot_be_brought_in_nothing_is_touched_and_the_command_is_named() {
    let (host, dana, _pat) = watching();
    let agent = host.agent_on("work");
    agent.write_rested(FILE, KITES);
    agent.json(1, &["wait", "--remote", "--timeout", "0"]);
    dana.git("fetch -q");
    dana.git("switch -q work");
    dana.rewrite(FILE, "\n", "\n\nDana's words.\n");
    dana.push();
    agent.rewrite(FILE, "\n", "\n\nThe agent's words.\n");
    let (own, tip) = (agent.read(FILE), host.says("rev-parse work"));
    let error = agent.json(1, &["wait", "--remote"]);
    assert!(
        error["error"]["message"].as_str().unwrap().contains("git pull --no-rebase origin work")
    );
    assert_eq!((agent.read(FILE), host.says("rev-parse work")), (own, tip));
}

#[test]
fn an_agent_that_cannot_push_hands_in_its_work_and_a_later_run_has_the_answers() {
    let (host, _dana, pat) = watching();
    let agent = host.agent_on("work");
    host.set(Fault::ReadOnly);
    let pending = agent.ask(request(), &["--remote"]).result();
    assert!(
        pending["status"] == "pending"
            && next_step(&pending).contains("hand that in, and end your turn")
    );
    host.set(Fault::None);
    agent.push();

    let later = host.clone_with("--depth 1 -b work");
    answer(&pat);
    let resumed = later.json(0, &["ask", "--remote", "--resume", pending["id"].as_str().unwrap()]);
    assert_eq!(resumed["answers"][0]["choices"][0], "A month");
}

#[test]
fn a_take_back_and_a_decline_reach_a_server_whose_checkout_has_the_send() {
    let (host, _dana, pat) = watching();
    let agent = host.agent_on("work");
    let mcp = Mcp::start(agent.clarify(&["mcp", "--remote"]));
    let call = mcp.begin("ask_questions", request());
    let file = answer(&pat);
    let outcome = mcp.finish(call);
    assert_eq!(outcome["status"], "answered");
    let again = || {
        mcp.finish(
            mcp.begin("get_answers", serde_json::json!({ "id": outcome["id"], "wait_seconds": 0 })),
        )
    };
    pat.json(0, &["send", &file, "--undo"]);
    assert_eq!(again()["status"], "pending");
    pat.json(0, &["decline", &file, "--because", "Ask finance"]);
    assert_eq!(again()["reason"], "Ask finance");
}
