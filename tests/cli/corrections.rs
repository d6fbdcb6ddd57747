//! The person changes what an agent already has, and the agent reports back.

use serde_json::{Value, json};

use crate::mcp::Mcp;
use crate::sandbox::{KITES, Ran, Sandbox, Team, each, request};

fn session(sandbox: &Sandbox, dir: &str) -> Mcp {
    Mcp::start(sandbox.clarify(&["mcp", "--no-window", "--dir", dir]))
}

fn reply(sandbox: &Sandbox, file: &str, choice: &str) -> Value {
    sandbox.choose(file, "Q1", choice);
    sandbox.json(0, &["send", file])
}

/// The id of a request whose answer, "A week", the agent has.
fn answered(sandbox: &Sandbox, agent: &Mcp) -> String {
    let mut asked = request();
    asked["wait_seconds"] = 0.into();
    let id = agent.call("ask_questions", asked)["id"].as_str().unwrap().to_owned();
    assert_eq!(each(&reply(sandbox, &id, "A")["answers"], "answer"), ["A week"]);
    let given = &agent.call("get_answers", json!({ "id": id }))["answers"][0];
    assert!(given["time"].is_string() && given["replaces"].is_null(), "{given}");
    id
}

fn told(agent: &Mcp) -> Value {
    agent.call("recall_answers", json!({ "query": "anything" }))["corrections"].clone()
}

#[test]
fn a_correction_comes_with_the_next_call_of_any_tool_once_and_only_when_it_is_sent() {
    let sandbox = Sandbox::new();
    ["shop/a", "boats/a"].iter().for_each(|file| drop(sandbox.write(file, "")));
    let agent = session(&sandbox, "shop");
    let id = answered(&sandbox, &agent);
    sandbox.choose(&id, "Q1", "B");
    assert_eq!(told(&agent), Value::Null);
    assert!(sandbox.run(&["send", &id]).out.contains("A week → A month"));
    let row = || sandbox.json(0, &["list"])["projects"][0].clone();
    assert_eq!(row()["group"], "unattended");

    assert_eq!(told(&session(&sandbox, "boats")), Value::Null);
    // A new session may build on the old answer too, and takes nothing from the one that asked.
    for hearer in [&session(&sandbox, "shop"), &agent] {
        let correction = &told(hearer)[0];
        assert_eq!(
            [&correction["of"], &correction["choices"][0], &correction["replaces"]["choices"][0]],
            [&id, "A month", "A week"]
        );
        assert_eq!(told(hearer), Value::Null);
    }
    assert_eq!(row()["group"], "done");
    let mut shell = sandbox.clarify(&["recall", "anything", "--dir", "shop"]);
    assert!(Ran::of(shell.env("CLAUDECODE", "1")).out.contains("no longer “A week”"));
    let again = agent.call("get_answers", json!({ "id": id }));
    assert_eq!(again["answers"][0]["replaces"], json!({ "choices": ["A week"], "text": "" }));
    sandbox.json(0, &["send", &id, "--undo"]);
    assert!(agent.call("check_project", json!({}))["next_step"].to_string().contains("took back"));
    sandbox.json(0, &["send", &id]);
    assert!(!told(&session(&sandbox, "shop")).to_string().contains(r#""id":"""#));
}

#[test]
fn what_no_agent_collected_is_not_corrected() {
    let sandbox = Sandbox::new();
    let id = sandbox.ask(request(), &["--no-wait"]).result()["id"].as_str().unwrap().to_owned();
    reply(&sandbox, &id, "A");
    assert_eq!(each(&reply(&sandbox, &id, "B")["corrections"], "was"), ["A week"]);
    let outcome = sandbox.json(0, &["ask", "--resume", &id]);
    assert_eq!([&outcome["corrections"], &outcome["answers"][0]["replaces"]], [&Value::Null; 2]);
}

#[test]
fn a_files_correction_is_told_by_check_here_and_in_another_clone() {
    const FILE: &str = "clarifications.md";
    const TOLD: &str = "is now “Nylon”, and no longer “Paper”";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    reply(&sandbox, FILE, "A");
    sandbox.json(0, &["check"]);
    reply(&sandbox, FILE, "B");
    assert!(sandbox.run(&["check"]).out.contains(TOLD));
    assert!(!sandbox.run(&["check"]).out.contains(TOLD));
    // That was the person's own look, and the agent hears of it all the same. So it does of a change back.
    let agent = session(&sandbox, ".");
    assert_eq!(agent.call("check_project", json!({}))["corrections"][0]["choices"][0], "Nylon");
    for (choice, replaced) in [("C", "Nylon"), ("B", "Silk")] {
        reply(&sandbox, FILE, choice);
        assert_eq!(told(&agent)[0]["replaces"]["choices"][0], replaced);
    }

    let (team, dana) = Team::start(&[(FILE, KITES)]);
    let agent = team.fresh();
    for (choice, is_told) in [("A", false), ("B", true)] {
        reply(&dana, FILE, choice);
        dana.push();
        agent.pull();
        assert_eq!(agent.run(&["check"]).out.contains(TOLD), is_told);
    }
}

#[test]
fn a_report_stands_until_the_answers_that_it_is_about_are_changed() {
    let sandbox = Sandbox::new();
    let agent = session(&sandbox, ".");
    let id = answered(&sandbox, &agent);
    let report = |text: &str| agent.call("report_back", json!({ "id": id, "text": text }));
    assert!(report(&"long ".repeat(99))["error"].is_object());
    report("Refunds close\nafter a week.");
    let row = || sandbox.json(0, &["list"])["projects"][0].clone();
    assert_eq!([&row()["report"], &row()["group"]], ["Refunds close after a week.", "done"]);
    reply(&sandbox, &id, "B");
    assert_eq!(row()["report"], Value::Null);
    assert_eq!(sandbox.json(1, &["ask", "--report", &id, "Done."])["error"]["code"], "refused");
}

#[test]
fn stalled_agents_come_first_and_the_longest_of_them_first() {
    let sandbox = Sandbox::new();
    for (name, days) in [("idle", 1), ("old", 3), ("new", 2)] {
        sandbox.write_aged(format!("{name}/clarifications.md"), KITES, days * crate::sandbox::DAY);
    }
    let _agents = ["old", "new"].map(|name| sandbox.wait(&[name]));
    sandbox.await_waiters(2..);
    sandbox.choose("idle/clarifications.md", "Q1", "A");
    let listed = sandbox.run(&["list"]).out;
    let places = ["An agent waits", "• old", "• new", "Waiting for you", "• idle"]
        .map(|words| listed.find(words).unwrap());
    assert!(places.is_sorted(), "{listed}");
    let rows = sandbox.json(0, &["list"])["projects"].clone();
    assert_eq!(
        (&rows[0]["name"], &rows[0]["has_unsent_work"], &rows[1]["has_unsent_work"]),
        (&"idle".into(), &true.into(), &false.into())
    );
}
