use clarify_core::ParsedFile;
use serde_json::Value;

use crate::files::{self, USUAL};
use crate::{milliseconds, ratio_row, side_by_side, works};

pub fn against_bare_parsers() {
    let microseconds =
        |work: &dyn Fn() -> usize| milliseconds(|| (0..20).map(|_| work()).sum::<usize>()) * 50.0;
    let read = |text: &str| ParsedFile::read(text).unwrap().document.sections.len();

    let text = files::markdown(USUAL);
    let bare = || pulldown_cmark::Parser::new(&text).count();
    let (ours, bare) = side_by_side(301, || microseconds(&|| read(&text)), || microseconds(&bare));
    ratio_row("read Markdown, 26 questions", "µs", ours, ("pulldown-cmark", bare), 1.4);

    let text = files::json(USUAL);
    let bare = || usize::from(serde_json::from_str::<Value>(&text).unwrap().is_object());
    let (ours, bare) = side_by_side(301, || microseconds(&|| read(&text)), || microseconds(&bare));
    ratio_row("read JSON, 26 questions", "µs", ours, ("`serde_json::Value`", bare), 2.0);
}

pub fn at_ten_times_the_size() {
    for (name, small, large) in works::at_both_sizes() {
        let (large, small) = side_by_side(15, || milliseconds(&large), || milliseconds(&small));
        ratio_row(
            &format!("{name}, 20,000 questions: time"),
            "ms",
            large,
            ("at 2,000", small),
            12.0,
        );
    }
}
