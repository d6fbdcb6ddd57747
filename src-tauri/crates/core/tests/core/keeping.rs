//! A save destroys nothing that the person did not replace.

use std::sync::LazyLock;

use clarify_core::journal::AnswerEdit;
use clarify_core::{Answer, AnswerSource, ParsedFile, Syntax};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

const ASKED: &str = "## Question 1\nHow do visitors pay?\n\nA) At the door\nB) Online\n\n[Answer]:";

/// What follows the slot's tag after `given` is saved over `at_slot`.
fn saved(at_slot: &str, given: Option<Answer>, edited: &str) -> String {
    let file = read(format!("{ASKED}{at_slot}"));
    let edit = AnswerEdit::new(file.document.question("Q1").unwrap(), given);
    let (file, _) = file.with_edits(&[AnswerEdit { edited: edited.into(), ..edit }]).unwrap();
    file.text().strip_prefix(ASKED).unwrap().replace("\n  <!-- end of answer -->", "|")
}

#[test]
fn a_new_choice_replaces_the_slots_line_and_no_more() {
    for (before, after) in [
        (
            " A\nA survey says so.\nSo does a review.\n",
            " B — Online|\nA survey says so.\nSo does a review.\n",
        ),
        (" A — my reason\nA survey says so.\n", " B — Online|\nA survey says so.\n"),
        (" TBD\nA survey says so.\n", " B — Online|\nA survey says so.\n"),
        ("\na\nA survey says so.\n", " B — Online|\nA survey says so.\n"),
        ("\nTBD\n", " B — Online\n"),
        (" A — At the\n  door\n", " B — Online\n"),
        (" A <!-- ask Sam --> because\n", " B — Online\n  <!-- ask Sam -->\n"),
    ] {
        assert_eq!(saved(before, answer("B", ""), ""), after, "{before:?}");
    }
    assert_eq!(saved(" A\nA survey says so.\n", None, ""), "\nA survey says so.\n");
}

#[test]
fn lines_that_the_person_edited_or_kept_in_their_note_are_theirs() {
    let (before, shown) = (" A\nOne.\nTwo.\n", "One.\nTwo.");
    assert_eq!(saved(before, answer("B", shown), ""), " B — Online — One.\n  Two.\n");
    assert_eq!(saved(before, answer("B", "Three."), shown), " B — Online — Three.\n");
    // The agent wrote the second line while the person was typing.
    assert_eq!(saved(before, answer("B", "Three."), "One."), " B — Online — Three.|\nTwo.\n");
}

#[test]
fn an_answer_that_came_through_clarify_is_replaced_whole() {
    let mut file = answered(&read(ASKED), "Q1", answer("A", "One.\n\nTwo."));
    let own = file.document.sections[0].questions[0].answer.as_mut().unwrap();
    own.source = AnswerSource::Chosen;
    assert_eq!(answered(&file, "Q1", answer("B", "")).text(), format!("{ASKED} B — Online"));
}

#[test]
fn what_leads_to_a_later_slot_is_no_part_of_an_answer() {
    for next in [
        "- How often is it drained?\n  - A) Yearly\n  - B) Never\n",
        "How often is it drained?\n\nA) Yearly\nB) Never\n",
        "How often is it drained?\n\nThink of the cost.\n",
        "Pick how often it is drained\n\nA) Yearly\nB) Never\n",
        "- Say how often it is drained\n",
    ] {
        for first in [" b", "\nb"] {
            let file = read(format!("{ASKED}{first}\n{next}\n[Answer]:\n"));
            let both: Vec<_> = file.document.questions().collect();
            assert_eq!((answer_of(both[0]), answer_of(both[1])), ("B|".into(), "-".into()));
            assert!(
                (both[1].context.clone() + &both[1].title).contains("drained"),
                "{}",
                file.text()
            );
            assert!(answered(&file, &both[0].key, answer("A", "")).text().contains(next));
        }
    }
}

