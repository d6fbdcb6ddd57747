use crate::sandbox::{DEALS, KITES, NONE, Sandbox, each};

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
