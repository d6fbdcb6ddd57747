//! A Send travels with the repository, and every clone reads it alike.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{DEALS, KITES, NONE, Ran, Sandbox, Team, each, list, request};

const FILE: &str = "kites/clarifications.md";
const DECISIONS: &str = "kites/decisions.md";
const DECIDED: &str = "### D1: Cloth\n- **Decision:** We stock it.\n- **Status:** needs-review\n\n\
    ### D2: String\n- **Decision:** We sell it.\n- **Status:** resolved\n";

/// Dana has answered both questions, sent and pushed.
pub fn sent() -> (Team, Sandbox) {
    let (team, dana) = Team::start(&[(FILE, KITES)]);
    dana.choose(FILE, "Q1", "C");
    dana.choose(FILE, "Q2", "B");
    dana.send("kites");
    dana.push();
    (team, dana)
}

#[test]
fn nothing_is_written_in_a_project_until_it_is_shared_and_nothing_from_before_then() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.git("init -q");
    sandbox.say(FILE, "Q1", "An old secret");
    assert_eq!(sandbox.json(0, &["send", "kites"])["receipt"], Value::Null);
    sandbox.json(0, &["share", "--dry-run"]);
    assert!(!sandbox.path(".clarify").exists());

    let said = sandbox.run(&["share", "--dir", "kites"]).out;
    assert!(said.starts_with("All who can read") && sandbox.receipts().is_empty(), "{said}");
    assert_eq!(sandbox.json(0, &["share"])["changed"], json!([]));
    assert_eq!(sandbox.verdict(), ["not_sent"]);
    assert_eq!(
        each(&sandbox.json(0, &["recall", "secret", "--dir", "kites"])["answers"], "answer"),
        ["An old secret"]
    );

    sandbox.choose(FILE, "Q1", "A");
    sandbox.say(FILE, "Q2", "Thought better of");
    sandbox.json(0, &["undo", FILE]);
    let receipt = sandbox.read(&sandbox.send("kites"));
    let local = sandbox.path("..").canonicalize().unwrap();
    for private in ["secret", "Thought better", local.file_name().unwrap().to_str().unwrap()] {
        assert!(!receipt.contains(private), "{receipt}");
    }
    assert!(receipt.contains("Which sail?") && sandbox.verdict().is_empty());
}

#[test]
fn a_clone_with_no_journal_has_the_same_verdict_names_and_dates() {
    let (team, dana) = Team::start(&[(FILE, DEALS), (DECISIONS, DECIDED)]);
    let kim = team.join("Kim Lee", &dana);
    dana.choose(FILE, "Q1", "B");
    dana.json(0, &["autofill", FILE]);
    dana.send("kites");
    dana.push();
    kim.pull();
    kim.say(FILE, "Q3", "For a year");
    kim.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "We order it."]);
    kim.send("kites");
    kim.push();
    dana.pull();

    let seen = |computer: &Sandbox| {
        let answers = computer
            .questions(FILE)
            .iter()
            .map(|q| json!([q["answer"], q["sent"]]))
            .collect::<Value>();
        let history = computer.json(0, &["history", FILE]);
        let history = list(&history["entries"])
            .map(|each| json!([each["time"], each["by"], each["event"], each["answer"]]));
        let recalled =
            computer.json(0, &["recall", "discount large year cloth string", "--dir", "kites"]);
        json!([
            computer.json(0, &["check", "--strict"]),
            answers,
            history.collect::<Value>(),
            recalled
        ])
    };
    let fresh = seen(&team.fresh());
    let names =
        list(&fresh[1]).map(|each| json!([each[0]["by"], each[0]["source"]])).collect::<Value>();
    assert_eq!(names, json!([["Dana", "chosen"], ["Dana", "autofilled"], ["Kim Lee", "chosen"]]));
    assert_eq!((list(&fresh[2]).count(), list(&fresh[3]["answers"]).count()), (5, 5), "{fresh:#}");
    assert_eq!(seen(&dana), fresh);
    assert_eq!(seen(&kim), fresh);
}