/// Every question of every Markdown fixture that can be answered.
static QUESTIONS: LazyLock<Vec<(ParsedFile, String)>> = LazyLock::new(|| {
    let files = files_under(&fixtures()).into_iter();
    let files = files.filter_map(|path| ParsedFile::read(std::fs::read(path).unwrap()).ok());
    let with_keys = |file: ParsedFile| {
        Vec::from_iter(file.document.questions().map(|asked| (file.clone(), asked.key.clone())))
    };
    files
        .filter(|file| file.document.syntax == Syntax::Markdown)
        .filter(|file| file.document.require_intact().is_ok())
        .flat_map(with_keys)
        .collect()
});

/// Each line trimmed, and its box unticked.
fn lines(text: &str) -> Vec<String> {
    let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    lines.map(|line| line.trim().replace("[x]", "[ ]").replace("[X]", "[ ]")).collect()
}

fn given(file: &ParsedFile, key: &str, choice: Option<Index>, text: &str) -> Option<Answer> {
    let choices = &file.document.question(key).unwrap().choices;
    let choice = choice.filter(|_| !choices.is_empty()).map(|at| &*at.get(choices).id);
    answer(choice.unwrap_or_default(), text)
}

#[test]
fn answering_any_question_of_any_fixture_keeps_what_was_found_below_its_slot() {
    for (file, key) in &*QUESTIONS {
        let found = file.document.question(key).unwrap().answer.clone().unwrap_or_default();
        let edited = answered(file, key, answer("", "Something else"));
        let words = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        let kept = words(edited.text());
        assert!(
            found.text.lines().skip(1).all(|line| kept.contains(&words(line))),
            "{}",
            edited.text()
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_agents_notes_under_an_answer_outlast_the_next_answer(
        question: Index,
        choice: Option<Index>,
        text in select(&["", "My note", "Two\nlines", "Two\n\nparagraphs"][..]),
        indent in select(&["", "  "][..]),
        notes in prop::collection::vec(
            select(&["A survey says so.", "- one finding", "", "<!-- checked -->", "> Quoted.", "| a | b |", "日本の例"][..]),
            1..4,
        ),
    ) {
        const OLD: &str = "The old answer";
        let (file, key) = question.get(&QUESTIONS);
        let file = answered(file, key, answer("", OLD));
        let (head, tail) = file.text().split_once(OLD).unwrap();
        let line_end = tail.find(['\r', '\n']).unwrap_or(tail.len());
        let notes: String = notes.iter().map(|note| format!("\n{indent}{note}")).collect();
        let noted = read([head, OLD, &tail[..line_end], &notes, &tail[line_end..]].concat());
        prop_assume!(noted.document.question(key).is_ok());

        let edited = noted.with_answers(&[(key, given(&noted, key, choice, text))]);
        let edited = edited.map_err(|error| TestCaseError::fail(format!("{error} in\n{}", noted.text())))?;
        let mut kept = lines(edited.text()).into_iter();
        for line in lines(noted.text()).into_iter().filter(|line| !line.contains(OLD) && !line.contains("end of answer")) {
            prop_assert!(kept.any(|own| own == line), "{line:?} is not in\n{}", edited.text());
        }
    }
}

#[test]
fn an_answer_may_quote_a_label_after_bold_words_or_an_item_of_its_own() {
    let file =
        read("### Q1: Sail\nA. Paper\nB. Nylon\n\n**Answer:**\n\n### Q2: Name\n\n**Answer:**\n");
    let key = &file.document.question("Q1").unwrap().key;
    for words in
        ["Kim wrote\n**Silk** wins **Answer:** none", "Kim wrote\n- silk\nHer **Answer**: none"]
    {
        let edited = file.with_answers(&[(key, answer("", words))]).unwrap();
        assert_eq!(answer_of(edited.document.question("Q1").unwrap()), format!("|{words}"));
    }
}
