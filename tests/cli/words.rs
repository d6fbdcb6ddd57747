//! The person's word does not hang on a file's form, a clock, or a likeness of spelling.

use std::fs;

use crate::sandbox::{KITES, Sandbox};

const FILE: &str = "clarifications.md";

#[test]
fn a_correction_that_only_a_person_would_notice_is_unsent_and_guarded() {
    for (old, new) in [("Delete tmp*", "Delete tmp"), ("2*3", "23"), ("10 Mb", "10 MB")] {
        let sandbox = Sandbox::new();
        sandbox.write_rested(FILE, KITES);
        sandbox.say(FILE, "Q1", old);
        let stale = sandbox.read(FILE);
        sandbox.json(0, &["send"]);
        sandbox.say(FILE, "Q1", new);
        assert_eq!(sandbox.blockers(&["--sent"]), ["not_sent"]);
        sandbox.write_rested(FILE, stale);
        assert_eq!(sandbox.lost("."), ["Q1"]);
    }
}

#[test]
fn a_json_twin_has_all_that_was_said_to_its_markdown() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.json(0, &["handoff", FILE, "Q1", "Q2", "--to", "Kim"]);
    sandbox.json(0, &["receive", FILE, "Q1: B - mind the licence"]);
    sandbox.json(0, &["convert", FILE, "-o", "clarifications.json"]);
    let conflicts =
        sandbox.json(0, &["restore", "clarifications.json", "--dry-run"])["conflicts"].take();
    assert_eq!([&conflicts[0]["by"], &conflicts[0]["mine"]["text"]], ["Kim", "mind the licence"]);
    assert_eq!(sandbox.question("clarifications.json", "Q2")["waiting_on"], "Kim");
    assert_eq!(sandbox.question("clarifications.json", "Q1")["answer"]["by"], "Dana");
}

#[test]
#[cfg(target_os = "linux")]
fn taking_back_and_undoing_pick_the_last_though_the_clock_was_set_back() {
    use crate::sandbox::{Ran, program, stage};

    let (sandbox, [first, second]) = (Sandbox::new(), ["aidlc-docs/a.md", "aidlc-docs/b.md"]);
    sandbox.write_rested(first, stage("Doors", ""));
    sandbox.write_rested(second, stage("Walls", " A"));
    for arguments in [&["answer", first, "Q1", "--choice", "A"][..], &["send"]] {
        let mut ahead = sandbox.command("faketime");
        ahead.args(["-f", "+1h"]).arg(program("clarify")).args(arguments);
        assert_eq!(
            Ran::of(ahead.envs([("DONT_FAKE_MONOTONIC", "1"), ("NO_FAKE_STAT", "1")])).code,
            0
        );
    }
    sandbox.choose(second, "Q1", "B");
    sandbox.json(0, &["send"]);
    sandbox.json(0, &["send", "--undo"]);
    assert_eq!([first, second].map(|file| sandbox.blockers(&["--sent", file]).len()), [0, 1]);
    assert!(sandbox.json(0, &["undo"])["file"].as_str().unwrap().ends_with("b.md"));
}

#[test]
fn upholding_can_be_run_again_whichever_file_refused() {
    let decision = |n: u32, question: &str| {
        format!(
            "### D{n}: Rule {n}\n- **Original question:** {question}\n- **Decision:** So.\n\
             - **Implication:** This cannot hold together with D{}.\n- **Status:** needs-review\n\n",
            3 - n
        )
    };
    let decisions = format!(
        "---\ncontradictory_inputs: true\n---\n\n{}{}",
        decision(1, "Which sail?"),
        decision(2, "Which tail?")
    );
    for refusing in [FILE, "decisions.md"] {
        let sandbox = Sandbox::new();
        sandbox.write_rested(FILE, KITES.replace(":**", ":** A"));
        sandbox.write_rested("decisions.md", &decisions);
        let usual = fs::metadata(sandbox.path(refusing)).unwrap().permissions();
        let mut read_only = usual.clone();
        read_only.set_readonly(true);
        fs::set_permissions(sandbox.path(refusing), read_only).unwrap();
        sandbox.json(2, &["uphold", "D1", "--over", "D2"]);
        assert_eq!(sandbox.read("decisions.md"), decisions);

        fs::set_permissions(sandbox.path(refusing), usual).unwrap();
        assert_eq!(sandbox.json(0, &["uphold", "D1", "--over", "D2"])["sent_back"][0], "D2");
        assert_eq!(sandbox.question(FILE, "Q2")["open"], true);
    }
}
