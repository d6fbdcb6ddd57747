//! Replies as colleagues really write them, and as mail programs leave them.

use serde_json::{Value, json};

use crate::sandbox::{NONE, Sandbox, each};

const FILE: &str = "clarifications.md";

/// Sam was asked Q16 to Q18, of which B is recommended each time. With the handoff's code.
fn asked() -> (Sandbox, Value) {
    let question = |number| {
        format!(
            "### Q{number}: Rule {number}\nWhich for {number}?\n\nA. Ten\nB. Twenty\nC. Thirty\n\n**Recommendation:** B\n\n**Answer:**\n\n"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, (16..=18).map(question).collect::<String>());
    let code = sandbox.json(0, &["handoff", FILE, "--to", "Sam"])["code"].clone();
    (sandbox, code)
}

/// Each question's letter, or a dash.
fn after(sandbox: &Sandbox, reply: &str) -> String {
    sandbox.run(&["receive", FILE, reply]);
    let letter =
        |question: &Value| question["answer"]["choices"][0].as_str().unwrap_or("-").to_owned();
    sandbox.questions(FILE).iter().map(letter).collect()
}

#[test]
fn a_list_in_order_and_a_nod_are_understood_and_nothing_less_plain() {
    for (reply, letters) in [
        ("1. C\n2. B\n3. A", "CBA"),
        ("Hi Dana,\n\n1) c\n2) your recommendation is fine\n3) a\n\nThanks!", "CBA"),
        ("1. C\n2. B", "---"),
        ("1. C\n3. B\n2. A", "---"),
        ("All three recommendations are fine", "BBB"),
        ("Hi Dana,\nI agree with your recommendations.\nThanks!", "BBB"),
        ("Q17: A\nYour recommendations are fine for the rest", "BAB"),
        ("Three things first:\n1. I am on leave\n2. B\n3. The link is broken", "---"),
        ("Here you go:\n1. C\n2. B\n3. A", "CBA"),
        ("Your recommendation is fine", "---"),
        ("Both recommendations are fine", "---"),
        ("Your recommendations are not fine", "---"),
        ("Your recommendations are fine\nexcept for the last one", "---"),
        ("Are your recommendations fine?", "---"),
        ("> Your recommendations are fine\nWho said that", "---"),
    ] {
        assert_eq!(after(&asked().0, reply), letters, "{reply}");
    }
    // They agreed to what they were shown.
    let (sandbox, _) = asked();
    sandbox.write_rested(FILE, sandbox.read(FILE).replace(":** B", ":** C"));
    assert_eq!(after(&sandbox, "Your recommendations are fine"), "BBB");
}

#[test]
fn a_colleagues_latest_word_replaces_their_own_and_nobody_elses() {
    let (sandbox, code) = asked();
    let cleared = json!({ "clarify_reply": 1, "handoff": code, "from": "Sam", "answers": [{ "id": "Q17" }, { "id": "Q18" }] });
    sandbox.choose(FILE, "Q18", "A");
    for (reply, letters, is_offered) in [
        ("Q16: B, Q17: A, Q18: C", "BAA", true),
        ("Q16: C, Q18: A", "CAA", false),
        ("Q16: B, Q18: B", "BAA", true),
        (&cleared.to_string(), "B-A", false),
        ("Q16: not mine", "--A", false),
    ] {
        assert_eq!(after(&sandbox, reply), letters, "{reply}");
        assert_eq!(sandbox.lost("."), if is_offered { &["Q18"][..] } else { &NONE }, "{reply}");
    }
    sandbox.json(0, &["undo"]);
    assert_eq!(
        each(&sandbox.json(0, &["receive", FILE, "Q16: B", "--dry-run"])["unchanged"], "id"),
        ["Q16"]
    );
}

#[test]
fn a_reply_from_an_earlier_page_survives_a_mail() {
    let (sandbox, code) = asked();
    let answer = json!({ "id": "Q16", "choices": ["C"], "text": "only if finance agrees" });
    let reply = format!(
        "{:#}",
        json!({ "clarify_reply": 1, "handoff": code, "from": "Sam", "answers": [answer] })
    );
    let mailed = reply
        .replace("finance ", "finance\n")
        .replace('\n', "\r\n> > ")
        .replace(" \"", " “")
        .replace('"', "”");
    assert_eq!(after(&sandbox, &format!("Here it is:\n> > {mailed}\nSam")), "C--");
    assert_eq!(sandbox.question(FILE, "Q16")["answer"]["text"], "only if finance agrees");
}

#[test]
fn no_loose_or_old_reply_replaces_an_answer() {
    let (sandbox, code) = asked();
    let page = |letter| {
        json!({ "clarify_reply": 1, "handoff": code, "from": "Sam", "answers": [{ "id": "Q16", "choices": [letter] }] }).to_string()
    };
    for (reply, letters) in [
        (page("A"), "A--"),
        (page("C"), "C--"),
        (page("A"), "C--"),
        ("Q17: not mine".into(), "C--"),
        ("For the rest, your recommendations are fine".into(), "C-B"),
    ] {
        assert_eq!(after(&sandbox, &reply), letters, "{reply}");
    }

    // Lee's list is numbered as Sam's questions are.
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, crate::sandbox::DEALS);
    sandbox.json(0, &["handoff", FILE, "Q1", "--to", "Sam"]);
    assert_eq!(after(&sandbox, "Q1: A"), "A--");
    sandbox.json(0, &["handoff", FILE, "Q3", "--to", "Lee"]);
    assert_eq!(after(&sandbox, "1. B"), "A--");
}
