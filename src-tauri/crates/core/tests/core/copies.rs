//! The same question, asked in several places.

use clarify_core::journal::{Ledger, Resolution};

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
        let mut ledger = Ledger::default();
        let found = ledger.findings(&answered(&first, "Q2", answer("B", "")).document);
        found.into_iter().for_each(|event| ledger.apply(event));

        let swapped = read(text(part, ["Mobile", "Web"]));
        let recovery = ledger.recovery(&swapped.document);
        let (intents, _) = Resolution::Restore.plan(&recovery, &swapped.document).unwrap();
        let restored = swapped.with_intents(&intents).unwrap().0;
        assert_eq!(restored.document.questions().map(answer_of).collect::<Vec<_>>(), ["B|", "A|"]);

        let recovery = ledger.recovery(&read(text(part, ["Desktop", "Web"])).document);
        assert_eq!((recovery.dropped.len(), recovery.unmatched.len()), (1, 1), "{part}");
    }
}
