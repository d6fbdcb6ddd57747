//! The steps that the assistant takes, and the decisions that come of them.

use serde_json::{Value, json};

use crate::sandbox::{DEALS, NONE, Sandbox, agent, each, program, quoted};

const FILE: &str = "deals/clarifications.md";
const DECIDED: &str = "deals/decisions.md";

fn answered(answers: [&str; 3]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.set_agent(&agent());
    for (id, text) in ["Q1", "Q2", "Q3"].into_iter().zip(answers) {
        sandbox.say(FILE, id, text);
    }
    sandbox
}

/// An agent that takes these steps first.
fn after(steps: &str) -> String {
    format!("{} {steps}", agent())
}

fn decisions(sandbox: &Sandbox) -> Value {
    sandbox.json(0, &["show", DECIDED])["decisions"].take()
}

#[test]
fn an_evaluation_writes_verdicts_and_a_contradiction_is_upheld_and_undone() {
    let sandbox = answered(["It depends", "Any size", "Small, unlike Q2"]);
    let verdicts = sandbox.json(0, &["evaluate"])["verdicts"].take();
    assert_eq!(each(&verdicts, "verdict"), ["vague", "clear", "contradictory"]);
    sandbox.json(0, &["lint", "deals/answer-evaluation.json"]);
    assert!(sandbox.blockers(&[]).contains(&"contradiction".into()));

    let before = sandbox.read(FILE);
    assert_eq!(each(&sandbox.json(0, &["uphold", "Q3", "--over", "Q2"])["reopened"], "id"), ["Q2"]);
    assert_eq!(sandbox.question(FILE, "Q2")["open"], true);
    sandbox.json(0, &["undo", "deals"]);
    assert_eq!(sandbox.read(FILE), before);
}

#[test]
fn a_round_evaluates_first() {
    let sandbox = answered(["It depends", "Any size", "Yes, always"]);
    assert_eq!(sandbox.json(0, &["refine", "run"])["added_ids"], json!(["R1.1"]));
}