#[test]
fn a_reversed_invented_or_deleted_answer_blocks_in_any_clone_and_is_restored_there() {
    let (team, dana) = Team::start(&[(FILE, DEALS)]);
    dana.choose(FILE, "Q1", "B");
    dana.choose(FILE, "Q2", "A");
    dana.send("kites");
    dana.push();
    let (agent, whole) = (team.fresh(), dana.read(FILE));
    let cut = |from: &str, to: &str| {
        whole[..whole.find(from).unwrap()].to_owned() + whole.find(to).map_or("", |at| &whole[at..])
    };
    for (text, code) in [
        (whole.replace("**Answer:** B", "**Answer:** A"), "answers_lost"),
        (whole.replace("**Answer:** B", "**Answer:**"), "answers_lost"),
        (whole.trim_end().to_owned() + " A\n", "not_sent"),
        (cut("### Q2", "### Q3"), "answers_lost"),
        (cut("### Q3", "no such"), "not_sent"),
        (whole.replace("Who approves", "Who never approves"), "answers_lost"),
    ] {
        assert_ne!(text, whole);
        for clone in [&team.fresh(), &agent] {
            clone.write_rested(FILE, &text);
            assert!(clone.verdict().contains(&code.into()), "{text} {:?}", clone.verdict());
        }
        agent.write_rested(FILE, &whole);
        assert_eq!(agent.verdict(), NONE, "{text}");
    }
    agent.write_rested(FILE, DEALS);
    assert_eq!(each(&agent.json(0, &["restore", FILE])["restored"], "by"), ["Dana", "Dana"]);
    assert_eq!((agent.read(FILE), agent.verdict()), (whole, vec![]));
}

#[test]
fn a_deleted_project_blocks_until_a_person_lets_it_go() {
    let (team, dana) = sent();
    dana.git("rm -rq kites");
    dana.push();
    assert!(team.fresh().verdict().contains(&"answers_lost".into()));
    dana.json(0, &["restore", FILE, "--dismiss"]);
    dana.send(".");
    dana.push();
    assert_eq!(team.fresh().json(0, &["gate"])["passed"], true);
}

#[test]
fn a_mission_with_a_reworded_intent_keeps_its_sent_answers() {
    const MISSION: &str = ".mission/mission.md";
    let mission = "---\nid: m-1\ntype: CLARIFICATION\nstatus: clarifying\n---\n\n## INTENT\nKites\n\n\
        ## NEED_CLARIFICATION\n1. Which sail?\n";
    let (team, dana) = Team::start(&[(MISSION, mission)]);
    dana.say(MISSION, "Q1", "Silk");
    dana.send(".");
    dana.write_rested(MISSION, mission.replace("Kites", "All kites"));
    dana.push();
    assert_eq!(team.fresh().lost("."), ["Q1"]);
}

#[test]
fn what_the_person_dismissed_or_outdated_holds_in_every_clone_once_it_is_sent() {
    let failed = format!("---\nerror: {{code: x, message: No}}\n---\n{KITES}");
    let (team, dana) = Team::start(&[(FILE, &failed)]);
    dana.choose(FILE, "Q1", "A");
    dana.choose(FILE, "Q2", "A");
    let verdicts = json!({ "per_question": [{ "question_id": "Q1", "verdict": "contradictory", "contradicts": "Q2" }] });
    dana.write_rested("kites/answer-evaluation.json", verdicts.to_string());
    assert!(dana.verdict().contains(&"contradiction".into()));
    dana.choose(FILE, "Q2", "B");
    dana.send("kites");
    dana.json(0, &["dismiss", "kites", "--error"]);
    dana.push();
    assert_eq!([dana.verdict(), team.fresh().verdict()], [["not_sent"], ["metadata_error"]]);
    dana.send("kites");
    dana.push();
    assert_eq!([dana.verdict(), team.fresh().verdict()], [NONE, NONE]);
}

