use clarify_core::{Error, Flag, ParsedFile};

use crate::support::*;

#[test]
fn each_limit_is_named() {
    let cases = [
        (" ".repeat((16 << 20) + 1), "16 MiB"),
        (format!("---\na: {}\n---", "x".repeat(256 << 10)), "256 KiB"),
        (format!("{{\"sections\": {}", "[".repeat(100_000)), "64 levels"),
        (format!("---\na: {}\n---", "[".repeat(100_000)), "64 levels"),
        (format!("---\na:\n{}x\n---", "- ".repeat(100)), "64 levels"),
        ("# Q1:\n".repeat(200_001), "200,000 entries"),
        (
            format!(
                r#"{{"sections": [{{"questions": [{}{{}}]}}]}}"#,
                format!(r#"{{"choices": [{}1]}},"#, "1,".repeat(99_999)).repeat(11)
            ),
            "1,000,000 choices",
        ),
    ];
    for (text, limit) in cases {
        assert!(
            matches!(ParsedFile::read(text), Err(Error::Limit(message)) if message.contains(limit)),
            "{limit}"
        );
    }
    assert!(
        ParsedFile::read(format!(
            "{{\"a\": {}{}, \"b\": \"{}\"}}",
            "[".repeat(63),
            "]".repeat(63),
            "[".repeat(99)
        ))
        .is_ok()
    );
}

#[test]
fn aliases_that_would_expand_without_bound_make_the_guards_unknown() {
    let list = |item: &str| vec![item; 5_000].join(",");
    let file =
        read(format!("---\na: &a [{}]\nb: [{}]\n---\n### Q1: Still here\n", list("1"), list("*a")));
    assert!(
        matches!(&file.document.flags.scope_recommendation, Flag::Unknown(cause) if cause.contains("aliases"))
    );
    assert_eq!(
        (diagnostics(&file), file.document.questions().count()),
        (vec![(1, "unreadable_frontmatter")], 1)
    );
    assert_eq!(
        read("---\na: &a true\nscope_recommendation: *a\n---").document.flags.scope_recommendation,
        Flag::On
    );
}

#[test]
fn a_question_under_very_many_lines_is_read() {
    for filler in ["Some words.\n", "1. A point\n", "\n"] {
        let file = read(format!("## Topic\n{}\n[Answer]: Later on\n", filler.repeat(100_000)));
        assert_eq!(Vec::from_iter(file.document.questions().map(answer_of)), ["|Later on"]);
    }
}
