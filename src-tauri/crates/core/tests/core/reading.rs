use clarify_core::{Kind, Syntax};

use crate::support::*;

const CHOICES: &str =
    "### Q1: Colour\nWhich one?\n\nA. Red\nB. Deep blue.\nC. Green\nD. Other (please specify)\n\n";

#[test]
fn labels_wrappers_and_other_ids() {
    let file = fixture("odd/labelled.md");
    assert_eq!(
        outline(&file),
        "# Timetables
DQ1 How early may a bus leave? [ABC*] >B =-
DQ2! Holiday service [AB] >A =-
# Fares
Q23.1 Transfers [ABC] >? =|A mix of the first two"
    );
    let first = file.document.question("DQ1").unwrap();
    assert_eq!(
        first.text,
        "Drivers who run early strand people who were on time.\n\nWhat counts as leaving early?"
    );
    assert_eq!(
        first.choices[0].text,
        "Any departure before the printed minute -- strict, and easy to measure"
    );
    assert_eq!(
        file.document.question("DQ2").unwrap().choices[0].text,
        "**Sunday timetable**: no new printing"
    );
    assert_eq!(diagnostics(&file), [(5, "count_mismatch"), (7, "yaml_slip")]);
}

#[test]
fn boxes_comments_fences_groups_and_refinements_by_id() {
    let file = fixture("odd/boxes.md");
    assert_eq!(
        outline(&file),
        "#
Q1 Who gets a plot first? [ABC*] >- =B|
  R1.2 Do balconies count as gardens? [AB] >B =-
  R1.1 Is proof needed? [AB] >- =B|but spot checks are fine.⏎⏎A neighbour's word is enough.
    R1.1a How often are spot checks made? [] >- =|a bit of both
# Water
Q2! Are hoses allowed? [AB] >B =A|
R7.1 A follow-up with no parent [] >- =-"
    );
    let note = &file.document.notes[0];
    assert_eq!(
        (note.kind.as_str(), &note.mentions[..]),
        ("contradiction", &["Q2".to_owned(), "R1.1a".into()][..])
    );
    assert_eq!(diagnostics(&file), [(51, "orphan_refinement")]);
}

#[test]
fn json_with_parts_missing() {
    let file = fixture("odd/compact.json");
    assert_eq!(outline(&file), "#\nQ1! Venue [AB*] >q1_c1 =-\nQ2 Guests [] >- =|About forty");
    assert_eq!(file.document.question("Q1").unwrap().choices[0].text, "Café");
    assert_eq!(file.document.warning.unwrap().message, "Few sources were found");
    assert_eq!((file.document.error, file.document.notes[0].mentions.len()), (None, 2));
}

#[test]
fn json_answers_lose_exactly_the_choices_own_words() {
    assert_eq!(
        outline(&fixture(RETURNS)).lines().skip(1).take(3).collect::<Vec<_>>(),
        [
            "Q1! Return window [ABCD*] >B =C|Electronics get less time than clothing.",
            "  R1.1 Window for electronics [ABC*] >B =B|",
            "    R1.1a Opened electronics [ABC*] >B =-",
        ]
    );
}

#[test]
fn answers() {
    let cases = [
        ("B", "B|"),
        ("b", "B|"),
        ("**B**", "B|"),
        ("B.", "B|"),
        ("(B)", "B|"),
        ("B - note", "B|note"),
        ("B -- note", "B|note"),
        ("B — note", "B|note"),
        ("B) note", "B|note"),
        ("B. note", "B|note"),
        ("A (note)", "A|note"),
        ("B, but later", "B|but later"),
        ("B — Deep blue", "B|"),
        ("b) Deep blue. — mostly", "B|mostly"),
        ("deep  blue", "B|"),
        ("**B — note**", "B|note"),
        ("Ｂ", "B|"),
        ("ｂ（たぶん）", "B|たぶん"),
        ("ＡＩに任せる", "|ＡＩに任せる"),
        ("\nB\n\nSecond thoughts.", "B|Second thoughts."),
        ("D", "D|"),
        ("D — teal", "D|teal"),
        ("A mix of the first two", "|A mix of the first two"),
        ("a bit of both", "|a bit of both"),
        ("A/B test it", "|A/B test it"),
        ("A-list only", "|A-list only"),
        ("A.I. decides", "|A.I. decides"),
        ("A, B", "|A, B"),
        ("Z", "-"),
        ("Redder", "|Redder"),
        ("", "-"),
        ("(accepted recommendation)", "-"),
        ("*Pending*", "-"),
        ("<!-- your turn -->", "-"),
        ("B\n\n---\n\nThanks!", "B|"),
        ("\n\n**Why it matters:** money", "-"),
        ("B\n- **Cost:** low", "B|- **Cost:** low"),
    ];
    for (written, wanted) in cases {
        let file = read(format!("{CHOICES}**Answer:** {written}\n"));
        assert_eq!(answer_of(file.document.question("Q1").unwrap()), wanted, "{written:?}");
    }
}