#[test]
fn taking_back_travels_and_keeps_the_names() {
    let (team, dana) = sent();
    dana.json(0, &["send", "kites", "--undo"]);
    dana.push();
    let clone = team.fresh();
    assert_eq!((dana.receipts().len(), clone.verdict()), (2, vec!["not_sent".into()]));
    assert_eq!(clone.question(FILE, "Q1")["answer"]["by"], "Dana");
    assert_eq!(clone.json(0, &["recall", "sail"])["answers"], json!([]));
    dana.json(1, &["send", "kites", "--undo"]);
    dana.send("kites");
    assert_eq!(
        (dana.json(0, &["send", "kites"])["receipt"].clone(), dana.verdict()),
        (Value::Null, vec![])
    );
}

#[test]
fn undo_takes_back_a_change_to_another_persons_answer_and_a_dismissal_of_it() {
    let (team, dana) = sent();
    let kim = team.join("Kim", &dana);
    kim.choose(FILE, "Q1", "A");
    assert_eq!(kim.verdict(), ["not_sent"]);
    kim.json(0, &["undo", FILE]);
    assert_eq!(
        (kim.verdict(), &kim.question(FILE, "Q1")["answer"]["by"]),
        (vec![], &json!("Dana"))
    );
    kim.write_rested(FILE, KITES);
    kim.json(0, &["restore", FILE, "--dismiss"]);
    assert_eq!(kim.lost("."), NONE);
    kim.json(0, &["undo", FILE]);
    assert_eq!(kim.lost("."), ["Q1", "Q2"]);
    dana.json(0, &["undo", FILE]);
    assert_eq!(dana.verdict(), ["not_sent"]);
}

#[test]
fn a_waiting_agent_goes_on_when_the_send_is_pulled() {
    let (team, dana) = Team::start(&[(FILE, KITES)]);
    let engineer = team.fresh();
    dana.choose(FILE, "Q1", "C");
    dana.push();
    engineer.pull();
    let mut waiting = engineer.wait(&["kites"]);
    dana.send("kites");
    dana.push();
    assert!(waiting.is_waiting());
    engineer.pull();
    assert_eq!(waiting.result()["ready"], true);
}

