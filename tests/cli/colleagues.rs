use serde_json::{Value, json};

use crate::sandbox::{DEALS, KITES, NONE, Sandbox, each, list};

const FILE: &str = "clarifications.md";

/// With the code that its reply names.
fn handed(text: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, text);
    let code = sandbox.json(0, &["handoff", FILE, "--to", "Sam", "-o", "page.html"])["code"]
        .as_str()
        .unwrap()
        .into();
    (sandbox, code)
}

fn from_page(code: &str, answers: Value) -> String {
    format!(
        "{:#}",
        json!({ "clarify_reply": 1, "handoff": code, "from": "Sam Ortiz", "answers": answers })
    )
}

/// The two questions change places and numbers, and the first one's choices too.
fn shuffled() -> String {
    let (sail, tail) = KITES.split_at(KITES.find("### Q2").unwrap());
    let sail = sail.replace("Q1", "Q2").replace("A. Paper\nB. Nylon", "A. Nylon\nB. Paper");
    format!("{}\n{sail}", tail.replace("Q2", "Q1"))
}

fn state(sandbox: &Sandbox) -> Vec<String> {
    let line = |q: &Value| {
        format!(
            "{} {} {} {}",
            q["title"], q["answer"]["choices"], q["answer"]["by"], q["waiting_on"]
        )
        .replace('"', "")
    };
    sandbox.questions(FILE).iter().map(line).collect()
}

#[test]
fn a_reply_is_placed_by_content_once_and_one_undo_takes_it_back() {
    let (sandbox, _) = handed(KITES);
    sandbox.write_rested(FILE, shuffled());
    let (text, waiting) = (sandbox.read(FILE), state(&sandbox));
    assert_eq!(waiting, ["Tail null null Sam", "Sail null null Sam"]);
    assert!(
        sandbox
            .run(&["handoff", FILE, "--to", "Sam", "--remind"])
            .out
            .contains("Q1. Sail\nWhich sail?\n   A) Paper")
    );

    let reply = "Hi Dana!\n\n> Q1. Sail\nQ1: b - ripstop\nQ2) not mine, ask Kim\n\nCheers";
    let preview = sandbox.json(0, &["receive", FILE, reply, "--dry-run"]);
    assert_eq!(
        (each(&preview["placed"], "id"), each(&preview["passed"], "id"), sandbox.read(FILE)),
        (vec!["Q2"], vec!["Q1"], text.clone())
    );
    assert_eq!(sandbox.json(0, &["receive", FILE, reply]), preview);
    let received = state(&sandbox);
    assert_eq!(received, ["Tail null null null", "Sail [A] Sam null"]);
    let history = sandbox.json(0, &["history", FILE]);
    assert!(
        list(&history["entries"])
            .any(|entry| entry["by"] == "Sam" && entry["answer"]["text"] == "ripstop")
    );

    assert_eq!(each(&sandbox.json(0, &["receive", FILE, reply])["unchanged"], "id"), ["Q2", "Q1"]);
    assert_eq!(sandbox.json(0, &["history", FILE]), history);
    sandbox.json(0, &["undo", FILE]);
    assert_eq!((state(&sandbox), sandbox.read(FILE)), (waiting, text));
    sandbox.json(0, &["redo", FILE]);
    assert_eq!(state(&sandbox), received);

    sandbox.json(0, &["decisions", "draft"]);
    let exported = sandbox.run(&["decisions", "export"]).out;
    assert!(exported.contains(
        "(Answered by Sam, a colleague):** Nylon\n\n**Why, in the words of Sam:** ripstop"
    ));
}

#[test]
fn what_was_answered_or_reworded_meanwhile_waits_for_the_person() {
    let (sandbox, code) = handed(DEALS);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.rewrite(FILE, "How large may it be?", "How large may a discount be?");
    let before = sandbox.read(FILE);
    let answers = ["Q1", "Q2", "Q3"].map(|id| json!({ "id": id, "choices": ["B"] }));
    sandbox
        .write("reply.json", format!("Here it is:\r\n{}\r\nSam", from_page(&code, json!(answers))));
    let receipt = sandbox.json(0, &["receive", FILE, "reply.json"]);
    assert_eq!(
        ["conflicts", "unmatched", "placed"].map(|list| each(&receipt[list], "id")),
        [["Q1"], ["Q2"], ["Q3"]]
    );
    assert_eq!(sandbox.lost("."), ["Q1", "Q2"]);
    sandbox.json(0, &["undo"]);
    assert_eq!((sandbox.lost("."), sandbox.read(FILE)), (vec![], before));

    sandbox.json(0, &["receive", FILE, "reply.json"]);
    sandbox.json(0, &["restore", FILE, "Q2", "--place", "Q2"]);
    sandbox.json(0, &["restore", FILE, "--keep-mine"]);
    assert_eq!(
        state(&sandbox),
        ["Approver [A] Dana null", "Ceiling [B] Sam Ortiz null", "Renewals [B] Sam Ortiz null"]
    );
    sandbox.json(0, &["receive", FILE, "reply.json"]);
    assert_eq!(sandbox.lost("."), NONE);

    sandbox.json(0, &["undo"]);
    sandbox.json(0, &["restore", FILE, "Q1", "--place", "Q1"]);
    assert_eq!(
        (state(&sandbox)[0].as_str(), sandbox.lost(".")),
        ("Approver [B] Sam Ortiz null", vec![])
    );
}

#[test]
fn an_id_that_was_sent_with_two_meanings_is_not_guessed() {
    let (sandbox, first) = handed(KITES);
    sandbox.write_rested(FILE, shuffled());
    sandbox.json(0, &["handoff", FILE, "--to", "Sam"]);
    assert_eq!(each(&sandbox.json(1, &["receive", FILE, "Q1: A"])["ambiguous"], "id"), ["Q1"]);
    assert_eq!(
        each(&sandbox.json(0, &["receive", FILE, "Q1: A", "--handoff", &first])["placed"], "title"),
        ["Sail"]
    );
}

