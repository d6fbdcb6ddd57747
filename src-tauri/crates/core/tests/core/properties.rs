use std::cell::Cell;
use std::sync::LazyLock;

use clarify_core::ParsedFile;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::support::*;

#[path = "../../../../../tests/fuzz/checks.rs"]
mod checks;

/// Pieces that mean something to one of the readers.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "\t",
    "\u{a0}",
    "\u{feff}",
    "\0",
    "\\",
    "A",
    "B",
    "b",
    "X",
    "AB",
    "word",
    "é",
    "日本",
    "と",
    "🚲",
    " — ",
    "— ",
    "-",
    ", ",
    ".",
    ":",
    "(",
    ")",
    "\"",
    "*",
    "**",
    "`",
    "---",
    "===",
    "```",
    "~~~",
    "<!--",
    "-->",
    "# ",
    "## ",
    "### Q9: x",
    "##### R1.1: x",
    "**R1.9: x**",
    "**Q3**",
    "### D1: x",
    "## INTENT",
    "**Answer:**",
    "Answer: ",
    "**Recommendation:** ",
    "- **Status:** ",
    "[Answer]:",
    "[B]: ",
    "A. ",
    "B) ",
    "- ",
    "1. ",
    "- [ ] ",
    "- [x] ",
    "*Pending*",
    "Other",
    "Yes",
    "scope_recommendation: true",
    "{",
    "}",
    "[",
    "]",
    "null",
    "\"id\":",
];

static FILES: LazyLock<Vec<ParsedFile>> = LazyLock::new(|| {
    let small = files_under(&fixtures())
        .into_iter()
        .map(|path| std::fs::read(path).unwrap())
        .filter(|bytes| bytes.len() < 8_000);
    small.filter_map(|bytes| ParsedFile::read(bytes).ok()).collect()
});

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..10).prop_map(|pieces| pieces.concat())
}

/// A fixture with pieces put in and stretches cut out.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    (any::<Index>(), prop::collection::vec((any::<Index>(), 0..40usize, text()), 1..5)).prop_map(
        |(file, cuts)| {
            let mut bytes = file.get(&FILES).bytes().to_vec();
            for (at, length, text) in cuts {
                let start = at.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), text.into_bytes());
            }
            bytes
        },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_input_panics(bytes in prop_oneof![damaged(), text().prop_map(String::into_bytes), any::<Vec<u8>>()]) {
        checks::read_everything(&bytes);
        checks::read_receipt(&bytes);
    }

    #[test]
    fn no_reply_replaces_an_answer_or_counts_twice(parts in prop::collection::vec((select(&["Q1", "Q2: ", "\nQ3) ", "2", "3. "][..]), text()), 1..4)) {
        checks::receive(&parts.into_iter().map(|(id, words)| id.to_owned() + &words).collect::<String>());
    }

    #[test]
    fn a_saved_answer_reads_back_and_all_other_bytes_stay(file: Index, question: u8, choices: u8, text in text()) {
        let file = file.get(&FILES);
        let written = checks::write_answer(file, question, choices, &text);
        prop_assert_eq!(written.is_ok(), file.document.require_intact().is_ok(), "{:?} in {}", written, file.text());
    }
}

#[test]
fn a_damaged_file_takes_the_answer_or_is_left_alone_and_nearly_all_take_it() {
    let (tried, taken) = (Cell::new(0), Cell::new(0));
    let cases = (damaged(), any::<u8>(), any::<u8>(), text());
    let result = TestRunner::new(seeded()).run(&cases, |(bytes, question, choices, text)| {
        if let Some(file) = ParsedFile::read(bytes).ok().filter(|file| {
            file.document.progress().total > 0 && file.document.undecodable.is_none()
        }) {
            tried.set(tried.get() + 1);
            taken.set(
                taken.get()
                    + u32::from(checks::write_answer(&file, question, choices, &text).is_ok()),
            );
        }
        Ok(())
    });
    result.unwrap();
    assert!(tried.get() > 500 && taken.get() * 100 > tried.get() * 90, "{taken:?} of {tried:?}");
}

#[test]
fn an_answer_that_ends_in_a_colon_takes_none_of_the_choices_below_it() {
    let text = "## Question 1\nWhich string?\n\n[Answer]:\nA) Cotton\nB) Linen\n";
    checks::write_answer(&ParsedFile::read(text).unwrap(), 0, 0, "See this:").unwrap();
}