#[test]
fn answer_labels() {
    for line in [
        "**Answer:** B",
        "**Answer**: B",
        "  **ANSWER:**B",
        "- Answer: B",
        "answer: **B**",
        "**Answer: B**",
        "__Answer:__ B",
        "**Answer :** B",
        "**Answer:**\u{a0}B  ",
        "-\u{a0}**Your\u{a0}answer:**\u{a0}B",
    ] {
        let file = read(format!("{CHOICES}{line}\n"));
        assert_eq!(answer_of(file.document.question("Q1").unwrap()), "B|", "{line:?}");
        assert_eq!(
            answer_of(answered(&file, "Q1", answer("C", "")).document.question("Q1").unwrap()),
            "C|"
        );
    }
}

#[test]
fn no_break_spaces_hide_no_field_of_a_decision() {
    let fields = "- **Original question:** Why?\n- **Decision:** So.\n- **Status:** needs-review\n";
    let document = read(format!("### D1: Sail\n{}", fields.replace(' ', "\u{a0}"))).document;
    assert_eq!(document.decisions[0].original_question, "Why?");
    assert_eq!(document.awaiting_review(), ["D1"]);
}

#[test]
fn an_answer_in_a_list_item_ends_with_it() {
    let file = read(format!("{CHOICES}- Answer: B\n  as agreed\n- Owner: Sam\n"));
    assert_eq!(answer_of(file.document.question("Q1").unwrap()), "B|as agreed");
}

#[test]
fn other_with_no_text_is_open() {
    assert!(read(format!("{CHOICES}**Answer:** D\n")).document.question("Q1").unwrap().open);
    assert!(
        !read("### Q1: Who?\nA. Other teams own it\nB. We do\n**Answer:** A")
            .document
            .question("Q1")
            .unwrap()
            .open
    );
}

#[test]
fn recommendations() {
    let cases = [
        ("A — why", Some("A"), "why"),
        ("b) — why", Some("B"), "why"),
        ("a -- why", Some("A"), "why"),
        ("\nC — why,\nwrapped", Some("C"), "why,\nwrapped"),
        ("Deep blue", Some("B"), ""),
        ("Green — it is calm", Some("C"), "it is calm"),
        ("F — no such choice", Some("F"), "no such choice"),
        ("a for analytics, d for compliance", None, "a for analytics, d for compliance"),
        ("c plus d — both", None, "c plus d — both"),
        ("A or B", None, "A or B"),
        ("A — if small, B — if large", None, "A — if small, B — if large"),
    ];
    for (written, choice, text) in cases {
        let file = read(format!("{CHOICES}**Recommendation:** {written}\n\n**Answer:**\n"));
        let found = file.document.question("Q1").unwrap().recommendation.clone().unwrap();
        assert_eq!((found.choice.as_deref(), found.text.as_str()), (choice, text), "{written:?}");
    }
}

#[test]
fn twenty_six_choices_and_a_lettered_list_before_them() {
    let choices: String =
        ('A'..='Z').map(|letter| format!("{letter}. Choice {letter}\n")).collect();
    let file = read(format!(
        "### Q1: Many\nWe have:\na) apples\nb) pears\n\nWhich?\n\n{choices}\n**Answer:** Z\n"
    ));
    let question = file.document.question("Q1").unwrap();
    assert_eq!(
        (question.choices.len(), question.text.as_str(), question.open),
        (26, "We have:\n\na) apples\nb) pears\n\nWhich?", false)
    );
}

#[test]
fn an_id_used_twice_can_be_answered_twice() {
    let file = read("### Q1: Same\n**Answer:**\n### Q1: Same\n**Answer:**\n");
    assert_eq!(diagnostics(&file), [(3, "duplicate_id")]);
    assert!(file.document.question("Q1").unwrap_err().to_string().contains("Q1#2 (line 3)"));
    assert_eq!(
        answered(&file, "Q1#2", answer("", "two")).text(),
        "### Q1: Same\n**Answer:**\n### Q1: Same\n**Answer:** two\n"
    );
}

#[test]
fn a_fence_or_comment_that_never_ends_hides_nothing() {
    for (opening, code) in [("```", "unclosed_fence"), ("<!--", "unclosed_comment")] {
        let file = read(format!("### Q1: One\n{opening}\n**Answer:**\n### Q2: Two\n**Answer:**\n"));
        assert_eq!((file.document.questions().count(), diagnostics(&file)), (2, vec![(2, code)]));
    }
}

#[test]
fn a_scope_stub_has_advice_and_no_questions() {
    let document = fixture("projects/company-operations/context/clarifications.md").document;
    assert_eq!((document.kind, document.questions().count()), (Kind::Clarifications, 0));
    assert!(document.scope_advice.contains("2. **Purchase approvals:**"));
}