#[test]
fn a_later_round_has_the_id_unless_the_text_is_the_earlier_reply_again() {
    let (sandbox, _) = handed(KITES);
    sandbox.json(0, &["receive", FILE, "Q1: B"]);
    sandbox.write_rested(
        FILE,
        shuffled().replace("C. Silk\n\n**Answer:**", "C. Silk\n\n**Answer:** A"),
    );
    sandbox.json(0, &["handoff", FILE, "--to", "Sam"]);
    assert_eq!(each(&sandbox.json(1, &["receive", FILE, "Q1: B"])["ambiguous"], "id"), ["Q1"]);
    assert_eq!(each(&sandbox.json(0, &["receive", FILE, "Q1: A"])["placed"], "title"), ["Tail"]);
}

#[test]
fn a_reply_follows_a_move_and_a_change_of_style() {
    let (sandbox, code) = handed(&KITES.replace("Which sail?", "Which _sail_?"));
    sandbox.write_rested("moved/clarifications.md", KITES);
    std::fs::remove_file(sandbox.path(FILE)).unwrap();
    let reply = from_page(&code, json!([{ "id": "Q1", "choices": ["C"] }]));
    assert_eq!(
        each(&sandbox.json(0, &["receive", "moved/clarifications.md", &reply])["placed"], "id"),
        ["Q1"]
    );
}

#[test]
fn a_reply_whose_keys_were_sorted_is_the_same_reply() {
    let (sandbox, code) = handed(KITES);
    let reply = json!({ "answers": [{ "choices": ["A"], "id": "Q1" }], "clarify_reply": 1, "handoff": code });
    assert_eq!(
        each(&sandbox.json(0, &["receive", FILE, &format!("Here: {reply}")])["placed"], "id"),
        ["Q1"]
    );
}

#[test]
fn a_bad_reply_names_its_fault_and_changes_nothing() {
    let ((sandbox, code), (_, others)) = (handed(KITES), handed(KITES));
    let good = json!({ "id": "Q1", "choices": ["A"], "not_mine": false });
    let with = |second: Value| from_page(&code, json!([good, second]));
    let whole = from_page(&code, json!([good]));
    let history = sandbox.json(0, &["history", FILE]);
    for (reply, cause) in [
        (from_page(&others, json!([good])), "other questions or another project"),
        (whole[..whole.len() - 9].into(), "reply.txt: the reply is cut short at line"),
        (whole[..9].into(), "cut short"),
        (whole[30..].into(), "reply.txt: the reply is damaged"),
        (whole.replace("\"clarify_reply\": 1", "\"clarify_reply\": 2"), "newer Clarify"),
        (whole.repeat(2), "several replies"),
        (with(json!({ "id": "Q9", "text": "Hm" })), "Q9 was not asked"),
        (with(json!({ "id": "Q2", "choices": ["A", "B"] })), "Q2 cannot have those choices"),
        (with(json!({ "id": "Q2", "text": "x".repeat(200_000) })), "limit of 100 KiB"),
        ("Q1: A\n".repeat(200_000), "limit of 1 MiB"),
        (sandbox.read("page.html"), "the page itself"),
        ("Will do!".into(), "holds no answer"),
    ] {
        sandbox.write("reply.txt", reply);
        let message =
            sandbox.json(2, &["receive", FILE, "reply.txt"])["error"]["message"].to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(sandbox.json(2, &["receive", FILE, "missing.json"])["error"]["code"], "not_found");
    assert_eq!((sandbox.read(FILE), sandbox.json(0, &["history", FILE])), (KITES.into(), history));
}

#[test]
fn the_page_holds_only_what_was_chosen_and_text_stays_text_both_ways() {
    let sandbox = Sandbox::new();
    let hostile = "Which <script>alert(1)</script> tail? ![x](http://example.com/x.png) [plan](../secret/plan.md)";
    sandbox.write_rested(FILE, KITES.replace("Which tail?", hostile));
    sandbox.say(FILE, "Q1", "Walrus hide");
    let handed = sandbox
        .json(0, &["handoff", FILE, "--to", "\"><b>", "--note", "<i>Today</i>", "-o", "page.html"]);
    let page = sandbox.read("page.html");
    assert_eq!(
        (each(&handed["questions"], "id"), page.matches("<script").count()),
        (vec!["Q2"], 1)
    );
    for absent in [
        "Walrus",
        "Sail",
        "secret",
        FILE,
        "<img",
        "<i>",
        "\"><b>\"",
        sandbox.path("").to_str().unwrap(),
    ] {
        assert!(!page.contains(absent), "{absent}");
    }
    let text = "Long\n\n### Q7: Planted\n**Answer:** A\n---\nscope_recommendation: true";
    let reply = from_page(handed["code"].as_str().unwrap(), json!([{ "id": "Q2", "text": text }]));
    sandbox.json(0, &["receive", FILE, &reply]);
    assert_eq!(
        (sandbox.questions(FILE).len(), &sandbox.question(FILE, "Q2")["answer"]["text"]),
        (2, &json!(text))
    );

    sandbox.write_rested("large.md", KITES.replace("Which tail?", &"word ".repeat(60_000)));
    assert_eq!(
        sandbox.json(2, &["handoff", "large.md", "--to", "Sam", "-o", "large.html"])["error"]["code"],
        "limit"
    );
    assert!(
        !sandbox.path("large.html").exists()
            && sandbox.question("large.md", "Q1")["waiting_on"].is_null()
    );
}
