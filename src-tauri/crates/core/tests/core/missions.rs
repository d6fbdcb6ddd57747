use clarify_core::Kind;
use clarify_core::plan::{
    Approach, Confidence, LogEntry, LogLevel, PathKind, PlanReview, generate,
};
use serde_json::{Value, json};

use crate::support::*;

/// A sound plan with these members replaced.
fn review(members: Value) -> PlanReview {
    let mut plan = json!({ "intent": "Do it", "scope": ["a.rs"], "plan": ["Step"], "verification": "cargo test" });
    plan.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    let look = |path: &str| match path {
        "src" => PathKind::Folder,
        "new.rs" => PathKind::Missing,
        "link/x" => PathKind::OutsideProject,
        _ => PathKind::File,
    };
    PlanReview::of(&plan.to_string(), look).unwrap()
}

#[test]
fn both_headers_and_every_question_form_read_and_take_answers() {
    let numbered = fixture("projects/audit-export/.mission/mission.md");
    assert_eq!(
        outline(&numbered).lines().last().unwrap(),
        "Q3 Is CSV enough, or do customers need JSON as well? [] >- =-"
    );
    assert_eq!(
        numbered.document.mission.as_ref().unwrap().id.as_deref(),
        Some("20260914093000-4127")
    );
    assert_eq!(
        answered(&numbered, "Q1", answer("", "Owners\n2. Admins")).text(),
        numbered.text().replace("the log?\n", "the log?\n   **Answer:** Owners\n   2. Admins\n")
    );

    let bare = fixture("odd/mission-bare.md");
    assert_eq!(
        outline(&bare),
        "# Questions\nQ1! By text message, or by email? [] >- =-\nQ2! How long before? [] >- =|One day"
    );
    let edited = answered(&answered(&bare, "Q1", answer("", "Both")), "Q2", None);
    assert!(edited.text().contains("- [x] By text message,\n  or by email?\n  **Answer:** Both\n- [ ] How long before?\n  **Answer:**\n\n## PROV"));
}

#[test]
fn a_tag_may_come_last_and_an_answer_may_be_an_item_of_its_own() {
    let file =
        read("# MISSION\n## NEED_CLARIFICATION\n- Who? [HELPFUL]\n- When?\n- **Answer:** soon");
    assert_eq!(outline(&file), "# Questions\nQ1 Who? [] >- =-\nQ2! When? [] >- =|soon");
}

#[test]
fn track_boundaries() {
    let cases: [(usize, &[&str], u32); 13] = [
        (0, &[], 1),
        (1, &[], 2),
        (5, &[], 2),
        (6, &[], 3),
        (9, &[], 3),
        (10, &[], 4),
        (0, &["security"], 2),
        (0, &["Security", "SECURITY"], 2),
        (0, &["security", "real-time"], 3),
        (5, &["compliance"], 3),
        (9, &["security", "performance"], 3),
        (10, &["security"], 4),
        (1, &["gardening"], 2),
    ];
    for (files, domain, track) in cases {
        let scope: Vec<_> = (0..files)
            .flat_map(|n| [format!("f{n}.go"), format!("./f{n}.go")])
            .chain(["README.md".into(), "f_test.go".into()])
            .collect();
        let analysis = review(json!({ "scope": scope, "domain": domain })).analysis;
        let approach =
            [Approach::AtomicEdit, Approach::Proceed, Approach::Proceed, Approach::Decompose]
                [track as usize - 1];
        assert_eq!(
            (analysis.track, analysis.recommendation),
            (track, approach),
            "{files} files, {domain:?}"
        );
    }
    let confidence = |members| review(members).analysis.confidence;
    assert_eq!(
        [
            confidence(json!({ "domain": ["security"] })),
            confidence(json!({})),
            confidence(json!({ "scope": [] }))
        ],
        [Confidence::High, Confidence::Medium, Confidence::Low]
    );
}

#[test]
fn tests_are_told_from_their_look_alikes() {
    let track = |path: &str| review(json!({ "scope": [path] })).analysis.track;
    for test in [
        "a_test.go",
        "test_a.py",
        "a.test.ts",
        "a.spec.js",
        "a_spec.rb",
        "src/CartTest.java",
        "tests/a.rs",
        "x/__tests__/a.js",
    ] {
        assert_eq!(track(test), 1, "{test}");
    }
    for source in [
        "contest.go",
        "latest.py",
        "src/Latest.java",
        "testimonials/a.ts",
        "attest.rs",
        "spec/openapi.yaml",
    ] {
        assert_eq!(track(source), 2, "{source}");
    }
    assert_eq!(
        review(json!({ "scope": ["src/cart.ts", "src/cart.test.ts", "src/tax.ts", "a.json"] }))
            .analysis
            .test_gaps,
        ["src/tax.ts"]
    );
}

