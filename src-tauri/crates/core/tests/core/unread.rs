//! What is not clearly an answer stays open, and what cannot be placed blocks.

use clarify_core::check::{BlockerCode, Remedy};
use clarify_core::{AnswerSource, Error, ParsedFile, Syntax};

use crate::support::*;

const CLARIFICATIONS: &str = "### Q1: Sail [MUST ANSWER]\nWhich?\n\nA. Paper\nB. Nylon\nC. Other (please specify)\n\n**Answer:**";
const AIDLC: &str = "## Question 1\nWhich?\n\nA) Paper\nB) Nylon\nX) Other\n\n[Answer]:";
const MISSION: &str =
    "# MISSION\nstatus: clarifying\n## NEED_CLARIFICATION\n- [ ] Which?\n  **Answer:**";

fn json(members: &str) -> ParsedFile {
    read(format!(
        r#"{{"questions": [{{"id": "Q1", "title": "T", "must_answer": true, "choices": ["x", "y"], {members}}}]}}"#
    ))
}

fn in_every_format(words: &str) -> [ParsedFile; 4] {
    let [first, second, third] =
        [CLARIFICATIONS, AIDLC, MISSION].map(|text| read(format!("{text} {words}\n")));
    [first, second, third, json(&format!(r#""answer_text": {words:?}"#))]
}

#[test]
fn a_placeholder_is_no_answer_unless_the_person_gives_it() {
    for words in [
        "TBD",
        "todo",
        "...",
        "…",
        "?",
        "_(unanswered)_",
        "[A/B/C/D]",
        "<your answer>",
        "[Enter your choice]",
        "Other",
        "null",
        "未回答",
    ] {
        for file in in_every_format(words) {
            assert!(!checked(&file).ready, "{}", file.text());
            let given = answered(&file, "Q1", answer("", words));
            assert_eq!(given.document.question("Q1").unwrap().reply().unwrap().text, words);
            let asks_back = given.document.question("Q1").unwrap().non_answer.is_some();
            assert_eq!(asks_back, words == "?");
            assert!(asks_back || checked(&given).ready, "{}", given.text());
        }
    }
    for words in ["None", "No", "Pending orders only", "**No**, never"] {
        assert!(in_every_format(words).iter().all(|file| checked(file).ready), "{words}");
    }
}

#[test]
fn text_below_a_blank_answer_is_offered_and_one_step_makes_it_the_answer() {
    for text in [CLARIFICATIONS, AIDLC] {
        let file = read(format!("{text}\n\nNylon lasts longer.\n"));
        let question = file.document.question("Q1").unwrap();
        assert!(question.open);
        let offered =
            question.answer_for(question.possible_answer.as_ref().unwrap(), AnswerSource::Chosen);
        let confirmed = answered(&file, "Q1", Some(offered));
        assert!(questions(&confirmed).ends_with("=|Nylon lasts longer."));
        assert_eq!(confirmed.text().matches("lasts longer").count(), 1);
        for after in
            ["</content>", "Let me know when you are done.", "**Follow-up:** And the tail?"]
        {
            assert!(!checked(&read(format!("{text}\n\n{after}\n"))).ready, "{after}");
        }
    }
}

#[test]
fn a_choice_that_does_not_exist_is_named() {
    for file in [
        json(r#""answer_choice": "null""#),
        json(r#""answer_choice": "F""#),
        read(format!("{AIDLC} F")),
    ] {
        let check = checked(&file);
        assert!(!check.ready && check.warnings[0].contains("none of its choices"), "{check:?}");
    }
}

#[test]
fn questions_under_other_ids_and_slots_in_other_places_are_read() {
    let cases = [
        (
            format!("{CLARIFICATIONS} A\n\n#### Follow-up\nHow heavy?\n\n**Answer:**"),
            "Q1a! Follow-up [] >- =-",
        ),
        (
            format!("{CLARIFICATIONS} A\n\n### F1: Weight\nHow heavy?\n\n**Answer:**"),
            "F1! Weight [] >- =-",
        ),
        (
            format!("{AIDLC} A\n\n## Question 2\nHow heavy?\n\n> [Answer]:"),
            "Q2 How heavy? [] >- =-",
        ),
        (
            format!("{AIDLC} A\n\n## More\n- [ ] Q2: How heavy? **[Answer]:**"),
            "Q2 How heavy? [] >- =-",
        ),
        (
            format!(
                "{AIDLC} A\n\n## Question 2\nWhich?\n\n| | |\n|-|-|\n| A | x |\n| B | y |\n\n[Answer]:"
            ),
            "Q2 Which? [AB] >- =-",
        ),
        (
            format!("{AIDLC} A\n\n## Question 2\nWhich?\n\n**Choices**: A) x B) y\n\n[Answer]:"),
            "Q2 Which? [AB] >- =-",
        ),
        (MISSION.replace("clarifying", "thinking"), "Q1! Which? [] >- =-"),
    ];
    for (text, last) in cases {
        let file = read(&*text);
        assert_eq!(
            (questions(&file).lines().last(), checked(&file).ready),
            (Some(last), false),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_placed_blocks_with_its_line() {
    let cases = [
        (
            read(format!("{CLARIFICATIONS} A\n\n**Follow-up:** How heavy?\n\n**Answer:**")),
            12,
            "stray_answer",
        ),
        (
            read(format!("{CLARIFICATIONS} A\n\n## More\n- **[MUST ANSWER]** How heavy?")),
            11,
            "stray_question",
        ),
        (
            read(format!(
                "Here it is:\n\n---\nscope_recommendation: true\n---\n{CLARIFICATIONS} A"
            )),
            4,
            "stray_flag",
        ),
        (read(format!("{AIDLC} A\n\n## Question 2\nHow heavy?")), 10, "missing_slot"),
        (read(format!("{AIDLC} A\n\n## Sizes\n| How heavy? | [Answer]: |")), 11, "stray_answer"),
        (read(format!("{MISSION} Nylon\n\n**[critical]** How heavy?")), 7, "stray_question"),
        (
            json("\"answer_choice\": \"A\",\n\"follow_ups\": [{\"must_answer\": true}]"),
            2,
            "stray_question",
        ),
    ];
    for (file, line, code) in cases {
        let unread: Vec<_> =
            file.document.unread.iter().map(|unread| (unread.line, unread.code)).collect();
        assert_eq!(unread, [(line, code)], "{}", file.text());
        let [blocker] = &checked(&file).blockers[..] else { panic!("{}", file.text()) };
        assert_eq!(
            (blocker.code, blocker.remedy),
            (BlockerCode::GuardUnknown, Remedy::ReviewUnread)
        );
        assert!(blocker.summary.contains(&format!("file: line {line}: ")));
    }
}

#[test]
fn summaries_mentions_samples_and_resolved_items_block_nothing() {
    for after in [
        "## Summary\n**Q1**: Paper",
        "## Next\nA) Review\nB) Approve",
        "---\nFill in each [Answer]: tag.",
        "## Sample\n\nSo:\n\n    [Answer]:",
        "## Old\n- ~~Which tail?~~ (resolved) [Answer]:",
    ] {
        assert!(checked(&read(format!("{AIDLC} A\n\n{after}\n"))).ready, "{after}");
    }
}

#[test]
fn a_conflict_in_json_is_named_as_one() {
    let text = "{\n<<<<<<< HEAD\n\"sections\": []\n=======\n\"sections\": [{}]\n>>>>>>> topic\n}";
    assert!(
        matches!(ParsedFile::read_as(text, Some(Syntax::Json)), Err(Error::MergeConflict(cause)) if cause.starts_with("line 2"))
    );
}

#[test]
fn hints_and_forms_at_a_blank_answer_are_no_answer_and_answering_keeps_them() {
    for below in [
        "> Note: this costs more.",
        "_Hint: most pick A._",
        "(e.g. Paper)",
        "[Rationale]:",
        "If X, describe here:",
        "- Name:\n- Size: ___",
        "| Item | Size |\n|-|-|\n| Sail | |",
        "Digest: sha256:00",
    ] {
        for text in [CLARIFICATIONS, AIDLC] {
            let file = read(format!("{text}\n{below}\n"));
            assert!(!checked(&file).ready, "{}", file.text());
            assert!(
                answered(&file, "Q1", answer("B", "")).text().contains(below),
                "{}",
                file.text()
            );
        }
    }
    for words in [
        "Pending user confirmation",
        "(Recommended: A)",
        "（自由記述）",
        "Enter A, B or X",
        "[ ] A  [ ] B",
        "____ ms",
        "{answer}",
        "None yet",
        "Option E",
        "A, E",
    ] {
        assert!(!checked(&read(format!("{AIDLC} {words}\n"))).ready, "{words}");
    }
    assert!(checked(&read(format!("{AIDLC} Nylon lasts longer.\n"))).ready);
}

#[test]
fn only_a_word_about_the_question_itself_makes_it_optional() {
    let cases = [
        (true, "Anything else? (optional)"),
        (true, "This question is optional. Anything else?"),
        (true, "Which weight? (skip if Q1 = A)"),
        (true, "Q1でBを選んだ場合のみ回答してください。"),
        (false, "Which weight? (skip if Q1 = B)"),
        (false, "Which weight? (only if Question 9 is B)"),
        (false, "The form has a phone (optional). Do we verify it?"),
        (false, "The form has:\n\n- name\n- phone (optional)\n\nIs that right?"),
        (false, "Clashes (resolved by time or by hand?)"),
    ];
    for (is_ready, wording) in cases {
        assert_eq!(
            checked(&read(format!("{AIDLC} A\n\n## Question 2\n{wording}\n\n[Answer]:\n"))).ready,
            is_ready,
            "{wording}"
        );
    }
}

#[test]
fn a_question_with_no_place_for_its_answer_blocks() {
    let texts = [
        format!("{AIDLC} A\n\n## Follow-up Questions\n\n1. Which weight?"),
        format!("{AIDLC} A\n\n**Follow-up**: Paper tears. Is that all right?"),
        format!("{AIDLC} A\n\n## More\n| Q2 | Which weight? | |"),
        format!("{MISSION} Nylon\n  - [ ] [CRITICAL] Which weight?"),
        format!("{MISSION} Nylon\n\n## Open questions (round 2)\n- [ ] Which weight?"),
    ];
    for text in texts {
        assert_eq!(read(&*text).document.unread.len(), 1, "{text}");
    }
    for text in [
        format!(
            "{AIDLC} A\n\n## Q2: Tail\n### Q2a: How long?\n[Answer]: A yard\n### Q2b: Which colour?\n[Answer]: Any will do"
        ),
        format!("{MISSION} Nylon\n\n## OPEN QUESTIONS\n- None"),
    ] {
        assert!(checked(&read(&*text)).ready, "{text}");
    }
}
