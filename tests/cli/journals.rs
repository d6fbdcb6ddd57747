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
    let unknown =
        Sandbox::resealed(r#"{"v":2,"time":"","record":"foretold","sum":""}"#, str::to_owned);
    fs::write(&journal, records + &unknown).unwrap();
    for _ in ["Markdown", "JSON"] {
        let check = sandbox.check(".");
        assert_eq!(each(&check["blockers"], "code"), ["journal_unreadable"]);
        assert!(each(&check["blockers"], "message")[0].contains("is of an unknown kind"));
        sandbox.json(0, &["convert", FILE, "-o", "clarifications.json"]);
    }
}

#[test]
fn a_stuck_process_gives_an_error_and_does_not_hold_up_the_list() {
    let sandbox = answered();
    let _stuck = sandbox.lock_journal();
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["progress"]["answered"], 1);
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

#[test]
fn a_damaged_line_blocks_until_it_is_deleted() {
    let sandbox = answered();
    sandbox.json(0, &["send"]);
    let journal = sandbox.journals().remove(0);
    let whole = fs::read_to_string(&journal).unwrap();
    for (damaged, number) in whole.lines().zip(1..) {
        fs::write(&journal, whole.replace(damaged, &damaged.replacen("record", "recorb", 1)))
            .unwrap();
        let said = sandbox.check(".")["blockers"][0]["message"].to_string();
        assert!(said.contains(&format!("line {number} is damaged")), "{said}");
        sandbox.json(2, &["answer", FILE, "Q2", "--choice", "A"]);

        fs::write(&journal, whole.replace(&format!("{damaged}\n"), "")).unwrap();
        assert!(!sandbox.blockers(&[]).contains(&"journal_unreadable".into()));
    }
    fs::write(&journal, whole.replace("Paper", "Nylon")).unwrap();
    assert_eq!(sandbox.blockers(&[]), ["journal_unreadable"]);
}

#[test]
fn a_damaged_catalog_hides_no_deleted_file() {
    let (sandbox, file) = (Sandbox::new(), "aidlc-docs/a-questions.md");
    sandbox.write_rested(file, crate::sandbox::stage("Doors", ""));
    sandbox.write_rested("aidlc-docs/b-questions.md", crate::sandbox::stage("Walls", " A"));
    sandbox.choose(file, "Q1", "A");
    let catalog = sandbox.data_dir().join("catalog.v2");
    let text = crate::sandbox::until("the catalog says that it is complete", || {
        sandbox.check(".");
        fs::read_to_string(&catalog).ok().filter(|text| text.contains("\n#"))
    });
    fs::write(&catalog, text.replace("a-questions", "x-questions")).unwrap();
    fs::remove_file(sandbox.path(file)).unwrap();
    assert_eq!([sandbox.lost("."), sandbox.lost(".")], [["Q1"], ["Q1"]]);
}

#[test]
fn an_operation_says_who_did_it_and_how_it_came() {
    let sandbox = answered();
    sandbox.json(0, &["receive", FILE, "Q2: B", "--from", "Kim"]);
    let journal = fs::read_to_string(&sandbox.journals()[0]).unwrap();
    for author in [r#""by":"Dana","via":"command_line""#, r#""by":"Kim","via":"reply""#] {
        assert!(journal.contains(author), "{journal}");
    }
}
