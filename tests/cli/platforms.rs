//! What goes wrong on one system or with one sync tool. Each runs wherever it can be set up.

use std::fs;

use crate::sandbox::{DEALS, KITES, NONE, Ran, Sandbox, agent, each, program};

const FILE: &str = "kites/clarifications.md";

fn answered() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES);
    sandbox.choose(FILE, "Q1", "B");
    sandbox
}

#[test]
#[cfg(windows)]
fn what_is_written_while_a_reader_holds_up_the_save_is_kept() {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_WRITE: u32 = 3;
    let sandbox = answered();
    let scanner = fs::File::options()
        .read(true)
        .share_mode(SHARE_READ_AND_WRITE)
        .open(sandbox.path(FILE))
        .unwrap();
    let saving = sandbox.start(&mut sandbox.clarify(&["answer", FILE, "Q2", "--choice", "A"]), "");
    crate::sandbox::until("it is about to rename", || {
        (fs::read_dir(sandbox.path("kites")).unwrap().count() == 2).then_some(())
    });
    std::thread::sleep(std::time::Duration::from_millis(200));
    let rewritten = sandbox.read(FILE) + "\n### Q3: String\nHow long?\n\n**Answer:**\n";
    crate::sandbox::until("the agent writes", || fs::write(sandbox.path(FILE), &rewritten).ok());
    drop(scanner);
    assert_eq!(saving.ended().0, 0);
    assert_eq!(
        (sandbox.questions(FILE).len(), &sandbox.question(FILE, "Q2")["open"]),
        (3, &false.into())
    );
}

#[test]
fn a_change_of_letter_case_hides_no_dropped_answer() {
    for (from, to, file) in [
        ("kites", "Kites", "Kites/clarifications.md"),
        (FILE, "kites/Clarifications.MD", "kites/Clarifications.MD"),
    ] {
        let sandbox = answered();
        fs::rename(sandbox.path(from), sandbox.path("between")).unwrap();
        fs::rename(sandbox.path("between"), sandbox.path(to)).unwrap();
        sandbox.write_rested(file, KITES);
        assert_eq!(sandbox.lost("."), ["Q1"]);
    }
}

#[test]
fn a_deleted_files_answers_block_while_its_journal_is_locked_or_unreadable() {
    let sandbox = answered();
    sandbox.write_rested(
        "kites/clarifications-more.md",
        DEALS.replace("**Answer:**", "**Answer:** A"),
    );
    fs::remove_file(sandbox.path(FILE)).unwrap();
    let lock = sandbox.lock_journal();
    assert_eq!(sandbox.json(0, &["list"])["projects"][0]["lost"], 1);
    drop(lock);
    let journal = &sandbox.journals()[0];
    fs::write(journal, fs::read_to_string(journal).unwrap() + "{\"v\": 9}\n").unwrap();
    assert_eq!(sandbox.blockers(&["kites"]), ["journal_unreadable"]);
}

#[test]
fn a_sync_tools_copy_is_named_and_left_out_and_a_second_round_is_not() {
    for end in [
        " 2",
        " (1)",
        " (Sam's conflicted copy 2026-05-01)",
        ".sync-conflict-20260501-101500-ABCDEFG",
        "-LAPTOP-4F2K",
        " - Copy",
    ] {
        let (sandbox, copy) = (answered(), format!("kites/clarifications{end}.md"));
        sandbox.write_rested(&copy, KITES);
        let check = sandbox.check("kites");
        assert!(
            check["progress"]["total"] == 2
                && check["warnings"][0].as_str().unwrap().contains("is a copy of"),
            "{check}"
        );
        sandbox.choose(&copy, "Q2", "A");
        sandbox.write_rested("kites/clarifications 3.md", DEALS);
        assert_eq!(sandbox.check("kites")["progress"]["total"], 5);
    }
}

#[test]
fn a_file_far_down_is_within_its_folder() {
    let sandbox = Sandbox::new();
    let file = format!("aidlc-docs/{}questions.md", "a-unit-of-work-with-a-long-name/".repeat(9));
    sandbox.write_rested(&file, crate::sandbox::stage("Doors", ""));
    assert_eq!(sandbox.blockers(&[]), ["questions_open"]);
    sandbox.choose(&file, "Q1", "A");
    assert_eq!(sandbox.blockers(&[]), NONE);
}

#[test]
fn an_agent_is_found_as_npm_installs_it_and_under_a_home_with_an_apostrophe() {
    let (sandbox, stand_in) = (answered(), program("examples/stand-in"));
    let home = sandbox.write("O'Brien/notes.txt", "").with_file_name("");
    fs::copy(&stand_in, home.join(stand_in.file_name().unwrap())).unwrap();
    let mut commands = vec!["~/stand-in".to_owned()];
    if cfg!(windows) {
        sandbox.write("../bin/claude.cmd", format!("@{} %*\r\n", agent()));
        commands.extend(["claude -p".into(), format!(r"{}stand-in.exe -p", home.display())]);
    }
    for command in commands {
        let mut explain = sandbox.clarify(&["explain", FILE, "Q1", "--agent", &command]);
        let ran = Ran::of(explain.env("HOME", &home).env("USERPROFILE", &home));
        assert!(ran.out.contains("It asks which"), "{command}: {}", ran.err);
    }
}

#[test]
#[cfg(unix)]
fn from_the_desktop_an_agent_and_its_node_are_found_where_the_shell_finds_them() {
    let sandbox = answered();
    sandbox.install("node", &format!("exec {}", agent()));
    sandbox.install("claude", "exec node");
    sandbox.write(
        "home/.profile",
        format!("echo Welcome\nPATH={}:$PATH\n", sandbox.path("../bin").display()),
    );
    let mut explain = sandbox.clarify(&["explain", FILE, "Q1", "--agent", "claude -p"]);
    explain.env("HOME", sandbox.path("home")).env("SHELL", "/bin/sh").env("PATH", "/nowhere");
    assert!(Ran::of(explain.env("TERM", "xterm")).err.contains("no such program"));
    assert!(Ran::of(explain.env_remove("TERM")).out.contains("It asks which"));
}

#[test]
fn an_agent_that_cannot_write_the_data_folder_merges_and_cannot_answer() {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, KITES.replacen(":**", ":** A", 1));
    sandbox.write(sandbox.data_dir(), "a file is in the folder's place");
    sandbox.write("reply", r#"[{"parent_question_id": "Q1", "title": "Which paper?", "text": "It tears.", "choices": ["Rice", "Waxed"]}]"#);
    assert_eq!(
        each(&sandbox.json(0, &["refine", "merge", "kites", "reply"])["failed_sections"], "name"),
        NONE
    );
    assert_eq!(sandbox.question(FILE, "R1.1")["title"], "Which paper?");
    assert_eq!(
        sandbox.json(2, &["answer", FILE, "Q2", "--choice", "A"])["error"]["code"],
        "journal"
    );
}
