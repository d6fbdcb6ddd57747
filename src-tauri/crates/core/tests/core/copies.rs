//! The same question, asked in several places.

use clarify_core::AnswerSource;
use clarify_core::autofill::AutofillOptions;
use clarify_core::journal::{Deed, Given, Ledger, Resolution, Says};
use clarify_core::refine::Proposals;
use serde_json::json;

use crate::support::*;

const PARTS: [&str; 3] = [
    "## UNIT\n\n### Q#: Store\nA. Postgres\nB. SQLite\n\n**Answer:**\n\n",
    "## UNIT\n\n### Question #\nStore?\n\nA) Postgres\nB) SQLite\n\n[Answer]:\n\n",
    "## UNIT\n### Questions\n#. Store?\n   A) Postgres\n   B) SQLite\n\n   [Answer]:\n\n",
];

fn text(part: &str, units: [&str; 2]) -> String {
    let numbered = |number: &str| {
        ["Q#", "Question #", "\n#."]
            .iter()
            .fold(part.to_owned(), |part, mark| part.replace(mark, &mark.replace('#', number)))
    };
    numbered("1").replace("UNIT", units[0]) + &numbered("2").replace("UNIT", units[1])
}

#[test]
fn answers_follow_their_section_when_sections_swap_and_are_unmatched_when_it_goes() {
    for part in PARTS {
        let first = answered(&read(text(part, ["Web", "Mobile"])), "Q1", answer("A", ""));
        let mut state = Ledger::default();
        look(&mut state, &answered(&first, "Q2", answer("B", "")).document);

        let swapped = read(text(part, ["Mobile", "Web"]));
        let recovery = state.recovery(&swapped.document);
        let (edits, _) = Resolution::Restore.plan(&recovery, &swapped.document).unwrap();
        let restored = swapped.with_edits(&edits).unwrap().0;
        assert_eq!(restored.document.questions().map(answer_of).collect::<Vec<_>>(), ["B|", "A|"]);

        let recovery = state.recovery(&read(text(part, ["Desktop", "Web"])).document);
        assert_eq!((recovery.dropped.len(), recovery.unmatched.len()), (1, 1), "{part}");
    }
}

#[test]
fn a_record_follows_its_copy_to_a_new_heading_and_excuses_no_other() {
    let both = |units| {
        let blank = read(text(PARTS[0], units));
        autofilled(
            &read(blank.text().replace("SQLite\n", "SQLite\n\n**Recommendation:** A\n")),
            AutofillOptions::default(),
        )
        .0
    };
    let mut state = Ledger::default();
    for question in both(["Web", "Mobile"]).document.questions() {
        let given = Given::new(question.asked(), question.reply(), AnswerSource::Autofilled);
        perform(&mut state, &question.id, [Deed::say(Says::Answer(given))]);
    }

    let mut renamed = answered(&both(["Browser", "Phone"]), "Q2", None).document;
    look(&mut state, &renamed);
    let recovery = state.recovery(&renamed);
    state.annotate(&mut renamed, &recovery);
    assert_eq!(recovery.losses().map(|loss| &loss.id).collect::<Vec<_>>(), ["Q2"]);
    assert_eq!(
        renamed.question("Q1").unwrap().answer.as_ref().unwrap().source,
        AnswerSource::Autofilled
    );
}

#[test]
fn each_copy_can_get_the_same_follow_up() {
    let mut file = read(text(PARTS[0], ["Web", "Mobile"]));
    for parent in ["Q1", "Q2"] {
        let reply = json!([{ "parent_question_id": parent, "title": "Backups?", "text": "Why", "choices": ["Yes", "No"] }]);
        file = file
            .with_refinements(&Proposals::read(&reply.to_string(), &file.document).unwrap())
            .unwrap()
            .0;
    }
    assert_eq!(file.document.questions().count(), 4);
}
