//! Files as agents, git and formatters really leave them.

use clarify_core::check::BlockerCode;
use clarify_core::{Error, Flag, ParsedFile, Role};

use crate::support::*;

/// Each file of `fixtures/cases`, whether it is ready, and its questions.
#[rustfmt::skip]
const CASES: [(&str, bool, &str); 45] = [
    ("aidlc/answer-after-blank-line", true, "Q1 Where do we rehearse? [ABX*] >- =X|In the school gym, until the hall's roof is mended.\nQ2 How long is a rehearsal? [AB] >- =B|"),
    ("aidlc/answer-heading-above-slot", true, "Q1 Which beach hosts the festival? [AB] >- =A|"),
    ("aidlc/answer-starts-like-placeholder", true, "Q1 Which states send a text message? [] >- =|**pending-pickup(:12) and overdue(:40) only**, since the others need no action."),
    ("aidlc/answer-under-other-label", false, "Q1 Loan size [] >- =-\nQ2 Returns [] >- =-"),
    ("aidlc/answers-gathered-at-end", true, "Q1 Where do the stalls stand? [AB] >- =B|\nQ2 Who supplies the lamps? [AB] >- =A|"),
    ("aidlc/blank-slot-then-answer", true, "Q1 Which clay do beginners use? [AB] >- =A|"),
    ("aidlc/bold-paragraph-as-title", true, "Q1 Is the wall open on Sundays? [AB] >- =A|\nQ2 Question: Safety audit [AB] >- =B|"),
    ("aidlc/bracketed-choices", true, "Q1 Evening [AB] >- =B|"),
    ("aidlc/checklist-mentions-slot", true, "Q1 Which jetty is repaired first? [AB] >- =A|"),
    ("aidlc/choice-pasted-above-slot", false, "Q1 Which clock do we show? [ABC] >- =-"),
    ("aidlc/choice-with-its-label", true, "Q1 Where are orders kept? [AB] >A =A|"),
    ("aidlc/choices-on-one-line", true, "Q1 Which tree goes by the gate? [ABCX*] >- =C|"),
    ("aidlc/dash-choices", false, "Q1 First sailing [AB] >A =B|\nQ2 Bicycles [AB] >- =-"),
    ("aidlc/decorated-tag", false, "Q1 When do orders close? [AB] >- =A|\nQ2 What else should we know about the ovens? [] >- =-\nQ3 Is the plan for the ovens agreed? [] >- =|Agreed on Monday"),
    ("aidlc/escaped-slot", false, "Q1 Which string do we sell? [ABC] >- =-"),
    ("aidlc/exact-gate-answers", false, "Q1 Assumption Confirmation [AB] >- =-\nQ2 Plan Approval [AB] >- =-"),
    ("aidlc/fence-in-choice", true, "Q1 How are the drawers laid out? [ABC*] >- =B|\nQ2 What goes on a label? [ABC*] >- =B|"),
    ("aidlc/follow-up-with-hints", true, "Q1 Who counts [AB] >- =B|\nQ2 Follow-up: What happens to a doubtful sighting? [] >- =|Ask for a photograph"),
    ("aidlc/ideographic-space", true, "Q1 貸出期間はどのくらいですか？ [ABX*] >- =B|夏休みは延長したいです"),
    ("aidlc/inline-slot", false, "Q1 When do orders close? [AB] >- =B|\nQ2.1 Loaves per order: [] >- =|12\nQ2.2 May customers cancel? [] >- =-"),
    ("aidlc/label-taken-as-title", false, "Q1 Tank size [AB] >- =A|\nQ1.1 Follow-up: If B, how large? [] >- =|Does not apply\nQ2 Pump [AB] >- =-\nQ2.1 Follow-up: If A, where does the panel go? [] >- =-"),
    ("aidlc/letter-a-with-words", true, "Q1 How do people pay? [AB] >- =A|with a receipt by mail\nQ2 How many pools are covered? [AB] >- =A|to begin with\nQ3 首页显示什么？ [AB] >- =A|+水温"),
    ("aidlc/letter-lists", true, "Q1 Which sessions can be booked? (select all that apply) [ABCD] >- =A B C|全部\nQ2 Who may cancel a booking? (select all that apply) [ABC] >- =A B|"),
    ("aidlc/mention-taken-as-slot", false, ""),
    ("aidlc/merge-conflict", false, "Q1 Which string do we sell? [AB] >- =-"),
    ("aidlc/next-question-swallowed", true, "Q1 Cleaning [AB] >- =B|\nQ2 How often is the pool drained? [AB] >- =A|"),
    ("aidlc/notes-under-answer", true, "Q1 How do visitors pay? [AB] >- =A|Survey of other museums: four of the five nearby take payment at the door.⏎Second agent's review: the signal on the headland is too weak for online tickets."),
    ("aidlc/optional-left-blank", true, "Q1 Do we ship abroad? [AB] >- =B|\nQ2 Which carrier ships abroad? (only if Question 1 is A) [AB] >- =-\nQ3 Further remarks (optional) [] >- =-"),
    ("aidlc/pasted-choice-with-bullet", true, "Q1 How are singers reminded? [AB] >- =B|"),
    ("aidlc/plan-approval-unlettered", true, "Q1 Plan Approval [AB] >- =A|"),
    ("aidlc/recommendation-in-choice-words", false, "Q1 Which projector? [AB] >A =-\nQ2 Which seats? [AB] >A =-\nQ3 上映日はどうしますか？ [ABC] >B =-\nQ4 간식은 **팝콘 (A)**을 추천합니다. 이대로 할까요? [AB] >A =-"),
    ("aidlc/recommendation-wordings", false, "Q1 How long is a hire? [AB] >A =-\nQ2 보증금은 얼마인가요? [AB] >B =-\nQ3 ¿Dónde se devuelve la bicicleta? [AB] >A =-\nQ4 Are helmets included? [AB] >A =-"),
    ("aidlc/remarks-replace-choices", true, "Q1 How is a cancelled sailing shown? [ABCD] >- =C|"),
    ("aidlc/rule-file-bullet", false, ""),
    ("aidlc/slot-above-choices", false, "Q1 Which string do we sell? [ABC*] >- =-"),
    ("aidlc/subheading-above-slot", false, "Q1 Which string do we sell? [AB] >- =-"),
    ("aidlc/summary-bullet-taken-as-title", false, "Q1 When do we water? [AB] >- =A|\nQ1.1 Consolidated Summary Confirmation [AB] >- =A|\nQ2 Who holds the key to the shed? [AB] >- =-"),
    ("aidlc/translated-answer-label", false, "Q1 貸出期間 [AB] >- =B|\nQ2 予約 [AB] >- =-"),
    ("clarifications/closing-remark", false, "Q1! Sail [ABC*] >- =-"),
    ("clarifications/folded-frontmatter", false, "Q1! Sail [ABC*] >- =A|"),
    ("clarifications/follow-up-id", false, "Q1! Sail [ABC*] >- =A|\nQ1a! Weight [ABC*] >- =-"),
    ("clarifications/no-such-letter", false, "Q1! Sail [ABC*] >- =-"),
    ("clarifications/placeholders", false, "Q1! Sail [ABC*] >- =-\nQ2! Tail [ABC*] >- =-\nQ3! Bag [ABC*] >- =C|"),
    ("clarifications/select-all", false, "Q1! Sails (select all that apply) [ABC*] >- =-"),
    ("missions/resolved-with-date", false, "Q1! Which paper is used? [] >- =-\nQ2! [RESOLVED 2026-07-29] The cover is blue. [] >- =-"),
];

