use clarify_core::Kind;
use clarify_core::journal::{Ledger, Resolution};
use pulldown_cmark::Parser;

use crate::support::*;

const OPEN: &str = "## Question 1\nWhich?\n\nA) Red\nB) Blue\nX) Other (after [Answer]: below)\n\n[Answer]:\n\nThanks.\n";

#[test]
fn latin_forms() {
    let file = fixture("aidlc/latin.md");
    assert_eq!(
        outline(&file),
        "# Datos
Q1 ¿Dónde se guardan los pedidos? [ABC*] >- =B|
Q2 ¿Cuánto tiempo se conservan? [AB] >- =A B|
# Entrega
Q3 ¿Quién reparte? [AB] >- =A B|
Q4 ¿En qué horario? [] >- =|Por la mañana,⏎salvo los lunes.⏎⏎En agosto, también por la tarde.
Q5 ¿Se admiten propinas? [AB] >- =B|solo en efectivo
Q6 Is this summary right? [AB] >- =-"
    );
    assert_eq!(
        file.document.question("Q5").unwrap().context,
        "Este párrafo no es parte de la respuesta."
    );
}

#[test]
fn chinese_japanese_and_korean_forms() {
    assert_eq!(
        outline(&fixture("aidlc/cjk.md")),
        "#
Q1 通知の方法はどれにしますか？ [ABCX*] >- =B C|
Q2 配色 [AB] >- =A|
Q3 保存期間 [AB] >- =B|選びます
Q4 是否支持离线使用？ [AB] >A =A|仅限阅读
Q5 결제 수단 [AB] >- =A B|
Q6 배송 지역 [AB] >- =B|제주는 나중에"
    );
}

#[test]
fn repeated_numbers_give_way_to_positions_and_a_checklist_is_no_question() {
    let file = fixture("aidlc/cyrillic.md");
    assert_eq!(
        outline(&file),
        "# Вход\nQ1 Нужен ли пароль? [ABC*] >- =A|\n# Поиск\nQ2 По каким полям искать? [] >- =|По названию и автору"
    );
    assert_eq!(
        (file.document.outro.as_str(), diagnostics(&file)),
        ("## Дальнейшие шаги\n- [ ] Согласовать ответы", vec![])
    );
}

