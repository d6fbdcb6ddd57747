//! A subject's value is its words that nothing replaces, in whatever order they came.

use clarify_core::journal::{Deed, Given, Ledger, Record, Resolution, Says};
use clarify_core::{AnswerContent, AnswerSource, ParsedFile};
use proptest::prelude::*;

use crate::support::*;

fn blank() -> ParsedFile {
    read("### Q1: Sail\n**Answer:**\n\n### Q2: Tail\n**Answer:**\n")
}

fn say(ledger: &mut Ledger, who: &str, id: &str, text: &str) -> Record {
    let question = blank().document.question(id).unwrap().asked();
    let answer = AnswerContent { choices: Vec::new(), text: text.into() };
    perform(
        ledger,
        who,
        [Deed::say(Says::Answer(Given::new(question, Some(answer), AnswerSource::Chosen)))],
    )
}

/// Each word that the file lacks, with its author.
fn missing(ledger: &Ledger, file: &ParsedFile) -> Vec<String> {
    let recovery = ledger.recovery(&file.document);
    let each = recovery
        .losses()
        .map(|loss| format!("{}: {}", loss.by.as_ref().unwrap(), loss.mine.as_ref().unwrap().text));
    let mut all: Vec<_> = each.collect();
    all.sort();
    all
}

#[test]
fn two_words_that_do_not_know_of_each_other_are_a_dispute_until_one_replaces_both() {
    let mut here = Ledger::default();
    say(&mut here, "Dana", "Q1", "Paper");
    let mut there = here.clone();
    say(&mut here, "Kim", "Q1", "Silk");
    here.apply(say(&mut there, "Sam", "Q1", "Nylon"), "");
    assert_eq!(missing(&here, &blank()), ["Kim: Silk", "Sam: Nylon"]);
    let with_the_later = answered(&blank(), "Q1", answer("", "Nylon"));
    assert_eq!(missing(&here, &with_the_later), ["Kim: Silk"]);

    let recovery = here.recovery(&with_the_later.document);
    let (_, deeds) =
        Resolution::KeepFile { question: None }.plan(&recovery, &with_the_later.document).unwrap();
    perform(&mut here, "Pat", deeds);
    assert_eq!(missing(&here, &blank()), ["Pat: Nylon"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..seeded() })]

    #[test]
    fn the_order_of_the_records_changes_nothing(order in Just(Vec::from_iter(0..8usize)).prop_shuffle()) {
        let mut written = Ledger::default();
        let record = |n: usize| say(&mut written, &format!("P{n}"), ["Q1", "Q2"][n % 2], &format!("word {n}"));
        let records: Vec<_> = (0..8).map(record).collect();
        let mut shuffled = Ledger::default();
        order.into_iter().for_each(|at| shuffled.apply(records[at].clone(), ""));
        prop_assert_eq!(missing(&shuffled, &blank()), ["P6: word 6", "P7: word 7"]);
    }
}
