use clarify_core::{Severity, Syntax, lint};

use crate::support::*;

/// `line code`, with `!` after an error.
fn findings(text: &str) -> Vec<String> {
    let syntax = text.starts_with('{').then_some(Syntax::Json);
    let found = lint(text.into(), syntax).unwrap();
    assert_eq!(found.valid, found.diagnostics.iter().all(|d| d.severity == Severity::Warning));
    found
        .diagnostics
        .iter()
        .map(|d| {
            format!("{} {}{}", d.line, d.code, if d.severity == Severity::Error { "!" } else { "" })
        })
        .collect()
}

#[track_caller]
fn check(name: &str, cases: &[(&str, &str, &[&str])]) {
    let file = fixture(name);
    assert_eq!(findings(file.text()), [""; 0]);
    for (old, new, wanted) in cases {
        assert!(file.text().contains(old), "{old}");
        assert_eq!(findings(&file.text().replacen(old, new, 1)), *wanted, "{old:?} as {new:?}");
    }
}

#[test]
fn markdown_clarifications() {
    check(
        BILLING,
        &[
            ("duplicates_removed: 6\n", "", &["1 missing_field!"]),
            ("[Q1, ", "[", &["13 priority"]),
            (" [MUST ANSWER]", " (must answer)", &["13 heading_form"]),
            ("**Answer:**\n\n### Q2", "**Answer:**\n### Q2", &["25 layout"]),
            ("### Q2:", "#### Refinements\n\n### Q2:", &["27 layout"]),
            ("\nB. ", " B. ", &["16 joined_line"]),
            ("question_count: 25", "question_count: 26", &["2 count_mismatch!"]),
            ("[Q1,", "[Q77,", &["6 unknown_question!"]),
            ("### Q3:", "### Q2:", &["39 duplicate_id!"]),
            ("**Recommendation:** A", "**Recommendation:** F", &["13 recommendation!"]),
            ("**Answer:**\n", "", &["13 missing_field!"]),
            ("**Answer:**", "**Answer**:", &["25 label_form"]),
            ("A. Anyone", "a) Anyone", &["16 choice_form"]),
            ("D. Other (please specify)\n", "", &["13 choices"]),
        ],
    );
}

#[test]
fn json_clarifications() {
    check(
        RETURNS,
        &[
            ("\"version\": \"1\",", "", &["1 missing_field!"]),
            ("\"refinement_count\": 3", "\"refinement_count\": 0", &["7 count_mismatch!"]),
            ("\"answer_choice\": \"C\"", "\"answer_choice\": \"Z\"", &["22 unknown_choice!"]),
            (
                "\"parent_question_id\": \"Q1\"",
                "\"parent_question_id\": \"Q2\"",
                &["53 wrong_parent!"],
            ),
            ("\"sections\": [", "\"sections\": [,", &["16 invalid_json!"]),
        ],
    );
}

#[test]
fn decisions_evaluations_plans_and_missions() {
    check(
        "projects/support-routing/context/decisions.md",
        &[
            ("needs-review", "pending", &["8 status!"]),
            ("- **Implication:** This", "This", &["8 missing_field!"]),
            ("inputs: true", "inputs: perhaps", &["5 unreadable_flag!"]),
        ],
    );
    check(
        "projects/warehouse-returns/answer-evaluation.json",
        &[
            ("\"total_count\": 6", "\"total_count\": 9", &["7 count_mismatch!"]),
            ("\"Q2\",\n", "\"Q1\",\n", &["14 duplicate_id!"]),
        ],
    );
    check(
        "projects/audit-export/.mission/plan.json",
        &[("npm test", "sudo npm test", &["1 plan!"])],
    );
    check(
        "projects/audit-export/.mission/mission.md",
        &[("Let admins download their organisation's audit log", "", &["1 missing_field!"])],
    );
}

#[test]
fn answers_that_markdown_tools_would_delete() {
    for (answer, is_deletable) in [
        ("B", true),
        ("Postgres", true),
        ("A (mostly)", true),
        ("BとC", true),
        ("B — Blue", false),
        ("two words", false),
        ("", false),
    ] {
        assert_eq!(
            findings(&format!("## Question 1\nWhich?\n\n[Answer]: {answer}\n"))
                == ["4 deletable_answer"],
            is_deletable,
            "{answer}"
        );
    }
}
