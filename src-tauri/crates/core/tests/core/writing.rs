use clarify_core::Answer;
use clarify_core::autofill::{AutofillOptions, Only, SkipReason};

use crate::support::*;

const OPEN: &str = "### Q1: Colour\nA. Red\nB. Blue\nC. Other (please specify)\n\n**Answer:**\n\n### Q2: Size\nA. Small\n\n**Answer:**\n";

#[track_caller]
fn check(before: &str, given: Option<Answer>, after: &str) {
    assert_eq!(answered(&read(before), "Q1", given).text(), after);
}

#[test]
fn answer_lines() {
    let cases = [
        ("B", "", "B"),
        ("b", " note\r\n", "B — note"),
        ("", "teal", "teal"),
        ("C", "teal", "C — teal"),
        ("B", "Blue", "B — Blue — Blue"),
        ("", "B", "C — B"),
        ("", "Red", "C — Red"),
        ("", "*Pending*", "\\*Pending*"),
        (
            "",
            "one\n### Q9: x\n**Answer:** A\n---\n```\n<!-- two",
            "one\n\\### Q9: x\n\\**Answer:** A\n\\---\n\\```\n<\\!-- two",
        ),
    ];
    for (choice, text, written) in cases {
        check(
            OPEN,
            answer(choice, text),
            &OPEN.replacen("**Answer:**", &format!("**Answer:** {written}"), 1),
        );
    }
}

#[test]
fn free_text_is_escaped_where_there_is_no_other() {
    let file = answered(&read(OPEN), "Q2", answer("", "A"));
    assert!(file.text().ends_with("**Answer:** \\A\n"));
    assert_eq!(answer_of(file.document.question("Q2").unwrap()), "|A");
}

#[test]
fn the_files_own_style_stays() {
    check(
        "### Q1: T\r\nA. x\r\n**Answer**: *Pending* <!-- mine -->",
        answer("A", "one\ntwo"),
        "### Q1: T\r\nA. x\r\n**Answer**: A — one\r\ntwo <!-- mine -->",
    );
    check(
        "### Q1: T\n**Answer:** old\n\nwords\n\n---\n",
        None,
        "### Q1: T\n**Answer:**\n\nwords\n\n---\n",
    );
}

#[test]
fn a_missing_answer_line_is_added() {
    check(
        "### Q1: T\nA. x\n\n---\n## Next",
        answer("A", ""),
        "### Q1: T\nA. x\n\n**Answer:** A\n\n---\n## Next",
    );
    check("### Q1: T\nA. x", None, "### Q1: T\nA. x");
}

#[test]
fn tick_boxes_keep_in_step() {
    let ticked = "### Q1: T\n- [X] a) x\n- [ ] b) y\n**Answer:**";
    check(ticked, answer("B", ""), "### Q1: T\n- [ ] a) x\n- [x] b) y\n**Answer:** B");
    check(ticked, answer("", "no"), "### Q1: T\n- [ ] a) x\n- [ ] b) y\n**Answer:** no");
    check(ticked, None, "### Q1: T\n- [ ] a) x\n- [ ] b) y\n**Answer:**");
}

#[test]
fn json_keeps_keys_order_layout_and_escapes() {
    let file = fixture("odd/compact.json");
    let added = r#""x-owner":"events", "answer_choice": "q1_c1", "answer_text": "Caf\u00e9 \u2014 upstairs""#;
    assert_eq!(
        answered(&file, "Q1", answer("A", "upstairs")).text(),
        file.text().replace(r#""x-owner":"events""#, added)
    );
    assert!(
        answered(&file, "Q1", answer("B", "A park"))
            .text()
            .contains(r#""answer_choice": "q1_c2", "answer_text": "A park""#)
    );
    assert_eq!(
        answered(&file, "Q2", None).text(),
        file.text().replace("\"custom\"", "null").replace("\"About forty\"", "null")
    );
    check(
        "{\n\t\"sections\": [{\"questions\": [{\n\t\t\"id\": \"Q1\"\n\t}]}]\n}",
        answer("", "yes"),
        "{\n\t\"sections\": [{\"questions\": [{\n\t\t\"id\": \"Q1\",\n\t\t\"answer_choice\": \"custom\",\n\t\t\"answer_text\": \"yes\"\n\t}]}]\n}",
    );
}

#[test]
fn wrong_requests_are_refused() {
    let file = read(OPEN);
    let refusal = |given| {
        file.with_answers(&[(&file.document.question("Q1").unwrap().key, given)])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(answer("F", "")), "line 1: Q1 has no choice F; it has A, B, C");
    assert_eq!(refusal(answer("A B", "")), "line 1: Q1 takes one choice only");
    assert!(refusal(answer("", &"x".repeat(102_401))).contains("100 KiB"));
}

#[test]
fn an_answer_cannot_turn_the_file_into_another_format() {
    let file = read("# Form\n\n**R1.1: Which label?**\n\n**Answer:**\n\n## Question 3ÿ\n");
    let key = &file.document.question("R1.1").unwrap().key;
    assert_eq!(
        file.with_answers(&[(key, answer("", "see [Answer]"))]).unwrap_err().to_string(),
        "line 3: the answer would not read back as written, so nothing was changed"
    );
}

#[test]
fn autofill_takes_each_questions_own_recommendation_and_says_what_it_skipped() {
    let question = |id: &str, recommendation: &str, answer: &str| {
        format!("### {id}\nA. Yes\nB. No\nC. Other\n{recommendation}\n**Answer:**{answer}\n")
    };
    let text = |first: &str, second: &str| {
        [
            question("Q1: a", "**Recommendation:** b -- cheap", first),
            question("R1.1: b", "", ""),
            question("Q2: c", "**Recommendation:** a for us, b for them", second),
            question("Q3: d [MUST ANSWER]", "**Recommendation:** A", ""),
            question("Q4: e", "**Recommendation:** C — ask", ""),
            question("Q5: f", "**Recommendation:** F — gone", ""),
            question("Q6: g", "**Recommendation:** A", " B"),
        ]
        .concat()
    };
    let (filled, report) = autofilled(&read(text("", "")), AutofillOptions::default());
    assert_eq!(filled.text(), text(" B — cheap", " a for us, b for them"));
    let skipped: Vec<_> =
        report.skipped.iter().map(|skipped| (skipped.id.as_str(), skipped.reason)).collect();
    assert_eq!(
        skipped,
        [
            ("R1.1", SkipReason::NoRecommendation),
            ("Q3", SkipReason::MustAnswer),
            ("Q4", SkipReason::RecommendsOther),
            ("Q5", SkipReason::UnknownChoice)
        ]
    );
    assert_eq!(autofilled(&filled, AutofillOptions::default()).0.text(), filled.text());
    assert_eq!(
        autofilled(&filled, AutofillOptions { must_answer: true, ..Default::default() }).1.filled
            [0]
        .id,
        "Q3"
    );
}

#[test]
fn autofill_of_json_writes_the_choices_text() {
    let ids = |only| {
        let (file, report) = autofilled(
            &fixture(RETURNS),
            AutofillOptions { only: Some(only), ..Default::default() },
        );
        (file, report.filled.into_iter().map(|filled| filled.id).collect::<Vec<_>>())
    };
    assert_eq!(ids(Only::Refinements).1, ["R1.1a", "R1.2"]);
    let (file, filled) = ids(Only::Questions);
    assert_eq!(filled, ["Q3", "Q5"]);
    assert!(file.text().contains("\"answer_text\": \"Trace it by the carrier's label\","));
}