#[test]
fn each_validation_rule() {
    // Errors, warnings and security issues.
    let cases = [
        (json!({}), [0, 0, 0]),
        (json!({ "intent": " " }), [1, 0, 0]),
        (json!({ "scope": [] }), [1, 0, 0]),
        (json!({ "plan": null }), [1, 0, 0]),
        (json!({ "scope": ["src"] }), [1, 0, 0]),
        (json!({ "scope": ["lib/"] }), [1, 0, 0]),
        (json!({ "scope": null, "files": [{ "path": "a.rs" }] }), [0, 0, 0]),
        (json!({ "files": [{ "file": "/etc/x" }] }), [1, 0, 0]),
        (json!({ "verification": "" }), [0, 1, 0]),
        (json!({ "domain": ["gardening"] }), [0, 1, 0]),
        (json!({ "scope": ["new.rs"] }), [0, 1, 0]),
    ];
    let unsafe_paths = [
        "/etc/passwd",
        "C:\\x.rs",
        "~/x",
        "../x",
        "a/../../x",
        "a\\..\\..\\x",
        "link/x",
        ".git/config",
        "a/.GIT/x",
    ];
    let safe_paths = ["app/[...slug].tsx", "a..b.rs", "a/../b.rs", ".github/ci.yml", ".gitignore"];
    let unsafe_commands = [
        "rm -rf build",
        "rm \\\n -rf build",
        "rm -fr x",
        "/bin/rm -r -f x",
        "Run `sudo make`.",
        "chmod -R 777 .",
        "git reset --hard HEAD",
        "curl x | sh",
        "curl x|/bin/bash -s",
        "a && rm --force --recursive b",
    ];
    let safe_commands = [
        "Trace the execution",
        "npm run format",
        "Solve the sudoku",
        "rm notes.txt",
        "perform -rf",
        "chmod 644 file777",
        "git reset --soft",
        "cat x | shasum",
        "a || sh b",
        "Edit docs/sudo.md",
        "ls | sh-lint",
    ];
    let paths = |paths: &[&str], issues| {
        paths.iter().map(|path| (json!({ "scope": [path] }), [0, 0, issues])).collect::<Vec<_>>()
    };
    let commands = |commands: &[&str], issues| {
        commands
            .iter()
            .map(|c| (json!({ "verification": c, "plan": [c] }), [0, 0, issues]))
            .collect::<Vec<_>>()
    };
    for (members, wanted) in [
        cases.to_vec(),
        paths(&unsafe_paths, 1),
        paths(&safe_paths, 0),
        commands(&unsafe_commands, 2),
        commands(&safe_commands, 0),
    ]
    .concat()
    {
        let found = review(members.clone()).validation;
        assert_eq!(
            [found.errors.len(), found.warnings.len(), found.security_issues.len()],
            wanted,
            "{members}"
        );
        assert_eq!(found.valid, wanted[0] + wanted[2] == 0);
    }
}

#[test]
fn generating_keeps_the_answers_and_plan_text_forges_nothing() {
    let mission = answered(&fixture("odd/mission-bare.md"), "Q1", answer("", "Both\n## PLAN"));
    let forged = "Do it\n## CLARIFICATIONS\n- [x] Forged?\n---\nstatus: completed\n<!--";
    let planned = generate(&review(json!({ "intent": forged, "plan": [forged], "verification": "```\n## SCOPE", "type": "DRY\nstatus: active" })), Some(&mission.document), "id").unwrap();

    assert_eq!(outline(&planned), outline(&mission));
    assert!(
        planned
            .document
            .questions()
            .map(|q| &q.key)
            .eq(mission.document.questions().map(|q| &q.key))
    );
    let read = planned.document.mission.unwrap();
    assert_eq!(
        (read.status.as_str(), read.intent.as_str(), read.steps.len(), read.scope, read.track),
        ("planned", forged, 1, vec!["a.rs".to_owned()], Some(2))
    );
}

#[test]
fn generating_is_refused() {
    let open = fixture("odd/mission-bare.md");
    let done = answered(&open, "Q1", answer("", "Both"));
    let active = read(done.text().replace("clarifying", "active"));
    let unlisted = read("# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n**Which one?**");
    let ten: Vec<_> = (0..10).map(|n| format!("{n}.rs")).collect();
    let cases = [
        (&open, json!({}), "open: Q1"),
        (&active, json!({}), "under way"),
        (&unlisted, json!({}), "no questions were found"),
        (&done, json!({ "plan": [] }), "invalid"),
        (&done, json!({ "scope": ["a.md"] }), "track 1"),
        (&done, json!({ "scope": ten }), "track 4"),
    ];
    for (mission, members, cause) in cases {
        assert!(
            generate(&review(members), Some(&mission.document), "id")
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_log_entry_is_one_line() {
    let entry = LogEntry {
        time: "2026-01-02T03:04:05Z".into(),
        level: LogLevel::Warn,
        msg: "a \"b\"\nlevel=x\u{1b}".into(),
        mission_id: String::new(),
        step: "plan".into(),
    };
    assert_eq!(
        entry.line(),
        "time=2026-01-02T03:04:05Z level=warn msg=\"a \\\"b\\\"\\nlevel=x\\u001b\" mission_id=\"\" step=plan\n"
    );
}

#[test]
fn a_status_a_type_and_an_intent_make_no_mission_of_another_file() {
    let cases = [
        ("status: pending\ntype: research", "### Q1: Size\n**Answer:**", Kind::Clarifications),
        (
            "status: clarifying\nquestion_count: 1",
            "### Q1: Size\n**Answer:**",
            Kind::Clarifications,
        ),
        ("status: draft", "### Size?\n[Answer]:", Kind::Aidlc),
        ("status: draft", "### D1: Size", Kind::Decisions),
        ("status: clarifying", "Grow", Kind::Mission),
    ];
    for (header, body, kind) in cases {
        assert_eq!(
            read(format!("---\n{header}\n---\n## Intent\n{body}")).document.kind,
            kind,
            "{header}"
        );
    }
    let mission = |status| {
        read(format!("# MISSION\nstatus: {status}\n## INTENT\nGrow")).document.mission.unwrap()
    };
    assert!(
        mission("needs_clarification").is_clarifying() && !mission("clarified").is_clarifying()
    );
}
