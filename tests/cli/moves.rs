//! The record follows its document.

use std::fs;

use crate::sandbox::{DECISIONS, KITES, NONE, Sandbox};

const FILE: &str = "kites/context/clarifications.md";

fn answered() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.choose(FILE, "Q1", "B");
    sandbox
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn a_project_that_is_moved_and_rewritten_unseen_stays_blocked() {
    for rewritten in [KITES, "### Q1: Another\nSomething else?\n\n**Answer:** Yes\n"] {
        let sandbox = answered();
        rename(&sandbox, "kites", "shop");
        sandbox.write_rested("shop/context/clarifications.md", rewritten);
        assert_eq!(sandbox.lost("shop"), ["Q1"]);
    }
}

#[test]
fn a_move_to_another_disk_is_followed_by_the_questions_and_so_is_the_way_back() {
    let sandbox = answered();
    sandbox.write_rested("other/clarifications.md", sandbox.read(FILE));
    fs::remove_dir_all(sandbox.path("kites")).unwrap();
    assert_eq!(sandbox.question("other/clarifications.md", "Q1")["answer"]["by"], "Dana");
    sandbox.choose("other/clarifications.md", "Q2", "A");

    fs::remove_dir_all(sandbox.path("other")).unwrap();
    sandbox.write_rested(FILE, KITES);
    assert_eq!(sandbox.lost("kites"), ["Q1", "Q2"]);
    assert_eq!(sandbox.json(0, &["history", FILE])["entries"].as_array().unwrap().len(), 2);
}

#[test]
fn a_copy_takes_nothing_away_even_while_the_original_is_out_of_reach() {
    let sandbox = answered();
    sandbox.write_rested("copy/clarifications.md", KITES);
    assert_eq!(sandbox.lost("copy"), NONE);

    sandbox.write_rested("second/clarifications.md", sandbox.read(FILE));
    rename(&sandbox, "kites", "../unplugged");
    assert_eq!(sandbox.lost("second"), NONE);
    rename(&sandbox, "../unplugged", "kites");
    sandbox.write_rested(FILE, KITES);
    assert_eq!(sandbox.lost("kites"), ["Q1"]);
}

#[test]
fn a_renamed_file_is_not_a_deleted_one_and_a_deleted_one_stays_so_after_a_move() {
    let sandbox = Sandbox::new();
    for (name, topic) in [("one", "sail"), ("two", "tail")] {
        let file = format!("kites/aidlc-docs/{name}.md");
        sandbox.write_rested(
            &file,
            format!("## Question 1\nWhich {topic}?\n\nA) Red\nB) Blue\n\n[Answer]:\n"),
        );
        sandbox.choose(&file, "Q1", "A");
    }
    rename(&sandbox, "kites/aidlc-docs/one.md", "kites/aidlc-docs/first.md");
    assert_eq!(sandbox.check("kites")["ready"], true);
    fs::remove_file(sandbox.path("kites/aidlc-docs/two.md")).unwrap();
    rename(&sandbox, "kites", "shop");
    assert_eq!(sandbox.lost("shop"), ["Q1"]);
}

#[test]
fn settlements_move_along_and_nothing_is_written_into_the_project() {
    let sandbox = Sandbox::with_samples();
    let stale = sandbox.read(DECISIONS);
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "Within a day."]);
    rename(&sandbox, "support-routing", "routing");
    sandbox.write_rested("routing/context/decisions.md", stale);
    assert!(sandbox.check("routing")["warnings"][0].as_str().unwrap().ends_with("Within a day."));
    let entries = |dir: &str| fs::read_dir(sandbox.path(dir)).unwrap().count();
    assert_eq!((entries("routing"), entries("routing/context")), (1, 2));
}

#[test]
#[cfg(unix)]
fn a_move_gives_the_same_verdict_where_the_data_folder_is_read_only() {
    use std::os::unix::process::CommandExt;

    let sandbox = answered();
    rename(&sandbox, "kites", "shop");
    sandbox.write_rested("shop/context/clarifications.md", KITES.replacen(":**", ":** A", 1));
    let program = sandbox.path("../clarify");
    fs::copy(crate::sandbox::program("clarify"), &program).unwrap();
    let chmod = |mode| sandbox.command("chmod").args(["-R", mode, ".."]).status().unwrap();
    chmod("a+rX,a-w");
    let mut check = sandbox.command(program);
    // Root may write anywhere.
    if fs::write(sandbox.path("probe"), "").is_ok() {
        check.uid(65534);
    }
    let sandboxed = crate::sandbox::Ran::of(check.args(["check", "shop"])).out;
    let journals = sandbox.journals().len();
    chmod("u+w");
    assert!(sandboxed.contains("dropped or changed 1 answer") && journals == 1, "{sandboxed}");
    assert_eq!(sandboxed, sandbox.run(&["check", "shop"]).out);
}
