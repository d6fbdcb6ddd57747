use serde_json::json;

use crate::mcp::Mcp;
use crate::sandbox::{DEALS, KITES, MISSION, NONE, PLAN, Sandbox, each, list, request, stage};

const FILE: &str = "clarifications.md";

fn with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, text);
    sandbox
}

#[test]
fn only_what_was_sent_passes_and_a_send_can_be_taken_back() {
    let sandbox = with(KITES);
    sandbox.choose(FILE, "Q1", "A");
    assert_eq!(sandbox.blockers(&[]), NONE, "answering on the command line holds nothing");
    let mut waiter = sandbox.wait(&["--sent"]);
    assert!(waiter.is_waiting());
    let sent = sandbox.json(0, &["send"]);
    assert_eq!((each(&sent["open"], "id"), &sent["is_awaited"]), (vec!["Q2"], &true.into()));
    assert!(waiter.result()["warnings"].to_string().contains("sent Q2 without an answer"));

    assert_eq!(sandbox.json(0, &["send", "--undo"])["was_received"], true);
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    sandbox.json(1, &["send", "--undo"]);
}

#[test]
fn a_new_question_or_a_changed_answer_holds_again_and_a_new_number_does_not() {
    let sandbox = with(KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.choose(FILE, "Q2", "A");
    sandbox.json(0, &["send"]);
    sandbox.rewrite(FILE, "Q2:", "Q7:");
    assert_eq!(sandbox.blockers(&["--sent"]), NONE);
    sandbox.choose(FILE, "Q1", "B");
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    sandbox.json(0, &["send"]);
    sandbox.write(FILE, sandbox.read(FILE) + "\n### Q3: String\nHow long?\n\n**Answer:**\n");
    assert_eq!(sandbox.json(1, &["check", "--sent"])["blockers"][0]["ids"][0], "Q3");
}

#[test]
fn a_send_accepts_blanks_and_lifts_no_guard_and_no_must_answer_question() {
    let sandbox = with(DEALS);
    sandbox.json(0, &["send"]);
    assert_eq!(sandbox.blockers(&["--sent"]), ["must_answer_open"]);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.rewrite(FILE, "---\n", "---\nscope_recommendation: true\n");
    sandbox.json(0, &["send"]);
    assert_eq!(sandbox.blockers(&["--sent"]), ["scope_recommendation"]);

    let sandbox = Sandbox::new();
    sandbox
        .write_rested("aidlc-docs/q.md", "## Question 1\nWhich?\n\nA) Red\nB) Blue\n\n[Answer]:\n");
    assert_eq!(sandbox.blockers(&[]), ["questions_open"]);
    sandbox.json(0, &["send"]);
    assert_eq!(sandbox.blockers(&["--sent"]), NONE);
}

#[test]
fn what_is_no_answer_satisfies_no_must_answer_question_and_reaches_the_agent() {
    for (text, kind) in [
        ("What is an outbox?", "not_understood"),
        ("I don’t understand", "not_understood"),
        ("None of these fit.", "none_fit"),
        ("Not applicable.", "not_applicable"),
    ] {
        let sandbox = with(DEALS);
        sandbox.choose(FILE, "Q2", "A");
        sandbox.choose(FILE, "Q3", "A");
        sandbox.say(FILE, "Q1", text);
        assert_eq!(sandbox.question(FILE, "Q1")["non_answer"], kind);
        assert_eq!(sandbox.blockers(&[]), ["must_answer_open"], "{text}");
        let waiter = sandbox.wait(&["--sent"]);
        sandbox.json(0, &["send"]);
        let check = waiter.result();
        assert_eq!(
            (&check["ready"], &check["action"]),
            (&false.into(), &"reword_questions".into())
        );
    }
}

#[test]
fn with_no_flags_an_agents_own_answers_and_approval_release_nobody() {
    const FILE: &str = "aidlc-docs/plan.md";
    let text = stage("Doors", "")
        + "\n## Approve Plan\nShall I go ahead?\n\nA) Approve\nB) No\n\n[Answer]:\n";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, &text);
    sandbox.json(1, &["check"]);
    sandbox.write_rested(FILE, text.replace("[Answer]:", "[Answer]: A"));
    assert_eq!(each(&sandbox.json(1, &["check"])["blockers"], "code"), ["not_sent"]);
    sandbox.json(1, &["wait", "--timeout", "0.1"]);
    assert_eq!(
        Mcp::start(sandbox.clarify(&["mcp"])).call("check_project", json!({}))["ready"],
        false
    );
    let row = &sandbox.json(0, &["list"])["projects"][0];
    assert_eq!([&row["turn"], &row["sentence"]], ["done", "Every question is answered."]);

    let waiter = sandbox.wait(&[]);
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["turn"], "yours");
    assert_eq!(list(&sandbox.json(0, &["send"])["by_others"]).count(), 2);
    assert_eq!(waiter.result()["ready"], true);
}