fn case(name: &str) -> ParsedFile {
    fixture(&format!("cases/{name}.md"))
}

#[test]
fn each_case_has_its_right_result_however_it_is_saved() {
    assert_eq!(files_under(&fixtures().join("cases")).len(), CASES.len());
    for (name, is_ready, wanted) in CASES {
        let text = case(name).text().to_owned();
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            text.replace("Answer", "ANSWER"),
            text.replace("Answer", "answer"),
            text.trim_end().to_owned(),
            text,
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let file = read(bytes);
            assert_eq!(
                (&*questions(&file), checked(&file).ready),
                (wanted, is_ready),
                "{name}: {}",
                file.text()
            );
        }
    }
}

#[test]
fn answering_deletes_none_of_the_agents_text() {
    for name in
        ["aidlc/slot-above-choices", "aidlc/subheading-above-slot", "clarifications/closing-remark"]
    {
        for given in [answer("B", ""), answer("", "Whatever is cheaper"), answer("A", "one\n\ntwo")]
        {
            let file = case(name);
            let cleared = answered(&answered(&file, "Q1", given), "Q1", None);
            let mut kept = cleared.text().lines();
            assert!(
                file.text().lines().all(|line| kept.any(|own| own == line)),
                "{}",
                cleared.text()
            );
            assert_eq!(questions(&cleared), questions(&file));
        }
    }
}

