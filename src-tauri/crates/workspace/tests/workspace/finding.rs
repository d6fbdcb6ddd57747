use crate::sandbox::Sandbox;
use crate::workspace;

const QUESTIONS: &str = "### Q1: T\n**Answer:**\n";
const SLOTS: &str = "## Question 1\nWhich?\n\n[Answer]:\n";

/// `project: files` for each project that these files make.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(path, text)| drop(sandbox.write(path, text)));
    let projects = workspace(&sandbox).list(&sandbox.path("")).unwrap();
    projects
        .iter()
        .map(|project| {
            format!(
                "{}: {}",
                project.name,
                project.files.iter().map(|file| &*file.name).collect::<Vec<_>>().join(" ")
            )
        })
        .collect()
}

#[test]
fn every_layout_is_found_and_build_folders_are_not() {
    let files = [
        ("flat/clarifications.md", QUESTIONS),
        (".vibedata/hidden/context/clarifications-concepts.md", QUESTIONS),
        ("named/open-points.md", QUESTIONS),
        ("docs/decisions.md", "# Why we chose Rust\n"),
        ("node_modules/x/clarifications.md", QUESTIONS),
        ("target/clarifications.md", QUESTIONS),
        (".git/clarifications.md", QUESTIONS),
    ];
    assert_eq!(
        found(&files),
        [
            "flat: clarifications.md",
            "hidden: context/clarifications-concepts.md",
            "named: open-points.md"
        ]
    );
}

#[test]
fn a_repositorys_question_files_are_one_project_with_the_open_ones_first() {
    let files = [
        ("one/.git/HEAD", ""),
        ("one/aidlc-docs/a.md", "## Question 1\nWhich?\n\n[Answer]: this one\n"),
        ("one/aidlc-docs/rules.md", "Write `[Answer]:` under each question."),
        ("one/services/billing/notes/plan.md", SLOTS),
        ("two/aidlc/spaces/x/questions.md", SLOTS),
        ("two/elsewhere.md", SLOTS),
    ];
    assert_eq!(
        found(&files),
        [
            "one: services/billing/notes/plan.md aidlc-docs/a.md",
            "two: aidlc/spaces/x/questions.md elsewhere.md"
        ]
    );
}

#[test]
fn json_is_used_where_both_forms_exist() {
    let sandbox = Sandbox::new();
    sandbox.write("clarifications.md", "---\nscope_recommendation: true\n---");
    sandbox.write("clarifications.json", r#"{"sections": []}"#);
    let check = workspace(&sandbox).project_at(&sandbox.path("")).unwrap().view().check;
    assert!(check.ready);
    assert_eq!(check.warnings, ["clarifications.json is used, and clarifications.md is not."]);
}

#[test]
#[cfg(unix)]
fn links_that_leave_the_folder_are_refused() {
    let sandbox = Sandbox::new();
    let outside = sandbox.write("outside/clarifications.md", QUESTIONS);
    sandbox.write("opened/placeholder", "");
    std::os::unix::fs::symlink(&outside, sandbox.path("opened/clarifications.md")).unwrap();
    std::os::unix::fs::symlink(outside.parent().unwrap(), sandbox.path("opened/linked")).unwrap();

    assert_eq!(workspace(&sandbox).list(&sandbox.path("opened")).unwrap().len(), 1);
    let view = workspace(&sandbox).project_at(&sandbox.path("opened")).unwrap().view();
    assert_eq!(
        (view.check.guards.scope_recommendation, &view.files.questions[0].document),
        (clarify_core::check::GuardState::Unknown, &None)
    );
    assert!(view.check.blockers[0].message.contains("a link that leads out"));
}