const DECIDED: &str = "### D1: Sail\n- **Decision:** Paper.\n- **Status:** resolved\n\n\
    ### D2: Tail\n- **Decision:** Short.\n- **Status:** resolved\n";

#[test]
fn a_round_takes_one_send_for_the_answers_and_one_for_the_decisions() {
    let sandbox = with(KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.json(0, &["handoff", FILE, "Q2", "--to", "Sam"]);
    sandbox.json(0, &["receive", FILE, "Q2: A"]);
    sandbox.json(0, &["send"]);
    sandbox.json(0, &["decisions", "draft"]);
    sandbox.json(0, &["check"]);
    assert!(sandbox.read("decisions.md").contains("The answer to Q2 is a colleague's."));
    sandbox.write_rested("decisions.md", DECIDED);
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["turn"], "yours");
    assert_eq!(sandbox.json(1, &["check"])["blockers"][0]["ids"], json!(["D1", "D2"]));
    assert_eq!(each(&sandbox.json(0, &["send"])["changed"], "answer"), ["Paper.", "Short."]);
    assert_eq!(sandbox.json(0, &["check"])["action"], "generate_skill");

    let last = DECIDED.find("### D2").unwrap();
    for text in [&DECIDED.replace("Paper", "Silk"), &DECIDED[..last]] {
        sandbox.write_rested("decisions.md", text);
        assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"], "{text}");
    }
    std::fs::remove_file(sandbox.path("decisions.md")).unwrap();
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    sandbox.write_rested("decisions.md", DECIDED.replace("D2", "D5").replace("Short", "_Short_"));
    sandbox.json(0, &["check"]);

    sandbox.json(0, &["decisions", "settle", "decisions.md", "D1", "--decision", "Nylon."]);
    sandbox.write_rested("decisions.md", DECIDED);
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"], "what was sent is out of date");
    assert!(sandbox.json(0, &["send"])["warnings"].to_string().contains("settled as: Nylon."));
    sandbox.json(0, &["check"]);
}

#[test]
fn a_plan_is_sent_once_and_the_work_on_it_needs_no_more() {
    let sandbox = Sandbox::with_samples();
    let blockers = || sandbox.blockers(&["audit-export", "--sent"]);
    sandbox.say(MISSION, "Q1", "Owners only");
    sandbox.say(MISSION, "Q2", "One year");
    sandbox.json(0, &["send", "audit-export"]);
    let plan = sandbox.read(PLAN);
    std::fs::remove_file(sandbox.path(PLAN)).unwrap();
    sandbox.json(0, &["send", "audit-export"]);
    sandbox.write_rested(PLAN, plan);
    assert_eq!(blockers(), ["not_sent"]);
    sandbox.json(0, &["send", "audit-export"]);
    sandbox.rewrite(PLAN, "create", "delete");
    assert_eq!(blockers(), ["not_sent"]);
    assert_eq!(each(&sandbox.json(0, &["send", "audit-export"])["changed"], "title"), ["The plan"]);
    sandbox.json(0, &["plan", "generate", "audit-export"]);
    assert_eq!(blockers(), NONE);
    sandbox.rewrite(MISSION, "status: planned", "status: active");
    sandbox.rewrite(MISSION, "- [ ] Stream", "- [x] Stream");
    assert_eq!(blockers(), NONE);
    sandbox.rewrite(MISSION, "only owners may call", "anyone may call");
    assert_eq!(blockers(), ["not_sent"]);
}

