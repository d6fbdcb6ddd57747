//! One undo for everything.

use std::fs;

use crate::sandbox::{DECISIONS, KITES, NONE, RETURNS, Sandbox};

const FILE: &str = "clarifications.md";

/// Runs the commands, then undoes and redoes them all, and expects every state on the way again.
fn assert_reversible(sandbox: &Sandbox, dir: &str, files: &[&str], commands: &[&[&str]]) {
    let state =
        || (files.iter().map(|file| sandbox.read(file)).collect::<Vec<_>>(), sandbox.check(dir));
    let mut states = vec![state()];
    for command in commands {
        sandbox.json(0, command);
        states.push(state());
        assert_ne!(states[states.len() - 2], states[states.len() - 1], "{command:?} did nothing");
    }
    for (at, wanted) in states.iter().enumerate().rev().skip(1) {
        sandbox.json(0, &["undo", dir]);
        assert_eq!(&state(), wanted, "undoing {:?}", commands[at]);
    }
    for (command, wanted) in commands.iter().zip(&states[1..]) {
        sandbox.json(0, &["redo", dir]);
        assert_eq!(&state(), wanted, "redoing {command:?}");
    }
}

#[test]
fn restoring_placing_and_keeping_are_undone_in_order_with_answers() {
    let sandbox = Sandbox::new();
    let more =
        "\n### Q3: Bag\nWhich bag?\n\n**Answer:**\n\n### Q4: Reel\nWhich reel?\n\n**Answer:**\n";
    sandbox.write(FILE, format!("{KITES}{more}"));
    ["Q1", "Q2", "Q3", "Q4"]
        .iter()
        .for_each(|id| drop(sandbox.json(0, &["answer", FILE, id, "--text", "As before"])));
    sandbox.write(FILE, KITES.trim_end().to_owned() + " B\n" + &more.replace("Which", "What"));
    let commands: [&[&str]; 5] = [
        &["restore", FILE],
        &["restore", FILE, "--keep-file"],
        &["restore", FILE, "Q3", "--place", "Q3"],
        &["restore", FILE, "--dismiss"],
        &["answer", FILE, "Q1", "--clear"],
    ];
    assert_reversible(&sandbox, ".", &[FILE], &commands);
}

#[test]
fn settling_confirming_and_every_dismissal_are_undone_across_files() {
    let sandbox = Sandbox::with_samples();
    let questions = "support-routing/context/clarifications.md";
    for file in [questions, DECISIONS] {
        sandbox.rewrite(file, "---\n", "---\nscope_recommendation: true\nerror: Timed out\n");
    }
    let commands: [&[&str]; 5] = [
        &["dismiss", "support-routing", "--scope"],
        &["decisions", "settle", DECISIONS, "D1", "--decision", "Within a day."],
        &["answer", questions, "Q1", "--choice", "B"],
        &["dismiss", "support-routing", "--error"],
        &["decisions", "settle", DECISIONS, "D2"],
    ];
    assert_reversible(&sandbox, "support-routing", &[questions, DECISIONS], &commands);
    assert_reversible(
        &sandbox,
        "warehouse-returns",
        &[RETURNS],
        &[&["dismiss", "warehouse-returns", "--contradiction", "Q6"], &["autofill", RETURNS]],
    );
    sandbox.rewrite(DECISIONS, "contradictory_inputs: revised", "contradictory_inputs: true");
    assert_reversible(
        &sandbox,
        "support-routing",
        &[DECISIONS],
        &[&["decisions", "confirm", DECISIONS]],
    );

    sandbox.json(0, &["undo", "support-routing"]);
    sandbox.choose(questions, "Q1", "C");
    sandbox.json(1, &["redo", "support-routing"]);
}