#[test]
fn every_way_of_saving_reads_the_same() {
    for name in
        [BILLING, RETURNS, "odd/decisions-loose.md", "odd/mission-bare.md", "aidlc/latin.md"]
    {
        let original = fixture(name);
        let text = original.text();
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let ends = ["\n", "\r\n", "\r\n", "\n"].into_iter().cycle();
        let ways = [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.lines()
                .zip(ends)
                .map(|(line, end)| format!("{line}{end}"))
                .collect::<String>()
                .into_bytes(),
            text.trim_end().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (way, bytes) in ways.into_iter().enumerate() {
            assert_eq!(
                serde_json::json!(read(bytes).document),
                serde_json::json!(original.document),
                "{name}, way {way}"
            );
        }
    }
}

#[test]
fn a_key_is_the_content_and_not_the_number() {
    let key = |text: &str| read(text).document.questions().last().unwrap().key.clone();
    let original = key("### Q1: Colour\nWhich one is best?\nA. Red\nB. Blue\n**Answer:**");
    // Journals hold these keys, so this value is part of their format.
    assert_eq!(original, "78a87caf17c7553e");
    assert_eq!(
        original,
        key(
            "### Q7: Colour [MUST ANSWER]\nWhich one\nis best?\n\na) Blue\nb) Red (recommended)\n**Answer:** a"
        )
    );
    assert_ne!(original, key("### Q1: Colour\nWhich one is worst?\nA. Red\nB. Blue\n**Answer:**"));
    assert_ne!(original, key("### Q1: Colour\nWhich one is best?\nA. Red\nB. Green\n**Answer:**"));
    assert_ne!(
        key("### Q1: Cats\n##### R1.1: How many?"),
        key("### Q1: Dogs\n##### R1.1: How many?")
    );
}

#[test]
fn invalid_json_names_the_line_and_the_column() {
    let message = |text: &str| {
        clarify_core::ParsedFile::read_as(text, Some(Syntax::Json)).unwrap_err().to_string()
    };
    assert_eq!(
        message("{\n  \"é\": 1 2\n}"),
        "line 2, column 10: invalid JSON: expected `,` or `}`"
    );
    assert_eq!(
        message("{\r  \"sections\": ["),
        "line 2, column 15: invalid JSON: the file ends too soon; it may be cut short"
    );
}

#[test]
fn a_later_answer_line_never_stands_in_for_a_questions_own() {
    let file = read(format!(
        "{CHOICES}**Answer:** B\n\n**Follow-up:** Shade?\n\n**Answer:** dark\n\n**Q2: Size [MUST\u{a0}ANSWER]**\n**Answer:** big\n\n### [MUST ANSWER] Q3: Shape\n**Answer:**\n**Answer:** round\n"
    ));
    assert_eq!(
        outline(&file),
        "#\nQ1 Colour [ABCD*] >- =B|\nQ2! Size [] >- =|big\nQ3! Shape [] >- =|round"
    );
    assert_eq!(diagnostics(&file), [(13, "stray_answer")]);
    assert_eq!(diagnostics(&read(format!("{CHOICES}**Answer:** Z\n"))), [(1, "unknown_choice")]);
}

#[test]
fn tags_other_and_recommendations_in_their_rarer_forms() {
    let cases = [
        ("### Q1: Size \\[MUST ANSWER\\]", "Q1! Size [] >- =-"),
        ("### Q1 [MUST ANSWER]: Size", "Q1! Size [] >- =-"),
        ("### Q1: Size\n**[MUST ANSWER]** How big?", "Q1! Size [] >- =-"),
        ("### Q1: Size\nIs this a [MUST ANSWER] one?", "Q1 Size [] >- =-"),
        (
            "### Q1: Area\nA. Other (non-EU) regions\nB. Other (say which): ___",
            "Q1 Area [AB*] >- =-",
        ),
        ("### Q1: When\n- [ ] Daily\n- [x] Other: every hour", "Q1 When [AB] >- =B|"),
        ("### Q1: When\n- [ ] Daily\n- [x] Other: please say", "Q1 When [AB*] >- =B|"),
        (
            "### Q1: Which\nA. Both (recommended for two)\nB. Neither (Recommended)",
            "Q1 Which [AB] >B =-",
        ),
        (
            "### Q1: When\n- [ ] Other (please specify) below\n- [x] Other: [your answer]",
            "Q1 When [A*B*] >- =B|",
        ),
        ("### Q1: 色\nＡ）赤\nＢ）青\n\n**Answer:** Ｂ", "Q1 色 [AB] >- =B|"),
        (
            r#"{"questions": [{"id": "Q1", "title": "Loose", "must_answer": true}]}"#,
            "Q1! Loose [] >- =-",
        ),
        (
            r#"{"questions": [{"id": "Q1", "title": "T", "choices": ["x", "y"], "answer_choice": ["B"]}]}"#,
            "Q1 T [AB] >- =B|",
        ),
        (
            r#"{"questions": [{"id": "Q1", "title": "T", "choices": ["x", "y"], "answer_choice": ["A", "B"]}]}"#,
            "Q1 T [AB] >- =|A, B",
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(&read(text)), format!("#\n{wanted}"), "{text}");
    }
}

#[test]
fn a_question_among_the_notes_is_reported() {
    let file =
        read("### Q1: A\n## Needs Clarification\n### Q1: Vague\nWhy?\n### Q2: B\n**Answer:**");
    assert_eq!((file.document.notes.len(), diagnostics(&file)), (2, vec![(6, "stray_answer")]));
}