#[test]
fn approvals_are_written_exactly_and_a_note_stands_apart() {
    let gates = case("aidlc/exact-gate-answers");
    let both = answered(&answered(&gates, "Q1", answer("A", "")), "Q2", answer("B", "Split it"));
    assert!(both.text().contains("[Answer]: A. Accept assumptions\n"), "{}", both.text());
    assert!(both.text().contains("[Answer]: Request Changes\n\n  Split it"), "{}", both.text());
    for bullets in [
        "- Looks correct\n- Request changes",
        "* **Looks correct**\n* **Request changes**",
        "- \"Looks correct\" — go on\n- \"Request changes\"",
    ] {
        let file = read(format!("## Summary\n\n- One point\n\nRight?\n\n{bullets}\n\n[Answer]:\n"));
        assert!(
            answered(&file, "Q1", answer("A", "")).text().ends_with("[Answer]: Looks correct\n"),
            "{bullets}"
        );
    }
}

#[test]
fn a_digest_is_not_shown_and_another_digest_is_another_question() {
    let file = case("aidlc/plan-approval-unlettered");
    let [old, new] = [file.clone(), read(file.text().replace("v3:0000", "v3:1111"))]
        .map(|file| file.document.question("Q1").unwrap().clone());
    assert_eq!(old.text, "Plan Approval");
    assert_ne!(old.key, new.key);
}

#[test]
fn a_condition_that_is_met_blocks() {
    let file = case("aidlc/optional-left-blank");
    assert_eq!(checked(&answered(&file, "Q1", answer("A", ""))).blockers[0].ids, ["Q2"]);
}

#[test]
fn select_all_takes_several_choices_in_either_form() {
    let markdown = case("clarifications/select-all");
    for file in [markdown.converted(clarify_core::Syntax::Json).unwrap().file, markdown] {
        assert!(questions(&answered(&file, "Q1", answer("A B", "both"))).ends_with("=A B|both"));
    }
}

#[test]
fn check_names_a_letter_that_is_no_choice_and_a_conflict() {
    assert!(
        checked(&case("clarifications/no-such-letter")).warnings[0]
            .contains("with F, which is none of its choices")
    );
    let conflicted = case("aidlc/merge-conflict");
    let [blocker] = &checked(&conflicted).blockers[..] else { panic!() };
    assert!(blocker.code == BlockerCode::MergeConflict && blocker.summary.contains("file: line 9"));
    let key = &conflicted.document.question("Q1").unwrap().key;
    assert!(matches!(
        conflicted.with_answers(&[(key, answer("A", ""))]),
        Err(Error::MergeConflict(_))
    ));
}

/// `fixtures/formatted` is what prettier 3.10, mdformat 1.0 and markdownlint-cli2 0.22 made of these.
#[test]
fn a_formatter_changes_no_question_and_no_guard() {
    let sources = [
        ("billing", BILLING),
        ("scope", "projects/company-operations/context/clarifications.md"),
        ("decisions", "projects/support-routing/context/decisions.md"),
        ("mission", "projects/audit-export/.mission/mission.md"),
        ("kiosk", "projects/library-kiosk/aidlc-docs/inception/requirement-questions.md"),
        ("labelled", "odd/labelled.md"),
        ("mission-bare", "odd/mission-bare.md"),
        ("cjk", "aidlc/cjk.md"),
    ];
    let mut guarded = 0;
    for path in files_under(&fixtures().join("formatted")) {
        let (name, source) =
            sources.iter().find(|(name, _)| path.file_stem().unwrap() == *name).unwrap();
        let (before, after) = (fixture(source), read(std::fs::read(&path).unwrap()));
        // Its one-word answers are link definitions, which these tools delete.
        if *name == "cjk" && !after.document.unread.is_empty() {
            assert!(!checked(&after).ready, "{path:?}");
            continue;
        }
        let facts = |file: &ParsedFile| {
            let words =
                questions(file).replace('⏎', " ").split_whitespace().collect::<Vec<_>>().join(" ");
            let statuses: Vec<_> =
                file.document.decisions.iter().map(|decision| decision.status).collect();
            (words, statuses, file.document.flags.clone(), checked(file).ready)
        };
        assert_eq!(facts(&after), facts(&before), "{path:?}");
        guarded += usize::from(after.document.flags.scope_recommendation == Flag::On);
    }
    assert!(guarded > 1);
}

