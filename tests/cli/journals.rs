//! A journal that cannot be used fails closed, and holds nobody up for long.

use std::fs;

use crate::checking::waiting;
use crate::sandbox::{KITES, Sandbox, each};

const FILE: &str = "clarifications.md";

fn answered() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox
}

#[test]
fn a_record_of_an_unknown_kind_blocks_also_in_a_twins_journal() {
    let sandbox = answered();
    let journal = sandbox.journals().remove(0);
    let records = fs::read_to_string(&journal).unwrap();
    fs::write(&journal, records + "{\"v\": 1, \"time\": \"\", \"type\": \"foretold\"}\n").unwrap();
    for _ in ["Markdown", "JSON"] {
        let check = sandbox.check(".");
        assert_eq!(each(&check["blockers"], "code"), ["journal_unreadable"]);
        assert!(each(&check["blockers"], "message")[0].contains("unknown kind \"foretold\""));
        sandbox.json(0, &["convert", FILE, "-o", "clarifications.json"]);
    }
}

#[test]
fn a_stuck_process_gives_an_error_and_does_not_hold_up_the_list() {
    let sandbox = answered();
    let _stuck = sandbox.lock_journal();
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["ready"], true);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            assert!(
                sandbox.json(1, &["check"])["blockers"][0]["message"]
                    .as_str()
                    .unwrap()
                    .contains("end it if it is stuck")
            )
        });
        assert_eq!(
            sandbox.json(2, &["answer", FILE, "Q2", "--choice", "A"])["error"]["code"],
            "busy"
        );
    });
}

#[test]
fn wait_marks_no_question_as_seen() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    let mut child = waiting(&sandbox, ".");
    sandbox.choose(FILE, "Q1", "A");
    assert!(child.wait().unwrap().success());
    assert!(!fs::read_to_string(&sandbox.journals()[0]).unwrap().contains("\"seen\""));
}
