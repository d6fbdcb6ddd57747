//! What only looks like an answer, or like a recommendation, is neither.

use crate::support::*;

const ASKED: &str = "## Question 1\nWhich boat?\n\nA) The ferry\nB) The launch\n\n";

#[test]
fn a_closing_label_that_is_no_word_for_answer_is_only_offered_and_stays() {
    for (first, second) in [
        ("**Default:** A", "**Default:** B"),
        ("Vorschlag: A", "Vorschlag: B"),
        ("Note: Sam is out.", "Note:"),
        ("Example:\n```\n1\n```", "Example:\n```\n2\n```"),
    ] {
        let file = read(format!(
            "{ASKED}{first}\n\n{}{second}\n",
            ASKED.replace('1', "2").replace("boat", "spare")
        ));
        assert!(
            !checked(&file).ready && file.document.questions().all(|each| each.open),
            "{first}"
        );
        assert!(answered(&file, "Q1", answer("B", "")).text().contains(first), "{first}");
    }
}

#[test]
fn an_agents_words_around_a_blank_slot_answer_nothing() {
    for text in [
        format!("{ASKED}[Answer]:\nB is recommended.\n"),
        format!("{ASKED}[Answer]:\nA is cheaper, but B is faster.\n"),
        format!("{ASKED}[Answer]:\nOption B would need a pilot.\n"),
        format!("{ASKED}## Notes\n\n[Answer]: none\n"),
        format!("{ASKED}{}[Answer]: Q1 = B, Q2 = A\n", ASKED.replace('1', "2")),
        "## Question 1\nWhich boat?\n\nDone so far:\n- [x] Read the tides\n- [ ] Choose\n\n[Answer]:\n".into(),
        "## Question 1\nHow many seats?\n\n[Answer]:\nFor example, 50 a day.\n".into(),
        "## Question 1\nHow many seats?\n\n[Answer]:\nPlease describe in a few words.\n".into(),
    ] {
        let file = read(text.as_str());
        let first = file.document.questions().find(|question| question.id == "Q1");
        assert!(!checked(&file).ready && first.is_none_or(|first| first.choices.is_empty() || first.open), "{text}");
    }
}

#[test]
fn a_number_that_is_also_a_choices_value_picks_nothing() {
    let file =
        read("## Question 1\nHow many?\n\n1. 2 boats\n2. 3 boats\n3. 5 boats\n\n[Answer]: 3\n");
    assert_eq!(questions(&file), "Q1 How many? [ABC] >- =|3");
    assert_eq!(questions(&answered(&file, "Q1", answer("3", ""))), "Q1 How many? [ABC] >- =3|");
}

#[test]
fn a_word_recommends_only_the_letter_right_beside_it() {
    let recommended = |text: String| {
        let file = read(format!("{text}\n\n[Answer]:\n"));
        file.document.question("Q1").unwrap().recommendation.clone().and_then(|own| own.choice)
    };
    for words in [
        "**B** is recommended.",
        "Option B is recommended, since it is fast.",
        "The recommended option is B.",
        "Bをおすすめします。",
        "**B) The launch** is recommended.",
    ] {
        assert_eq!(recommended(format!("{ASKED}{words}")).as_deref(), Some("B"), "{words}");
    }
    for words in [
        "B is the least recommended.",
        "Option B is rarely recommended.",
        "Option B needs more fuel than recommended.",
        "With option B, a pilot is recommended.",
        "Option A was recommended earlier, but is now ruled out.",
        "B is recommended against.",
        "C) The raft (~~recommended~~)",
        "C) The raft (Recommended: No)",
        "C) Recommended",
        "C) AI 추천",
        "C) AI recommended (whatever suits the river)",
        "**Recommendation:** B (in a flood) · A (in a drought)",
        "C) A tab named \"Recommended\"",
    ] {
        assert_eq!(recommended(format!("{ASKED}{words}")), None, "{words}");
    }
}

#[test]
fn an_answer_that_wavers_between_letters_picks_none() {
    let given = |words: &str| {
        answer_of(read(format!("{ASKED}[Answer]: {words}\n")).document.question("Q1").unwrap())
    };
    for words in [
        "A or B",
        "B → A after all",
        "Bでもいいですが、なぜですか",
        "AとBで迷っています",
        "AとBのどちらかにします",
        "A와 B 중에 골라 주세요",
        "B:\\boats",
        "A:B",
    ] {
        assert_eq!(given(words), format!("|{words}"));
    }
    assert_eq!(given("B:mornings only"), "B|mornings only");
}

#[test]
fn an_item_with_no_slot_in_a_list_of_questions_blocks() {
    for (between, lines) in
        [("2. Describe the crew.\n\n", &[4][..]), ("Some words.\n\n", &[]), ("", &[])]
    {
        let file = read(format!(
            "1. Which boat?\n[Answer]: The ferry\n\n{between}3. Which pier?\n[Answer]: The north one\n"
        ));
        assert_eq!(
            Vec::from_iter(file.document.unread.iter().map(|each| each.line)),
            lines,
            "{between}"
        );
    }
}