#[test]
fn a_request_is_asked_answered_and_declined_through_the_repository() {
    let (team, dana) = Team::start(&[("src/notes.txt", "")]);
    let agent = team.fresh();
    let asked = agent.ask(request(), &["--no-wait", "--dir", "src"]).result();
    let id = asked["id"].as_str().unwrap();
    let file = format!(".clarify/asked/{id}/clarifications.json");
    assert!(agent.requests().is_empty() && agent.read(&file).contains(r#""project": "src""#));
    agent.push();
    dana.pull();
    assert_eq!(dana.verdict(), ["questions_open", "not_sent"]);
    let outcome = || {
        dana.push();
        team.fresh().ask(request(), &["--no-wait", "--dir", "src"]).result()
    };

    dana.say(&file, "Q2", "Not for the agent yet");
    dana.json(0, &["decline", id, "--because", "Ask finance"]);
    assert!(!fs::read_to_string(&dana.receipts()[0]).unwrap().contains("Not for the agent"));
    assert_eq!(outcome()["reason"], "Ask finance");
    dana.json(0, &["undo", &file]);
    dana.json(0, &["archive", &file, "--undo"]);
    assert_eq!(outcome()["status"], "pending");

    dana.choose(&file, "Q1", "B");
    dana.choose(&file, "Q2", "A");
    dana.send(".");
    let answered = outcome();
    assert_eq!(
        (each(&answered["answers"], "by"), &answered["id"]),
        (vec!["Dana", "Dana"], &asked["id"])
    );
    agent.pull();
    assert_eq!(agent.json(0, &["ask", "--resume", id])["sent"], answered["sent"]);
    assert_eq!(
        (agent.verdict(), each(&agent.json(0, &["recall", "refund"])["answers"], "answer")),
        (vec![], vec!["A month"])
    );
    agent.rewrite(&file, "Costs 2%", "Costs 20%");
    assert_eq!(
        agent.json(1, &["ask", "--resume", id, "--no-wait", "--no-window"])["status"],
        "pending"
    );
}

#[test]
fn a_newcomer_joins_by_their_first_send() {
    let (team, dana) = Team::start(&[(FILE, KITES)]);
    let pat = team.clone_as("Pat O'Neil", "");
    pat.git("switch -qc kites");
    pat.choose(FILE, "Q1", "C");
    let told = pat.json(0, &["send", "kites"]);
    let fingerprint = pat.json(0, &["whoami"])["fingerprint"].as_str().unwrap().to_owned();
    assert!(told["still_blocked"][0].as_str().unwrap().contains(&fingerprint), "{told:#}");
    pat.choose(FILE, "Q1", "A");
    pat.send("kites");
    pat.push();

    let agent = team.clone_as("Robo", "-b kites");
    let blocker = &agent.json(1, &["check"])["blockers"][0];
    assert!(
        blocker["code"] == "unknown_signer"
            && blocker["message"].as_str().unwrap().contains(&fingerprint)
    );
    let waiting = agent.wait(&[]);
    dana.git("fetch -q");
    let added = dana.json(0, &["people", "add", "Pat O'Neil", &fingerprint]);
    assert_eq!(
        [each(&added["people"], "name"), each(&added["proposed"], "name")],
        [["Dana"], ["Pat O'Neil"]]
    );
    dana.push();
    agent.git("fetch -q");
    assert_eq!(waiting.result()["ready"], true);

    dana.json(0, &["people", "remove", "Pat O'Neil"]);
    dana.push();
    dana.git("switch -q kites");
    assert_eq!(dana.verdict()[0], "unknown_signer");
    dana.send("kites");
    dana.push();
    assert_eq!(team.clone_as("Robo", "-b kites").verdict(), NONE);
}

#[test]
fn a_folder_with_no_git_is_shared_between_two_data_folders() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.json(0, &["share"]);
    sandbox.choose(FILE, "Q1", "C");
    let elsewhere = || {
        Ran::of(
            sandbox.clarify(&["check", "kites"]).env("CLARIFY_DATA_DIR", sandbox.path("../other")),
        )
        .code
    };
    assert_eq!(elsewhere(), 1);
    sandbox.send("kites");
    assert_eq!(elsewhere(), 0);
}

#[test]
fn a_mission_and_its_plan_travel_and_the_next_mission_starts_unsent() {
    const MISSION: &str = ".mission/mission.md";
    let mission = |intent: &str| {
        format!(
            "---\ntype: CLARIFICATION\nstatus: clarifying\n---\n\n## INTENT\n{intent}\n\n## NEED_CLARIFICATION\n1. [CRITICAL] Which sail?\n"
        )
    };
    let plan = r#"{"intent": "Sew kites", "scope": ["a.rs", "b.rs"], "plan": ["Cut the cloth"], "verification": "true"}"#;
    let (team, dana) = Team::start(&[(MISSION, &mission("Kites")), (".mission/plan.json", plan)]);
    dana.say(MISSION, "Q1", "Silk");
    dana.send(".");
    dana.push();
    let agent = team.fresh();
    agent.json(0, &["plan", "generate"]);
    assert_eq!(agent.verdict(), NONE);
    agent.rewrite(MISSION, "Cut the cloth", "Burn the cloth");
    assert_eq!(agent.verdict(), ["not_sent"]);
    agent.rewrite(MISSION, "Burn the cloth", "Cut the cloth");
    agent.rewrite(MISSION, "status: planned", "status: completed");
    assert_eq!(agent.verdict(), NONE);
    let length = || fs::metadata(&agent.journals()[0]).unwrap().len();
    assert_eq!(length(), (agent.verdict(), length()).1, "each look adds to the journal");

    agent.write_rested(MISSION, mission("Boats"));
    agent.push();
    assert_eq!([agent.verdict(), team.fresh().verdict()], [["must_answer_open", "not_sent"]; 2]);
    dana.pull();
    dana.say(MISSION, "Q1", "Canvas");
    dana.send(".");
    assert_eq!(dana.verdict(), NONE);
}
