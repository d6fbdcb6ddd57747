//! An agent asks across the git host, and none of its other work is pushed or harmed.

use serde_json::Value;

use crate::host::{Fault, Host};
use crate::mcp::Mcp;
use crate::remotes::FILE;
use crate::sandbox::{KITES, Ran, Sandbox, each, request, until};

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
    agent.git("push -q");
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

    let later = host.clone_with("--depth 1 --filter=blob:none -b work");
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

/// The agent has published `FILE` with a picture, and Dana has its branch checked out.
fn published() -> (Host, Sandbox, Sandbox, Sandbox) {
    let (host, dana, pat) = watching();
    let agent = host.agent_on("work");
    agent.write_rested(FILE, format!("![A sail](sail.png)\n\n{KITES}"));
    agent.write("kites/sail.png", "the first");
    agent.json(1, &["wait", "--remote", "--timeout", "0"]);
    dana.git("fetch -q");
    dana.git("switch -q work");
    (host, dana, pat, agent)
}

/// Why a wait ends at once, having pushed nothing.
#[track_caller]
fn refusal(host: &Host, agent: &Sandbox) -> String {
    let before = host.says("for-each-ref");
    let ran = Ran::of(
        agent.clarify(&["wait", "--remote", "--timeout", "0"]).env("GIT_HTTP_LOW_SPEED_TIME", "1"),
    );
    assert_eq!((ran.code, host.says("for-each-ref")), (1, before));
    ran.out + &ran.err
}

#[test]
fn it_does_not_go_on_from_a_send_where_the_host_cannot_be_asked() {
    let (host, _dana, pat, agent) = published();
    answer(&pat);
    agent.json(0, &["wait", "--remote"]);
    host.set(Fault::Hangs);
    assert!(refusal(&host, &agent).contains("may have changed or taken back"));
}

#[test]
fn it_undoes_nothing_that_others_did_on_the_host() {
    let (host, dana, _pat, agent) = published();
    dana.write("kites/sail.png", "a better one");
    dana.push();
    assert!(refusal(&host, &agent).contains("The questions are pushed"));
    dana.git(&format!("rm -q {FILE}"));
    dana.push();
    assert!(refusal(&host, &agent).contains("was deleted on the host"));
    dana.git("push -q origin :work");
    assert!(refusal(&host, &agent).contains("git switch -c"));
}

#[test]
fn it_is_told_when_its_questions_were_squashed_into_the_default_branch() {
    let (host, dana, _pat, agent) = published();
    dana.git("switch -q main");
    dana.git("merge -q --squash work");
    dana.push();
    assert!(refusal(&host, &agent).contains("git pull --no-rebase origin main"));
}

#[test]
fn what_git_ignores_stays_here_and_so_does_what_is_only_staged() {
    let (host, _dana, pat, agent) = published();
    agent.write(".git/info/exclude", "draft\n");
    agent.write_rested("draft/clarifications.md", KITES);
    assert!(refusal(&host, &agent).contains("git ignores draft/clarifications.md"));
    answer(&pat);
    agent.rewrite(FILE, "A sail", "Staged");
    agent.git("add kites");
    agent.rewrite(FILE, "Staged", "A sail");
    assert!(refusal(&host, &agent).contains("staged"));
    assert!(agent.try_git(&format!("show :{FILE}")).out.contains("Staged"));
}

#[test]
fn a_request_takes_its_pictures_along_and_is_withdrawn_on_the_branch() {
    let (host, _dana, pat) = watching();
    let (agent, mut asked) = (host.agent_on("work"), request());
    agent.write("src/art/logo.png", "a picture");
    asked["context"] = "![The logo](art/logo.png)".into();
    let id = agent.ask(asked, &["--remote", "--no-wait", "--dir", "src"]).result()["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let folder = pat.json(0, &["remote", "sync"])["projects"][0]["id"].as_str().unwrap().to_owned();
    assert_eq!(pat.read(&format!("{folder}/../../../src/art/logo.png")), "a picture");
    host.on_push("exit 1");
    assert_eq!(agent.json(1, &["ask", "--remote", "--withdraw", &id])["error"]["code"], "refused");
    host.on_push("exit 0");
    agent.json(0, &["ask", "--remote", "--withdraw", &id]);
    pat.json(0, &["remote", "sync"]);
    assert_eq!(
        (&pat.json(0, &["show", &folder])["asker"]["withdrawn"], host.gate("work")),
        (&true.into(), 0)
    );
}