#[test]
fn more_kinds_of_lead() {
    let cases = [
        (
            "# Plan\n## Question 4: Store\nWe need:\n1. speed\n2. safety\n\n**Context**: none\n\nA) x\nB) y\n[Answer]:",
            "Q4 Store [AB] >- =-",
        ),
        (
            "## Open points\n- Which store?\n  [Answer]: files\n- Which host?\n  [Answer]:",
            "Q1 Which store? [] >- =|files\nQ2 Which host? [] >- =-",
        ),
        (
            "1. Which store?\n[Answer]: files\n2. Which host?\n[Answer]: ours",
            "Q1 Which store? [] >- =|files\nQ2 Which host? [] >- =|ours",
        ),
        (
            "Some words.\n\nWhich store\ndo we use?\n\nA) x\nB) y\n\n[Answer]: B because it is small",
            "Q1 Which store do we use? [AB] >- =B|because it is small",
        ),
        (
            "- [ ] **Q2.1** Which store?\n  - [Answer]: A bit of each",
            "Q2.1 Which store? [] >- =|A bit of each",
        ),
        (
            "### Use 2 regions?\n**Options**:\n- A. x\n- B. y\n\n**Recommendation**: B — safer\n\n[Answer]:\n\nNot an answer.",
            "Q1 Use 2 regions? [AB] >B =-",
        ),
        (
            "## Plan\n[Question] Which store?\n[Answer]:\n[Question] Which cache?\n[Answer]: Redis",
            "Q1 Which store? [] >- =-\nQ2 Which cache? [] >- =|Redis",
        ),
        (
            "### Q1 Store\nA) x\nB) y\n[Answer]:\nWhich cache?\nA) r\nB) n\n\n[Answer]:",
            "Q1 Store [AB] >- =-\nQ2 Which cache? [AB] >- =-",
        ),
        ("### Q1 Store\nA) x\nB) y\n\n[Answer]:\n- [ ] Write stories", "Q1 Store [AB] >- =-"),
        (
            "### Q1 Store\n**Option A**: x (Recomendado)\nB、y\nC) Otra\n\n[Answer]: B를 선택",
            "Q1 Store [ABC*] >A =B|선택",
        ),
        (
            "### Q1 Store\nA) x (recommended products)\nB) y\n\n[Answer]: A/B testing",
            "Q1 Store [AB] >- =|A/B testing",
        ),
        (
            "### Q1 Store\n[Answer]: ___\n### Q2 Host\n[Answer]: [Your answer here]",
            "Q1 Store [] >- =-\nQ2 Host [] >- =-",
        ),
        ("A) x\nB) y\n[Answer]: A", "Q1  [AB] >- =A|"),
        (
            "## Question 1\na?\n[Answer]:\n## Follow-up?\n[Answer]:\n## Question 2\nc?\n[Answer]:",
            "Q1 a? [] >- =-\nQ1.1 Follow-up? [] >- =-\nQ2 c? [] >- =-",
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(outline(&read(text)).split_once('\n').unwrap().1, wanted, "{text}");
    }
    assert_eq!(
        read("Put it after [Answer]: please\n```\n[Answer]: A\n```\n[a]: https://a.example")
            .document
            .kind,
        Kind::Unknown
    );
}

#[test]
fn no_answer_is_written_as_a_link_definition() {
    let cases = [
        ("B", "", "B — Blue"),
        ("B", "dark", "B — Blue — dark"),
        ("B A", "", "A, B — Red; Blue"),
        ("X", "teal", "X — teal"),
        ("", "teal", "X — teal"),
        ("", "teal or so", "teal or so"),
        ("", "one two\n\nthree", "one two\n\n  three"),
    ];
    for (choices, text, written) in cases {
        let file = answered(&read(OPEN), "Q1", answer(choices, text));
        assert_eq!(file.text(), OPEN.replace("[Answer]:\n", &format!("[Answer]: {written}\n")));
    }
    for text in ["teal", "(teal)", "青緑", "teal \"dark\"", "<teal>", "— x"] {
        let file = answered(&read("## Q1. Which?\n\n[Answer]:\n"), "Q1", answer("", text));
        assert!(
            Parser::new(file.text()).reference_definitions().get("Answer").is_none(),
            "{}",
            file.text()
        );
    }
}

#[test]
fn a_confirmation_takes_its_own_words_and_an_overtyped_tag_is_put_right() {
    let file = fixture("aidlc/latin.md");
    assert!(answered(&file, "Q6", answer("A", "")).text().ends_with("[Answer]: Looks correct\n"));
    assert_eq!(
        answered(&file, "Q5", answer("A", "")).text(),
        file.text().replace("[B]: solo en efectivo", "[Answer]: A — Sí")
    );
}

#[test]
fn answers_come_back_even_when_every_slot_was_deleted() {
    for name in ["aidlc/cjk.md", "aidlc/cyrillic.md"] {
        let before = fixture(name);
        let mut state = Ledger::default();
        look(&mut state, &before.document);
        let after = read(
            before
                .text()
                .lines()
                .filter(|line| !line.starts_with("[Answer]"))
                .collect::<Vec<_>>()
                .join("\n"),
        );

        let (edits, _) =
            Resolution::Restore.plan(&state.recovery(&after.document), &after.document).unwrap();
        assert_eq!(outline(&after.with_edits(&edits).unwrap().0), outline(&before));
    }
}

#[test]
fn choices_with_no_slot_are_reported_and_can_be_given_one() {
    let file = read(format!("{OPEN}\n## Question 2\nWhen?\n\nA) Now\nB) Later\n"));
    assert_eq!(
        (file.document.questions().count(), diagnostics(&file)),
        (1, vec![(12, "missing_slot")])
    );
    assert_eq!(file.with_answer_lines().unwrap().text(), format!("{}\n[Answer]:\n", file.text()));
}

#[test]
fn a_table_of_choices_may_pad_its_first_column_widely() {
    let table = |pad: &str| {
        let rows = format!("| A{pad} | Red |\n| B{pad} | Blue |\n");
        outline(&read(format!(
            "## Question 1\nWhich?\n\n| Option | Colour |\n|---|---|\n{rows}\n[Answer]: B\n"
        )))
    };
    assert!(table("").contains("[AB] >- =B|"));
    assert_eq!(table(&" ".repeat(300)), table(""));
}

#[test]
fn several_choices_can_come_with_their_words_or_in_full_width_letters() {
    let cases = [
        ("A) Red, B) Blue", "A B|"),
        ("B (Blue) and A (Red) — for now", "A B|for now"),
        ("\n- A) Red\n- B) Blue", "-"),
        ("A) Red, B) is too dark", "A|Red, B) is too dark"),
        ("A) Red, B) Blue is too dark", "A|Red, B) Blue is too dark"),
        ("Ａ，Ｂ", "A B|"),
        ("A、Ｂ", "A B|"),
        ("Ｂ　理由", "B|理由"),
        ("Ｂ．", "B|"),
        ("（Ｂ）", "B|"),
        ("Ｂ、ＡＰＩを使う", "B|ＡＰＩを使う"),
        ("ＡとＢ。急ぎません", "A B|急ぎません"),
    ];
    for (written, wanted) in cases {
        let file = read(OPEN.replace("[Answer]:\n", &format!("[Answer]: {written}\n")));
        assert_eq!(answer_of(file.document.question("Q1").unwrap()), wanted, "{written}");
    }
}

#[test]
fn a_numbered_heading_does_not_take_a_questions_id() {
    let file = read("## Step 1: Storage\n\n### Database\nA) x\nB) y\n\n[Answer]:\n");
    assert_eq!(file.document.question("Q1").unwrap().title, "Database");
}

#[test]
fn a_letter_run_into_a_tag_with_no_colon_is_its_answer() {
    let file = read("## Question 1\nWhich?\n\nA) Red\nB) Blue\n\n[Answer]B\n");
    assert_eq!(outline(&file), "#\nQ1 Which? [AB] >- =B|");
    let key = &file.document.question("Q1").unwrap().key;
    let edited = file.with_answers(&[(key, answer("A", ""))]).unwrap();
    assert!(edited.text().ends_with("\n\n[Answer]: A — Red\n"), "{}", edited.text());
}

#[test]
fn a_bold_line_right_under_a_questions_heading_is_its_text_though_it_names_another() {
    let file =
        read("## Question 1\n**Q5 again: which gate?**\n\nA) North\nB) South\n\n[Answer]: B\n");
    let question = file.document.question("Q1").unwrap();
    assert_eq!((&*question.title, answer_of(question)), ("**Q5 again: which gate?**", "B|".into()));
    assert_eq!((file.document.questions().count(), diagnostics(&file)), (1, vec![]));
}

#[test]
fn an_a_that_ends_every_question_is_offered_as_its_answer() {
    let file = read(
        "## Q1: Gate\nWhich?\n- a) North\n- b) South\nA. b\n\n## Q2: Hour\nWhen?\n- a) Six\n- b) Ten\nA. at dawn\n",
    );
    let offered = file.document.questions().map(|question| {
        assert!(question.open);
        question.possible_answer.as_ref().map(|possible| possible.in_words())
    });
    assert_eq!(Vec::from_iter(offered), [Some("South".into()), Some("at dawn".into())]);
}

#[test]
fn a_tag_that_a_sentence_goes_on_from_is_no_slot() {
    let asked = "## Question 1\nWhich?\n\nA) Red\nB) Blue\n\n[Answer]: B\n";
    for (above, below) in [
        ("> `[Answer]:` 記入が済んだら次へ進みます。\n\n", ""),
        ("", "\n## 다음\n1. 빈 [Answer]:를 채운 뒤 저장합니다.\n"),
    ] {
        let file = read(format!("# Garden\n\n{above}{asked}{below}"));
        let found: Vec<_> = file.document.questions().map(answer_of).collect();
        assert_eq!((found, file.document.unread.len()), (vec!["B|".into()], 0), "{above}{below}");
    }
}

#[test]
fn a_blank_slot_in_code_among_plain_ones_is_still_a_slot() {
    let file = read(
        "## Gates\nWhich?\n\n[Answer]: North\n\n## Hours\nName the hours.\n\n`[Answer]:` ___\n",
    );
    assert_eq!(Vec::from_iter(file.document.questions().map(|each| each.open)), [false, true]);
}

#[test]
fn another_kind_that_is_to_be_specified_is_other() {
    let file =
        read("## Question 1\nWhich?\n\nA) Red\nB) Other colour (please specify)\n\n[Answer]: B\n");
    assert!(file.document.question("Q1").unwrap().open);
}
