//! A git repository is one project in all its worktrees and subfolders, and no other's.

use std::fs;

use crate::sandbox::{KITES, NONE, Sandbox, each, request};

fn start(sandbox: &Sandbox, name: &str, about: &str) {
    sandbox.write_rested(format!("{name}/clarifications.md"), KITES);
    for step in ["init -b main", "add .", &format!("commit -m {about}")] {
        sandbox.git(&format!("-C {name} {step}"));
    }
}

fn recalled(sandbox: &Sandbox, dir: &str, words: &str) -> String {
    each(&sandbox.json(0, &["recall", words, "--dir", dir])["answers"], "answer").concat()
}

#[test]
fn answers_and_requests_are_recalled_from_any_git_worktree_or_subfolder_and_after_a_rename() {
    let sandbox = Sandbox::new();
    start(&sandbox, "shop", "Kites");
    sandbox.git("-C shop worktree add ../fares -b fares");
    sandbox.choose("fares/clarifications.md", "Q1", "C");
    let asked = sandbox.ask(request(), &["--no-wait", "--dir", "fares"]).result();
    let file = asked["file"].as_str().unwrap();
    assert_eq!(sandbox.json(0, &["list", "shop"])["projects"].as_array().unwrap().len(), 2);
    sandbox.choose(file, "Q1", "B");
    sandbox.json(0, &["send", "shop"]);
    assert_eq!(
        sandbox.question(file, "Q1")["sent"],
        false,
        "another worktree's request was sent unseen"
    );
    sandbox.json(0, &["send", "fares"]);

    sandbox.git("-C shop worktree remove --force ../fares");
    fs::rename(sandbox.path("shop"), sandbox.path("store")).unwrap();
    sandbox.write("store/src/notes.txt", "");
    for dir in ["store", "store/src"] {
        assert_eq!(
            [recalled(&sandbox, dir, "refund"), recalled(&sandbox, dir, "sail")],
            ["A month", "Silk"]
        );
    }
}

#[test]
fn an_unrelated_git_repository_inherits_nothing_and_a_clone_does() {
    for (name, is_clone) in [("other", false), ("shop", false), ("other", true), ("shop", true)] {
        let sandbox = Sandbox::new();
        start(&sandbox, "shop", "Kites");
        sandbox.git("clone --bare shop ../server");
        sandbox.choose("shop/clarifications.md", "Q1", "C");
        fs::rename(sandbox.path("shop"), sandbox.path("../gone")).unwrap();
        if is_clone {
            sandbox.git(&format!("clone ../server {name}"));
            assert_eq!(sandbox.lost(name), ["Q1"]);
        } else {
            start(&sandbox, name, "Sails");
            assert_eq!(sandbox.lost(name), NONE);
            assert!(
                sandbox.question(&format!("{name}/clarifications.md"), "Q1")["earlier_answer"]
                    .is_null()
            );
            assert_eq!(recalled(&sandbox, name, "sail"), "");
        }
    }
}
