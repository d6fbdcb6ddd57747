use clarify_core::ParsedFile;
use clarify_core::journal::{Ledger, Resolution};
use clarify_core::refine::Proposals;
use clarify_core::rules::{AutofillOptions, autofill};
use serde_json::{Value, json};

use crate::files::{self, USUAL};
use crate::{milliseconds, ratio_row, side_by_side};

pub fn against_bare_parsers() {
    let microseconds =
        |work: &dyn Fn() -> usize| milliseconds(|| (0..20).map(|_| work()).sum::<usize>()) * 50.0;
    let read = |text: &str| ParsedFile::read(text).unwrap().document.sections.len();

    let text = files::markdown(USUAL);
    let bare = || pulldown_cmark::Parser::new(&text).count();
    let (ours, bare) = side_by_side(301, || microseconds(&|| read(&text)), || microseconds(&bare));
    ratio_row("read Markdown, 26 questions", "µs", ours, ("pulldown-cmark", bare), 1.5);

    let text = files::json(USUAL);
    let bare = || usize::from(serde_json::from_str::<Value>(&text).unwrap().is_object());
    let (ours, bare) = side_by_side(301, || microseconds(&|| read(&text)), || microseconds(&bare));
    ratio_row("read JSON, 26 questions", "µs", ours, ("`serde_json::Value`", bare), 3.0);
}

type Work = Box<dyn Fn()>;

fn filled(file: &ParsedFile) -> ParsedFile {
    let options = AutofillOptions { must_answer: true, ..Default::default() };
    file.with_intents(&autofill(&file.document, options).0).unwrap().0
}

fn works(questions: usize) -> [(&'static str, Work); 4] {
    let text = files::markdown(questions);
    let file = ParsedFile::read(text.as_str()).unwrap();
    let refinement = |n: usize| json!({ "parent_question_id": format!("Q{n}"), "title": "Always?", "text": "It matters.", "choices": ["Yes", "No"] });
    let reply = Value::from_iter((1..=questions).step_by(2).map(refinement)).to_string();

    // Every answer is dropped, and one question in 25 is reworded as well.
    let mut ledger = Ledger::default();
    ledger.findings(&filled(&file).document).into_iter().for_each(|event| ledger.apply(event));
    let stale = ParsedFile::read(text.replace("Who is counted", "Who counts")).unwrap();
    let recover = move || {
        let recovery = ledger.recovery(&stale.document);
        assert_eq!(
            (recovery.losses().count(), recovery.unmatched.len()),
            (questions, questions / 25)
        );
        stale
            .with_intents(&Resolution::Restore.plan(&recovery, &stale.document).unwrap().0)
            .unwrap();
    };
    let merged = file.clone();
    let merge = move || {
        assert_eq!(
            merged
                .with_refinements(&Proposals::read(&reply, &merged.document).unwrap())
                .unwrap()
                .1
                .added as usize,
            questions / 2
        )
    };
    [
        ("read", Box::new(move || drop(ParsedFile::read(text.as_str())))),
        ("autofill", Box::new(move || drop(filled(&file)))),
        ("merge", Box::new(merge)),
        ("recovery", Box::new(recover)),
    ]
}

pub fn at_ten_times_the_size() {
    for ((name, small), (_, large)) in works(2_000).into_iter().zip(works(20_000)) {
        let (large_time, small_time) =
            side_by_side(15, || milliseconds(&large), || milliseconds(&small));
        ratio_row(
            &format!("{name}, 20,000 questions: time"),
            "ms",
            large_time,
            ("at 2,000", small_time),
            12.0,
        );
        let megabytes = |work: &Work| allocation_counter::measure(work).bytes_max as f64 / 1e6;
        ratio_row(
            &format!("{name}, 20,000 questions: memory"),
            "MB",
            megabytes(&large),
            ("at 2,000", megabytes(&small)),
            12.0,
        );
    }
}