#[test]
fn an_answer_under_new_words_is_open_until_it_is_confirmed() {
    for (old, new) in [("A. Paper", "A. Lead"), ("Which sail?", "Which sail do we stop selling?")] {
        for is_typed in [true, false] {
            let sandbox = with(&KITES.replacen(":**", if is_typed { ":** A" } else { ":**" }, 1));
            if !is_typed {
                sandbox.choose(FILE, "Q1", "A");
            }
            sandbox.json(0, &["send"]);
            sandbox.rewrite(FILE, old, new);
            sandbox.json(0, &["restore", FILE, "--dismiss"]);
            sandbox.json(0, &["send"]);
            assert_eq!(sandbox.question(FILE, "Q1")["open"], true);
            assert_eq!(sandbox.blockers(&[])[0], "answers_unconfirmed");
            assert_eq!(sandbox.json(0, &["recall", "sail"])["answers"], json!([]));
            sandbox.json(0, &["answer", FILE, "Q1", "--confirm"]);
            sandbox.json(0, &["send"]);
            sandbox.json(0, &["check"]);
        }
    }
}

#[test]
fn a_file_that_is_put_away_beside_others_is_settled_by_the_next_send() {
    let sandbox = Sandbox::new();
    sandbox.write_rested("aidlc-docs/done.md", stage("Doors", " A"));
    sandbox.json(0, &["send"]);
    sandbox.write_rested("aidlc-docs/new.md", stage("Walls", ""));
    sandbox.json(0, &["archive", "aidlc-docs/new.md"]);
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    sandbox.json(0, &["send"]);
    sandbox.json(0, &["check"]);
    assert_eq!(sandbox.blockers(&["aidlc-docs/new.md", "--sent"]), ["put_away"]);
}

#[test]
fn a_folder_is_ready_only_with_every_project_and_request_in_it() {
    let sandbox = with(&KITES.replace(":**", ":** A"));
    sandbox.json(0, &["send"]);
    sandbox.write_rested("inner/clarifications.md", KITES);
    let asked = sandbox.ask(request(), &["--no-wait", "--dir", "inner"]).result();
    let file = asked["file"].as_str().unwrap();
    let mut waiter = sandbox.wait(&[]);
    assert!(sandbox.run(&["check"]).out.contains("inner: Fewer than half"));
    sandbox.json(0, &["send", "inner/clarifications.md"]);
    assert!(each(&sandbox.check(".")["blockers"], "file").iter().all(|blocked| *blocked == file));
    sandbox.choose(file, "Q1", "A");
    assert!(waiter.is_waiting());
    sandbox.json(0, &["send", file]);
    assert_eq!(waiter.result()["ready"], true);
    let again = sandbox.ask(request(), &["--no-wait", "--dir", "inner"]).result();
    assert_eq!(again["status"], "answered", "checking collects no outcome");
}

#[test]
fn completing_a_mission_hides_neither_a_changed_answer_nor_an_unsent_one() {
    let sandbox = Sandbox::with_samples();
    let blockers = || sandbox.blockers(&["audit-export", "--sent"]);
    sandbox.say(MISSION, "Q1", "Owners only");
    sandbox.say(MISSION, "Q2", "One year");
    sandbox.json(0, &["send", "audit-export"]);
    sandbox.json(0, &["plan", "generate", "audit-export"]);
    let completed = sandbox.read(MISSION).replace("status: planned", "status: completed");
    sandbox.write_rested(MISSION, completed.replace("Owners only", "Everyone"));
    assert_eq!(blockers(), ["answers_lost", "not_sent"]);
    sandbox.write_rested(MISSION, completed);
    assert_eq!([blockers(), blockers()], [NONE; 2]);
    sandbox.rewrite(MISSION, "Owners only", "Everyone");
    assert_eq!(blockers(), ["not_sent"]);

    sandbox.json(0, &["send", "audit-export"]);
    std::fs::remove_file(sandbox.path(PLAN)).unwrap();
    sandbox.rewrite(MISSION, "status: completed", "status: clarifying");
    assert_eq!(blockers(), ["not_sent"], "the next mission has none of this one's sends");
}

