//! `check` is never ready about what it could not read, and does not block on what asks nothing.

#[cfg(unix)]
use std::fs;

use crate::checking::waiting;
use crate::sandbox::{Sandbox, each};

const FILE: &str = "aidlc-docs/requirement-questions.md";
const ANSWERED: &str =
    "## Question 1\nWhich sail?\n\nA) Paper\nB) Nylon\n\n[Answer]: A — Paper\n\n";
const OPEN: &str = "## Question 2\nWhich tail?\n\nA) Short\nB) Long\n\n[Answer]:\n";

fn ready_project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested("aidlc-docs/done.md", ANSWERED);
    assert_eq!(sandbox.check(".")["ready"], true);
    sandbox
}

#[track_caller]
fn assert_blocked(sandbox: &Sandbox, words: &str) {
    let check = sandbox.check(".");
    assert!(
        each(&check["blockers"], "message").iter().any(|message| message.contains(words)),
        "{check:#}"
    );
}

#[test]
fn a_conflict_from_git_blocks_and_nothing_is_written_into_it() {
    let sandbox = Sandbox::new();
    for (step, answer) in
        [("init -b main", ""), ("checkout -b topic", " A — Short"), ("checkout main", " B — Long")]
    {
        sandbox.git(step);
        sandbox.write(FILE, OPEN.replace("]:", &format!("]:{answer}")));
        sandbox.git("add .");
        sandbox.git("commit -m Answer");
    }
    assert_eq!(sandbox.try_git("merge topic").code, 1);
    let conflicted = sandbox.read(FILE);
    assert_eq!(each(&sandbox.check(".")["blockers"], "code"), ["merge_conflict"]);
    assert_eq!(
        sandbox.json(2, &["answer", FILE, "Q2", "--choice", "A"])["error"]["code"],
        "merge_conflict"
    );
    assert_eq!(sandbox.read(FILE), conflicted);
    sandbox.git("checkout --theirs .");
    assert_eq!(sandbox.check(".")["ready"], true);
}

#[test]
fn an_unread_part_is_dismissed_and_other_text_in_its_place_blocks_again() {
    let sandbox = ready_project();
    sandbox.write(FILE, format!("{ANSWERED}## Question 2\nWhich tail?\n"));
    assert_blocked(&sandbox, "requirement-questions.md: line 9");
    sandbox.json(2, &["dismiss", "--unread", &format!("{FILE}:3")]);
    sandbox.json(0, &["dismiss", "--unread", &format!("{FILE}:9")]);
    assert_eq!(sandbox.check(".")["ready"], true);
    sandbox.rewrite(FILE, "tail", "string");
    assert_blocked(&sandbox, "line 9");
}

#[test]
fn a_file_that_had_open_questions_blocks_when_it_is_cut_or_emptied() {
    let sandbox = ready_project();
    let whole = format!("{ANSWERED}{OPEN}");
    for (rest, words) in [
        ("", "the file is empty"),
        ("# Plan\n", "1 open question, Q2"),
        (ANSWERED, "1 open question, Q2"),
    ] {
        sandbox.write("aidlc-docs/plan.md", &whole);
        assert_blocked(&sandbox, "Q2");
        sandbox.write("aidlc-docs/plan.md", rest);
        assert_blocked(&sandbox, words);
    }
    sandbox.json(0, &["dismiss", "--unread", "aidlc-docs/plan.md"]);
    assert_eq!(sandbox.check(".")["ready"], true);
}

#[test]
#[cfg(unix)]
fn a_question_file_that_cannot_be_read_blocks() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = ready_project();
    let placeholder = sandbox.write("aidlc-docs/.plan.md.icloud", "bplist00");
    assert_blocked(&sandbox, "aidlc-docs/plan.md: only iCloud's placeholder");
    fs::remove_file(placeholder).unwrap();
    symlink("gone.md", sandbox.path(FILE)).unwrap();
    assert_blocked(&sandbox, "a link to a file that is not there");
    fs::remove_file(sandbox.path(FILE)).unwrap();

    let file = sandbox.write("aidlc-docs/unit/plan.md", OPEN);
    for locked in [&*file, file.parent().unwrap()] {
        fs::set_permissions(locked, fs::Permissions::from_mode(0o000)).unwrap();
        // Nothing keeps root out.
        assert_blocked(&sandbox, if fs::read(&file).is_ok() { "Q2" } else { "permission denied" });
        fs::set_permissions(locked, fs::Permissions::from_mode(0o700)).unwrap();
    }
}

#[test]
fn instructions_templates_and_dependencies_hold_no_questions() {
    let sandbox = ready_project();
    sandbox.write(".gitignore", "aidlc-docs\n");
    for path in [
        "CLAUDE.md",
        "AGENTS.md",
        ".kiro/steering/ask.md",
        ".aidlc-rule-details/common/guide.md",
        "templates/questions.md",
        ".venv/lib/a.md",
        "vendor/x/clarifications.md",
    ] {
        sandbox.write(path, OPEN);
    }
    assert_eq!(sandbox.check(".")["progress"]["total"], 1);
    sandbox.write("aidlc-docs/construction/vendor/questions.md", OPEN);
    assert_blocked(&sandbox, "Q2");
}

#[test]
fn named_files_are_checked_alone_and_one_that_is_missing_blocks() {
    let sandbox = ready_project();
    sandbox.write("aidlc-docs/old-stage.md", OPEN);
    sandbox.write("notes.md", "No questions here.");
    sandbox.json(0, &["send", "aidlc-docs/done.md"]);
    sandbox.json(0, &["check", "aidlc-docs/done.md"]);
    for other in ["aidlc-docs/old-stage.md", "notes.md", "missing/plan.md"] {
        sandbox.json(1, &["check", "aidlc-docs/done.md", other]);
    }
    let mut child = waiting(&sandbox, "new/plan.md");
    sandbox.write("new/plan.md", OPEN);
    sandbox.json(0, &["answer", "new/plan.md", "Q2", "--choice", "A"]);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)] // Windows does not let a working folder be deleted.
fn wait_follows_its_working_folder_when_that_is_made_again() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, OPEN);
    let mut child = waiting(&sandbox, ".");
    fs::remove_dir_all(sandbox.path("")).unwrap();
    sandbox.write(FILE, ANSWERED);
    assert!(child.wait().unwrap().success());
}

#[test]
fn confirm_makes_the_text_below_the_answer() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, format!("{OPEN}\nAs long as it gets.\n"));
    assert_eq!(sandbox.json(0, &["autofill", FILE])["skipped"][0]["reason"], "has_possible_answer");
    sandbox.json(0, &["answer", FILE, "Q2", "--confirm"]);
    assert!(sandbox.read(FILE).ends_with("[Answer]: As long as it gets.\n"));
}

#[test]
fn a_merge_warns_of_refinements_to_a_clear_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("clarifications.md", "### Q1: Sail\nA. Paper\nB. Nylon\n\n**Answer:** A\n");
    sandbox.write(
        "answer-evaluation.json",
        r#"{"per_question": [{"question_id": "Q1", "verdict": "clear"}]}"#,
    );
    sandbox.write("reply.json", r#"[{"id": "R1.1", "title": "Weight", "text": "How heavy?", "choices": ["Light", "Heavy", "Other"]}]"#);
    assert_eq!(
        sandbox.json(0, &["refine", "merge", ".", "reply.json"])["warnings"][0],
        "Q1 was refined, although its answer is clear."
    );
}
