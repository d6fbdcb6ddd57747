//! The line scanner and pulldown-cmark agree on what is code.

use proptest::prelude::*;
use proptest::sample::select;
use pulldown_cmark::{Event, Parser, Tag};

use crate::support::*;

const SLOT: &str = "- Which? [Answer]:";
const LINES: &[&str] = &[
    "",
    "",
    "words",
    "- item",
    "1. item",
    "> quoted",
    "# Title",
    "```",
    "````",
    "```rust",
    "~~~",
    "- ```",
    "``` a ` b",
    SLOT,
    SLOT,
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_slot_is_a_question_unless_it_is_in_code(lines in prop::collection::vec((select(&["", "", "", "  ", "    ", "\t"][..]), select(LINES)), 1..12)) {
        let lines: String = lines.iter().map(|(indent, line)| format!("{indent}{line}\n")).collect();
        let text = format!("Some words.\n\n{lines}");
        let file = read(&*text);
        let mut code = Vec::new();
        for (event, range) in Parser::new(&text).into_offset_iter() {
            if let Event::Start(Tag::CodeBlock(_)) = event {
                code.push(range);
            }
        }
        // A fence that never ends is text, so that it hides no question.
        if !diagnostics(&file).iter().any(|&(_, code)| code == "unclosed_fence") {
            let slots = text.match_indices(SLOT).filter(|(at, _)| !code.iter().any(|range| range.contains(at)));
            prop_assert_eq!(file.document.progress().total as usize, slots.count(), "{}", text);
        }
    }
}