#[test]
fn undo_gives_back_the_very_text_also_after_an_agent_has_changed_the_rest() {
    let json = r#"{"questions": [{"id": "Q1", "title": "Sail", "choices": ["Paper", "Nylon"], "answer_choice": "a", "answer_text": "Paper, if it is waxed"}]}"#;
    let texts = [
        ("a.json", json.to_owned()),
        ("b.md", KITES.replacen(":**", ":**   a) paper (if waxed)", 1).replace('\n', "\r\n")),
        ("c.md", KITES.replacen(":**", ":** _TBD_", 1)),
    ];
    for (file, text) in texts {
        let sandbox = Sandbox::new();
        sandbox.write(file, &text);
        sandbox.choose(file, "Q1", "B");
        sandbox.rewrite(file, "Q1", "Q11");
        sandbox.json(0, &["undo", file]);
        assert_eq!(sandbox.read(file), text.replacen("Q1", "Q11", 1));
    }
}

#[test]
fn after_undo_every_earlier_answer_is_still_stale_and_an_overruled_one_is_a_conflict_again() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, KITES);
    for text in ["first", "second", "first", "third", "fourth", "fifth"] {
        sandbox.json(0, &["answer", FILE, "Q1", "--text", text]);
    }
    let counts_beside = |text: &str| {
        sandbox.write(FILE, KITES.replacen(":**", &format!(":** {text}"), 1));
        let report = sandbox.json(0, &["restore", FILE, "--dry-run"]);
        ["restored", "conflicts"].map(|list| report[list].as_array().unwrap().len())
    };
    sandbox.json(0, &["undo", FILE]);
    assert_eq!(counts_beside("another's"), [0, 1]);
    sandbox.json(0, &["restore", FILE, "--keep-mine"]);
    sandbox.json(0, &["undo", FILE]);
    assert_eq!(counts_beside("another's"), [0, 1]);
    for stale in ["first", "second", "third", "fifth"] {
        assert_eq!(counts_beside(stale), [1, 0], "{stale}");
    }
}

#[test]
fn the_dismissal_of_a_deleted_files_answers_is_undone() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, KITES);
    sandbox.write("aidlc-docs/plan.md", "## Question 1\nWhen?\n\n[Answer]:\n");
    sandbox.json(0, &["answer", "aidlc-docs/plan.md", "Q1", "--text", "In May"]);
    fs::remove_file(sandbox.path("aidlc-docs/plan.md")).unwrap();
    sandbox.json(0, &["restore", "aidlc-docs/plan.md", "--dismiss"]);
    assert_eq!(sandbox.lost("."), NONE);
    sandbox.json(0, &["undo"]);
    assert_eq!(sandbox.lost("."), ["Q1"]);
}

#[test]
fn a_settled_decision_that_is_removed_or_left_behind_by_a_conversion_is_offered_back() {
    let sandbox = Sandbox::with_samples();
    let (stale, json) = (sandbox.read(DECISIONS), "support-routing/context/decisions.json");
    let warning = || sandbox.check("support-routing")["warnings"].to_string();
    sandbox.json(0, &["decisions", "settle", DECISIONS, "D1", "--decision", "Within a day."]);
    let (first, second) = (stale.find("### D1").unwrap(), stale.find("### D2").unwrap());
    sandbox.write(DECISIONS, [&stale[..first], &stale[second..]].concat());
    for file in [DECISIONS, json] {
        assert!(
            warning().contains("removed D1, which the person had settled as: Within a day."),
            "{}",
            warning()
        );
        assert_reversible(
            &sandbox,
            "support-routing",
            &[file],
            &[&["decisions", "settle", file, "D1"]],
        );
        assert!(sandbox.read(file).contains("Within a day.") && !warning().contains("D1"));
        sandbox.json(0, &["undo", "support-routing"]);
        if file == DECISIONS {
            sandbox.json(0, &["convert", DECISIONS, "-o", json]);
            fs::remove_file(sandbox.path(DECISIONS)).unwrap();
        }
    }
    assert_reversible(
        &sandbox,
        "support-routing",
        &[json],
        &[&["dismiss", "support-routing", "--settlement", "D1"]],
    );
}