#[test]
fn what_stands_under_a_blank_slot_is_only_offered_unless_it_picks() {
    let asked = "## Question 1\nWhere?\n\nA) At the door\nB) Online\n\n[Answer]:\n";
    for below in ["Four museums take payment at the door.", "A) At the door\nB) Online"] {
        let file = read(format!("{asked}{below}\n"));
        assert_eq!(questions(&file), "Q1 Where? [AB] >- =-", "{below}");
        assert!(answered(&file, "Q1", answer("B", "")).text().ends_with(&format!("{below}\n")));
    }
    assert_eq!(questions(&read(format!("{asked}B\n"))), "Q1 Where? [AB] >- =B|");
    let file = case("aidlc/answer-under-other-label");
    assert_eq!(
        file.document.question("Q1").unwrap().possible_answer.as_ref().unwrap().text,
        "Five in a season."
    );
}

#[test]
fn a_recommendation_with_a_condition_is_shown_and_never_filled() {
    for (words, wanted) in [
        ("recommended for production use", "-"),
        ("recommended if it rains", "-"),
        ("not recommended", "-"),
        ("recommended for now", "A"),
        ("recommended, no tent needed", "A"),
        ("비가 와도 됨, 기본 권장", "A"),
    ] {
        let file = read(format!(
            "## Question 1\nWhere?\n\nA) Indoors ({words})\nB) Outdoors\n\n[Answer]:\n"
        ));
        assert_eq!(questions(&file), format!("Q1 Where? [AB] >{wanted} =-"));
        assert!(file.document.question("Q1").unwrap().choices[0].text.contains(words));
    }
}

#[test]
fn several_choices_are_offered_where_the_question_says_so_or_has_several() {
    for (asks, given, wanted) in [
        ("Where?", "", false),
        ("Where? Select all that apply.", "", true),
        ("Where?", "A, B", true),
    ] {
        let file = read(format!(
            "## Question 1\n{asks}\n\nA) Indoors\nB) Outdoors\n\n[Answer]: {given}\n"
        ));
        assert_eq!(file.document.question("Q1").unwrap().multiple, wanted, "{asks} {given}");
    }
}

#[test]
fn a_resolved_mark_may_carry_a_date() {
    assert!(
        checked(&answered(&case("missions/resolved-with-date"), "Q1", answer("", "Recycled")))
            .ready
    );
}

#[test]
fn a_reference_to_another_files_question_blocks_nothing_and_a_lost_slot_does() {
    for (above, is_ready) in [
        ("**Q8 Answer**: C, the red one", true),
        ("Q9 spoke of kites.", true),
        ("**Q1**: Name the club.", false),
        ("**Q8**: Which club?", false),
    ] {
        let file =
            read(format!("{above}\n\n## Question 2\nWhich tail?\n\n[Answer]: The long one\n"));
        assert_eq!(checked(&file).ready, is_ready, "{above}");
    }
}

#[test]
fn a_quiz_in_an_agents_instructions_is_no_question_file() {
    let quiz = "### Quiz\n\n**Question 1:**\n\nWhich knot?\n\nA) Bowline\nB) Hitch\n\nYour answer (A or B):\n";
    let role = |text: String| {
        Role::of("tools/lesson.md".as_ref(), true, false, || Some(text.clone().into()), || false)
    };
    assert_eq!(role(format!("---\nname: knots\ndescription: A lesson\n---\n\n{quiz}")), None);
    assert!(role(quiz.into()).is_some());
}

#[test]
fn a_mark_is_the_same_whatever_space_follows_it() {
    let file = case("aidlc/dash-choices");
    assert_eq!(questions(&read(file.text().replace("- A ", "-\u{a0}A\u{a0}"))), questions(&file));
}