#[test]
fn a_bad_reply_is_tried_once_more_and_then_changes_nothing() {
    let unknown =
        r#"{"per_question": [{"question_id": "Q9", "verdict": "clear"}], "decisions": []}"#;
    for (step, reply, cause) in [
        ("say ../reply", "Sorry", "begins “Sorry”"),
        ("say ../reply", unknown, "cannot be used"),
        ("say ../reply", r#"{"per_question": [], "decisions": [{"id""#, "JSON is invalid"),
        ("fail \"Invalid API key\"", "", "Invalid API key"),
    ] {
        for command in [&["evaluate"][..], &["decisions", "write"]] {
            let sandbox = answered(["Sales", "Any size", "Yes, always"]);
            sandbox.write("reply", reply);
            let bad = after(&format!("count ../tries {step}"));
            let refused = sandbox.json(1, &[command, &["--agent", &bad]].concat());
            assert!(refused["error"]["message"].as_str().unwrap().contains(cause), "{refused}");
            assert_eq!(sandbox.read("tries"), "\n\n", "it runs in the project's folder, twice");
            assert_eq!(std::fs::read_dir(sandbox.path("deals")).unwrap().count(), 1);
        }
    }
}

#[test]
fn decisions_name_what_they_leave_out_and_keep_what_was_settled_meanwhile() {
    let sandbox = answered(["Sales", "Any size", "Yes, but skip this"]);
    let written = sandbox.json(0, &["decisions", "write"]);
    assert_eq!((&written["decision_count"], &written["uncovered"]), (&json!(2), &json!(["Q3"])));

    let meanwhile = format!(
        "run {0} decisions settle decisions.md D1 --decision \"The head of sales\" ; \
         run {0} answer clarifications.md Q2 --choice A",
        quoted(&program("clarify"))
    );
    sandbox.json(0, &["decisions", "write", "--agent", &after(&meanwhile)]);
    let now = decisions(&sandbox);
    assert_eq!(each(&now, "decision"), ["The head of sales", "Any size"]);
    assert_eq!(now[1]["answer_changed"], true);
    assert_eq!(sandbox.question(FILE, "Q2")["answer"]["choices"][0], "A");
}

#[test]
fn a_changed_answer_or_an_objection_has_its_decision_revised() {
    let sandbox = answered(["Sales", "Any size", "Yes, always"]);
    sandbox.json(0, &["decisions", "write"]);
    assert_eq!(sandbox.check("deals")["action"], "generate_skill");
    sandbox.say(FILE, "Q2", "Five percent");
    let check = sandbox.check("deals");
    assert_eq!(check["action"], "revise_decisions");
    assert_eq!(
        check["warnings"],
        json!(["D2, Ceiling, was written before the answer to Q2 changed."])
    );
    sandbox.json(0, &["decisions", "write"]);
    assert_eq!(sandbox.check("deals")["action"], "generate_skill");

    sandbox.json(0, &["decisions", "reopen", DECIDED, "D3", "--because", "Not for trials"]);
    assert_eq!(sandbox.blockers(&[]), ["decisions_reopened"]);
    let listening = after("keep-prompt ../brief");
    sandbox.json(0, &["decisions", "write", "--agent", &listening]);
    assert!(sandbox.read("brief").contains(r#""sent_back":"Not for trials""#));
    sandbox.json(0, &["send", "deals"]);
    assert_eq!(sandbox.blockers(&["--sent"]), NONE);

    sandbox.rewrite(DECIDED, "**Status:** resolved", "**Status:** needs-review");
    assert_eq!(sandbox.blockers(&[])[0], "needs_review");
}

#[test]
fn a_contradiction_that_the_agent_passes_over_stays_and_settling_as_written_is_challenged() {
    let sandbox = answered(["Sales", "Any size", "Small, unlike Q2"]);
    sandbox.json(0, &["evaluate"]);
    assert_eq!(sandbox.json(0, &["decisions", "write"])["needs_review"], json!(["D2", "D3"]));
    assert_eq!(sandbox.blockers(&[]), ["contradictory_inputs"]);
    for id in ["D2", "D3"] {
        sandbox.json(0, &["decisions", "settle", DECIDED, id]);
    }
    assert!(
        sandbox.check("deals")["warnings"].to_string().contains("both were settled as written")
    );
    sandbox.json(0, &["dismiss", "--contradiction", "D2"]);
    assert_eq!(sandbox.check("deals")["warnings"], json!([]));
}

#[test]
fn an_explanation_changes_no_file() {
    let sandbox = answered(["Sales", "Any size", "Yes, always"]);
    let before = sandbox.read(FILE);
    let explained = sandbox.json(0, &["explain", FILE, "Q1", "--ask", "Why {question}?"]);
    assert!(explained["text"].as_str().unwrap().ends_with("You asked: Why {question}?"));
    assert_eq!(sandbox.read(FILE), before);
}

#[test]
fn the_export_says_who_and_when_and_keeps_addresses_and_code() {
    let sandbox =
        answered(["See [the policy](https://example.com/p)", "Any size", "Yes, but skip this"]);
    sandbox.json(0, &["decisions", "write"]);
    let text = "# Not a heading\n\n```\nlimit = 5\nfloor = 1\n```";
    sandbox.json(0, &["decisions", "settle", DECIDED, "D2", "--decision", text]);
    for format in ["markdown", "html"] {
        let export = sandbox.run(&["decisions", "export", "--format", format]).out;
        for part in ["Dana", "Overview", "Open items", "Q3", "https://example.com/p", "limit = 5\n"]
        {
            assert!(export.contains(part), "{part} is not in\n{export}");
        }
        assert!(format != "html" || !export.contains('\\'), "{export}");
    }
}

#[test]
fn a_path_in_a_colleagues_reply_reaches_the_agent_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, DEALS);
    sandbox.json(0, &["handoff", FILE, "--to", "Sam"]);
    sandbox.json(0, &["receive", FILE, "Q1: B - as in @~/outside.txt too"]);
    sandbox.json(0, &["evaluate", "--agent", &after("keep-prompt ../prompt")]);
    assert!(sandbox.read("prompt").contains(r"as in \u0040~/outside.txt too"));
}

/// `make agents` shows what these arguments do to the real ones.
#[test]
#[cfg(unix)]
fn a_well_known_agent_is_confined_whatever_command_was_stored() {
    let sandbox = answered(["Sales", "Any size", "Yes, always"]);
    sandbox.write("codex/config.toml", "[mcp_servers.\"my own\"]\ncommand = \"x\"\n");
    for (command, added) in [
        ("claude -p --tools Read,Grep,Glob", "--disallowedTools=*"),
        (
            "codex exec -s read-only --skip-git-repo-check --ephemeral -",
            r#"mcp_servers={"my own"={enabled=false}}"#,
        ),
        ("gemini --skip-trust -p Reply.", "--policy"),
    ] {
        sandbox.install(command.split(' ').next().unwrap(), r#"printf '%s\n' "$(pwd)" "$@""#);
        let mut explain = sandbox.clarify(&["explain", FILE, "Q1", "--agent", command]);
        let ran = crate::sandbox::Ran::of(explain.env("CODEX_HOME", sandbox.path("codex")));
        let words: Vec<_> = ran.out.lines().collect();
        assert!(words.contains(&added), "{}{}", ran.out, ran.err);
        assert!(words.iter().filter(|word| **word == "--ephemeral").count() < 2);
        assert!(words[0].contains("clarify-agent-") && !std::path::Path::new(words[0]).exists());
    }
}
