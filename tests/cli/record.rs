//! Who decided what and why, six weeks on.

use serde_json::Value;

use crate::sandbox::{Sandbox, each, request};

const QUESTIONS: &str = "### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Nylon\nC. Silk\n\n**Recommendation:** B — It dries fast.\n\n**Answer:**\n\n\
    ### Q2: Tail\nWhich tail?\n\nA. Short\nB. Long\n\n**Answer:**\n";

fn decide(sandbox: &Sandbox, sail: &str) {
    let decision = |id, title, question, words| {
        format!(
            "### {id}: {title}\n- **Original question:** {question}\n- **Decision:** {words}\n- **Implication:** Stock it.\n- **Status:** resolved\n\n"
        )
    };
    let both = decision("D1", "Sail", "Which sail?", sail)
        + &decision("D2", "Tail", "Which tail?", "=1+1");
    sandbox.write_rested("decisions.md", both);
}

fn decided() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested("clarifications.md", QUESTIONS);
    sandbox.json(0, &["answer", "clarifications.md", "Q1", "--accept"]);
    sandbox.json(
        0,
        &["answer", "clarifications.md", "Q2", "--choice", "B", "--text", "Children ask for it"],
    );
    decide(&sandbox, "Sails are nylon.");
    sandbox
}

fn export(sandbox: &Sandbox, arguments: &[&str]) -> String {
    sandbox.json(0, &[&["decisions", "export"], arguments].concat())["content"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn each_reason_is_credited_to_whoever_wrote_it() {
    let sandbox = decided();
    assert!(export(&sandbox, &[]).contains("Written by the agent, not sent yet"));
    sandbox.json(0, &["send"]);
    let [sail, tail] = ["D1", "d2"].map(|id| export(&sandbox, &["--id", id]));
    for words in [
        "sent by Dana, 20",
        "accepted by Dana",
        "words of the agent:** It dries fast.",
        "**Turned down:** Paper; Silk",
    ] {
        assert!(sail.contains(words), "{sail}");
    }
    assert!(
        !sail.contains("words of Dana") && !sail.contains("Tail") && !sail.contains("Overview")
    );
    assert!(
        tail.contains("words of Dana:** Children ask for it")
            && !tail.contains("words of the agent")
    );
    assert_eq!(
        sandbox.json(2, &["decisions", "export", "--id", "D9"])["error"]["code"],
        "not_found"
    );
    // An agent can write the status that a person's edit gets.
    sandbox
        .write_rested("decisions.md", sandbox.read("decisions.md").replace("resolved", "revised"));
    assert!(!export(&sandbox, &[]).contains("Edited"));
    sandbox
        .json(0, &["decisions", "settle", "decisions.md", "D1", "--decision", "Silk, after all."]);
    assert!(export(&sandbox, &["--id", "D1"]).contains("Edited by Dana"));
    sandbox.json(0, &["decisions", "settle", "decisions.md", "D2"]);
    assert!(export(&sandbox, &["--id", "D2"]).contains("Written by the agent, accepted by Dana"));
}

#[test]
fn a_revised_decision_is_marked_until_it_is_sent_and_then_supersedes_the_old_one() {
    let sandbox = decided();
    let shown = || sandbox.json(0, &["show", "decisions.md"])["decisions"].clone();
    assert_eq!([&shown()[0]["to_read"], &shown()[0]["was"]], [&true.into(), &Value::Null]);
    sandbox.json(0, &["send"]);
    decide(&sandbox, "Sails are ripstop nylon.");
    sandbox.rewrite("decisions.md", "D1: Sail", "D1: Cloth");
    assert_eq!(shown()[0]["was"]["decision"], "Sails are nylon.");
    assert_eq!([&shown()[0]["to_read"], &shown()[1]["to_read"]], [true, false]);
    assert!(each(&sandbox.json(0, &["send"])["changed"], "title").contains(&"Cloth"));
    assert_eq!(shown()[0]["was"], Value::Null);

    sandbox.json(0, &["decisions", "export", "--format", "adr"]);
    let [old, new] =
        ["0001-cloth", "0003-cloth"].map(|name| sandbox.read(&format!("adr/{name}.md")));
    assert!(
        old.starts_with("---\nstatus: \"superseded by ADR-0003\"\ndate: 20")
            && old.contains("Sails are nylon."),
        "{old}"
    );
    for words in [
        "\"accepted\"",
        "decision-makers: \"Dana\"",
        "## Considered Options\n\n* Nylon\n* Paper",
        "Supersedes ADR-0001",
    ] {
        assert!(new.contains(words), "{new}");
    }
    sandbox.write("adr/0003-cloth.md", "Mine");
    std::fs::remove_file(sandbox.path("adr/0001-cloth.md")).unwrap();
    sandbox.json(2, &["decisions", "export", "--format", "adr"]);
    assert!(!sandbox.path("adr/0001-cloth.md").exists());
}

#[test]
fn in_a_table_text_stays_text() {
    let sandbox = decided();
    sandbox.json(0, &["decisions", "export", "-o", "all.csv"]);
    let table = sandbox.read("all.csv");
    assert!(
        table.starts_with("\u{feff}id,title,") && table.contains(r#""D2","Tail","'=1+1","#),
        "{table}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_requests_sent_answers_are_its_record_with_the_dates_that_they_were_given() {
    let sandbox = Sandbox::new();
    let id = sandbox.ask(request(), &["--no-wait"]).result()["id"].as_str().unwrap().to_owned();
    for (day, choice) in [("2020-03-04", "A"), ("2020-05-06", "B")] {
        for words in [&["answer", &id, "Q1", "--choice", choice][..], &["send", &id]] {
            let mut command = sandbox.command("faketime");
            command
                .arg(format!("{day} 12:00:00"))
                .arg(crate::sandbox::program("clarify"))
                .args(words);
            assert_eq!(crate::sandbox::Ran::of(&mut command).code, 0);
        }
    }
    let record = export(&sandbox, &[&id]);
    for words in [
        "Last decided on 2020-05-06",
        "Chosen by Dana, 2020-05-06",
        "**Replaces:** A week (Dana, 2020-03-04)",
    ] {
        assert!(record.contains(words), "{record}");
    }
}

#[test]
fn a_sent_answer_stays_on_record_as_typed_and_as_whoever_gave_it() {
    const FILE: &str = "clarifications.md";
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, QUESTIONS);
    sandbox.json(0, &["autofill", FILE]);
    sandbox.write_rested(
        FILE,
        sandbox.read(FILE).replace("Long\n\n**Answer:**", "Long\n\n**Answer:** A - It is cheap."),
    );
    sandbox.json(0, &["answer", FILE, "Q2", "--confirm"]);
    sandbox.json(0, &["send"]);
    assert!(export(&sandbox, &[]).contains("words of whoever wrote the answer:** It is cheap."));
    assert!(!export(&sandbox, &["--format", "adr", "--id", "Q1"]).contains("Dana"));

    sandbox.say(FILE, "Q1", r"2*3*4 and __init__ in C:\_tmp");
    assert!(export(&sandbox, &[]).contains("Q1, Sail: changed since, and not sent yet."));
    sandbox.json(0, &["answer", FILE, "Q2", "--clear"]);
    sandbox.json(0, &["send"]);
    assert!(
        export(&sandbox, &["--format", "html"])
            .contains(r"</strong> 2*3*4 and __init__ in C:\_tmp")
    );
    assert!(export(&sandbox, &["--format", "adr", "--id", "Q2"]).contains("\"deprecated\""));
    assert!(sandbox.path("adr/0002-tail.md").exists());
}