#[test]
fn an_approval_holds_for_the_text_above_it_and_cannot_be_deleted() {
    const FILE: &str = "aidlc-docs/plan.md";
    let sandbox = Sandbox::new();
    sandbox.write_rested("aidlc-docs/done.md", stage("Doors", " A"));
    sandbox.json(0, &["send"]);
    let plan = "# Plan\n\n## Steps\n- [ ] Add a column\n\n## Question 1\nDo you approve?\n\n\
        A) Approve Plan\nB) Request Changes\n\n[Answer]:\n";
    sandbox.write_rested(FILE, plan);
    sandbox.check(".");
    std::fs::remove_file(sandbox.path(FILE)).unwrap();
    assert_eq!(sandbox.blockers(&[]), ["guard_lowered"]);

    sandbox.write_rested(FILE, plan);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.json(0, &["send"]);
    sandbox.write_rested(FILE, sandbox.read(FILE).replace("[ ]", "[x]") + "\n## Log\nStarted.\n");
    assert_eq!(sandbox.blockers(&["--sent"]), NONE);
    let approved = sandbox.read(FILE);
    sandbox.write_rested(FILE, format!("{approved}- [ ] Drop the table\n"));
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    sandbox.write_rested(FILE, approved.replace("Add a column", "Drop the table"));
    assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["turn"], "yours");
}

#[test]
fn what_a_picked_choice_means_is_sent_with_it() {
    const FILE: &str = "clarifications.json";
    let question = |id, meaning| json!({ "id": id, "text": format!("What about {id}?"), "choices": [{ "id": "A", "text": "Go", "description": meaning }, { "id": "B", "text": "Stop", "description": "Do nothing" }] });
    let file = json!({ "sections": [{ "questions": [question("Q1", "Delete all"), question("Q2", "Add one")] }] });
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, file.to_string());
    ["Q1", "Q2"].iter().for_each(|id| sandbox.choose(FILE, id, "A"));
    sandbox.json(0, &["send"]);
    let sent = sandbox.read(FILE);
    for (old, new, blockers) in
        [("Add one", "Delete all", 1), ("Add one", "", 1), ("Do nothing", "Wait", 0)]
    {
        sandbox.write_rested(FILE, sent.replace(old, new));
        assert_eq!(sandbox.blockers(&["--sent"]).len(), blockers, "{new}");
    }
}

#[test]
fn putting_away_a_question_that_may_stay_blank_is_no_send() {
    let sandbox = Sandbox::with_samples();
    sandbox.write_rested(MISSION, sandbox.read(MISSION).replace("CRITICAL", "HELPFUL"));
    std::fs::remove_file(sandbox.path(PLAN)).unwrap();
    sandbox.json(0, &["archive", "audit-export"]);
    assert_eq!(sandbox.blockers(&["audit-export", "--sent"]), ["put_away"]);
    sandbox.rewrite(MISSION, "clarifying", "planned");
    assert_eq!(sandbox.blockers(&["audit-export"]), ["put_away"]);
}

#[test]
fn wait_hears_of_a_request_that_is_made_meanwhile_and_a_folders_send_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("src/notes.txt", "");
    let waiter = sandbox.wait(&[]);
    let asked = sandbox.ask(request(), &["--no-wait", "--dir", "src"]).result();
    sandbox.choose(asked["file"].as_str().unwrap(), "Q1", "A");
    sandbox.json(0, &["send"]);
    assert_eq!(waiter.result()["ready"], true);
}
