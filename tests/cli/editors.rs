//! What the person types outside Clarify, who said what, and changes that are none.

use std::time::SystemTime;

use crate::sandbox::{KITES, NONE, Ran, Sandbox, each, list};

const FILE: &str = "clarifications.md";

fn with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rested(FILE, text);
    sandbox
}

#[test]
fn an_edit_that_a_stale_rewrite_takes_back_is_in_the_history() {
    let sandbox = with(KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.rewrite(FILE, ":** A", ":** C");
    assert_eq!([sandbox.lost("."), sandbox.lost(".")], [["Q1"], ["Q1"]]);
    sandbox.rewrite(FILE, ":** C", ":** A");
    let history = sandbox.json(0, &["history", FILE]);
    let said: Vec<_> = list(&history["entries"])
        .map(|entry| (entry["answer"]["choices"][0].as_str(), entry["by"].as_str()))
        .collect();
    assert_eq!(said, [(Some("Paper"), Some("Dana")), (Some("Silk"), None)]);
}

#[test]
fn a_typed_letter_does_not_change_its_meaning_with_the_order_of_the_choices() {
    let sandbox = with(&KITES.replacen(":**", ":** A", 1));
    assert_eq!(sandbox.lost("."), NONE);
    sandbox.rewrite(
        FILE,
        "A. Paper\nB. Nylon\nC. Silk\n\n**Answer:** A",
        "A. Silk\nB. Paper\nC. Nylon\n\n**Answer:** B",
    );
    assert_eq!(sandbox.lost("."), NONE);
    sandbox.rewrite(FILE, "A. Silk\nB. Paper", "A. Paper\nB. Silk");
    sandbox.rewrite(FILE, "Which sail?", "Which _sail_?");
    assert_eq!(sandbox.lost("."), ["Q1"]);
    sandbox.json(0, &["restore", FILE, "--keep-mine"]);
    assert_eq!(sandbox.question(FILE, "Q1")["answer"]["choices"][0], "A");
}

#[test]
fn an_answer_kept_from_the_file_is_guarded_also_when_it_is_an_earlier_one() {
    let sandbox = with(KITES);
    sandbox.choose(FILE, "Q1", "A");
    sandbox.choose(FILE, "Q1", "B");
    for (old, typed) in [(":** B", ":** A"), (":** A", ":** C")] {
        sandbox.rewrite(FILE, old, typed);
        assert_eq!(sandbox.lost("."), ["Q1"]);
        sandbox.json(0, &["restore", FILE, "--keep-file"]);
        assert_eq!(
            (sandbox.lost(".").len(), sandbox.question(FILE, "Q1")["answer"]["by"].as_str()),
            (0, Some("Dana"))
        );
    }
}

#[test]
fn choices_that_differ_only_in_case_or_a_star_are_two() {
    for twins in ["A. userId\nB. UserId", "A. logs/\nB. logs/*"] {
        let sandbox = with(&KITES.replace("A. Paper\nB. Nylon", twins));
        sandbox.choose(FILE, "Q1", "A");
        sandbox.rewrite(FILE, ":** A", ":** B");
        assert_eq!(sandbox.lost("."), ["Q1"]);
        sandbox.json(0, &["restore", FILE, "--keep-mine"]);
        assert!(sandbox.read(FILE).contains(":** A"));
    }
}

#[test]
fn a_change_of_style_raises_no_alarm_and_lifts_no_contradiction() {
    const WORDS: &str = "the *café's* \"menu\" at https://a.example for user_id 7";
    let sandbox = with(&format!(
        "### Q1: Menu\nIs it {WORDS}?\n\n- one\n- two\n\nA. Only {WORDS}\nB. No\n\n**Answer:**\n\n##### R1.1: Day\nWhen?\n\n**Answer:**\n"
    ));
    sandbox.json(0, &["answer", FILE, "Q1", "--choice", "A", "--text", &format!("See {WORDS}")]);
    sandbox.json(0, &["answer", FILE, "R1.1", "--text", "Daily"]);
    sandbox.write("answer-evaluation.json", r#"{"per_question": [{"question_id": "Q1", "verdict": "contradictory", "contradicts": "R1.1"}]}"#);
    let codes = || each(&sandbox.check(".")["blockers"], "code").join(" ");
    let styles = [
        ("*café's*", "_café's_"),
        ("\n- ", "\n* "),
        ("user_id", "user\\_id"),
        ("https://a.example", "<https://a.example>"),
        ("'s", "’s"),
        ("\"menu\"", "“menu”"),
        ("é", "e\u{301}"),
        (" 7", "\u{a0}7"),
        ("Q1: Menu", "Q1: Menu (answered)"),
        ("Day", "Day ✅"),
    ];
    assert_eq!(codes(), "contradiction");
    for (old, new) in styles {
        sandbox.write_rested(FILE, sandbox.read(FILE).replace(old, new));
        assert_eq!(codes(), "contradiction", "{new}");
    }
    sandbox.rewrite(FILE, "See the", "Skip the");
    assert_eq!(sandbox.lost("."), ["Q1"]);
}

#[test]
fn touching_the_evaluation_revives_no_dismissed_contradiction() {
    let sandbox = Sandbox::with_samples();
    sandbox.json(0, &["dismiss", "warehouse-returns", "--contradiction", "Q6"]);
    let has_contradiction =
        || each(&sandbox.check("warehouse-returns")["blockers"], "code").contains(&"contradiction");
    let evaluation = "warehouse-returns/answer-evaluation.json";
    std::fs::File::open(sandbox.path(evaluation)).unwrap().set_modified(SystemTime::now()).unwrap();
    assert!(!has_contradiction());
    sandbox.rewrite(evaluation, "\"contradicts\": \"", "\"contradicts\": \"Q1 ");
    assert!(has_contradiction());
}

#[test]
fn the_name_is_the_variable_else_the_setting_else_gits() {
    let sandbox = with(KITES);
    sandbox.git("init");
    sandbox.git("config user.name Robin");
    let by = |variable: &str| {
        Ran::of(
            sandbox.clarify(&["answer", FILE, "Q1", "--choice", "A"]).env("CLARIFY_USER", variable),
        );
        sandbox.question(FILE, "Q1")["answer"]["by"].clone()
    };
    assert_eq!(by(""), "Robin");
    sandbox.write(sandbox.data_dir().join("settings.json"), r#"{"version": 1, "name": "Sam"}"#);
    assert_eq!([by(""), by("Alex")], ["Sam", "Alex"]);
    sandbox.write(FILE, KITES);
    sandbox.json(0, &["restore", FILE]);
    assert_eq!(sandbox.question(FILE, "Q1")["answer"]["by"], "Alex");
}

#[test]
fn an_answer_that_appears_under_an_open_question_waits_to_be_confirmed() {
    let sandbox = with(&KITES.replacen(":**", ":** A", 1));
    assert_eq!(
        sandbox.json(0, &["check", "--strict", "--allow-unsent"])["warnings"],
        serde_json::json!([])
    );
    sandbox.write(FILE, sandbox.read(FILE).trim_end().to_owned() + " B\n");
    assert!(sandbox.check(".")["warnings"][0].as_str().unwrap().ends_with("confirm: Q2."));
    assert_eq!(
        each(&sandbox.json(1, &["check", "--strict", "--allow-unsent"])["blockers"], "code"),
        ["answers_unconfirmed"]
    );
    assert_eq!(sandbox.json(0, &["answer", FILE, "Q2", "--confirm"])["answer"]["by"], "Dana");
    assert_eq!(
        sandbox.json(0, &["check", "--strict", "--allow-unsent"])["warnings"],
        serde_json::json!([])
    );
}

#[test]
fn a_question_that_was_answered_before_offers_that_answer_and_never_takes_it() {
    let sandbox = Sandbox::new();
    let (first, second) = ("aidlc-docs/inception/one.md", "aidlc-docs/construction/two.md");
    sandbox.write(first, "## Question 4\nWhich sail?\n\nA) Paper\nB) Nylon\n\n[Answer]:\n");
    sandbox.write(
        second,
        "## Question 1\nWhich *sail*?\n\nA) Nylon\nB) Paper\nC) Silk\n\n[Answer]:\n",
    );
    sandbox.json(2, &["answer", second, "Q1", "--reuse"]);
    sandbox.choose(first, "Q4", "B");
    let question = sandbox.question(second, "Q1");
    let earlier = &question["earlier_answer"];
    assert_eq!([&earlier["file"], &earlier["id"], &earlier["by"]], [first, "Q4", "Dana"]);
    assert!(
        question["open"] == true
            && sandbox
                .run(&["show", second])
                .out
                .contains(&earlier["time"].as_str().unwrap()[..10])
    );
    assert_eq!(sandbox.json(0, &["answer", second, "Q1", "--reuse"])["answer"]["choices"][0], "A");
}

#[test]
fn a_questions_json_has_what_its_schema_names() {
    let sandbox = with(KITES);
    let names = |object: &serde_json::Value| {
        object.as_object().unwrap().keys().cloned().collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        names(&sandbox.question(FILE, "Q1")),
        names(&sandbox.json(0, &["schema", "answer"])["properties"])
    );
}

#[test]
fn a_stock_phrase_under_many_titles_brings_no_earlier_answer() {
    let offered = |titles: &[&str]| {
        let question =
            |(title, n)| format!("### Q{n}: {title}\nWhich do you prefer?\n\n**Answer:**\n\n");
        let sandbox = with(&titles.iter().zip(1..).map(question).collect::<String>());
        sandbox.say(FILE, "Q1", "Red");
        sandbox.question(FILE, "Q2")["earlier_answer"]["answer"]["text"].clone()
    };
    assert_eq!(offered(&["Sail", "The sail, again"]), "Red");
    assert!(offered(&["Sail", "Tail", "Line", "Reel"]).is_null());
}
