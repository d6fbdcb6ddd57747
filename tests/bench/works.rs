//! The work whose time and memory must grow no faster than the file.

use clarify_core::ParsedFile;
use clarify_core::autofill::{AutofillOptions, autofill};
use clarify_core::journal::{Ledger, Resolution};
use clarify_core::refine::Proposals;
use serde_json::{Value, json};

use crate::files;

pub type Work = Box<dyn Fn()>;

fn filled(file: &ParsedFile) -> ParsedFile {
    let options = AutofillOptions { must_answer: true, ..Default::default() };
    file.with_edits(&autofill(&file.document, options).0).unwrap().0
}

fn works(questions: usize) -> [(&'static str, Work); 4] {
    let text = files::markdown(questions);
    let file = ParsedFile::read(text.as_str()).unwrap();
    let refinement = |n: usize| json!({ "parent_question_id": format!("Q{n}"), "title": "Always?", "text": "It matters.", "choices": ["Yes", "No"] });
    let reply = Value::from_iter((1..=questions).step_by(2).map(refinement)).to_string();

    // Every answer is dropped, and one question in 25 is reworded as well.
    let mut state = Ledger::default();
    state
        .findings(&filled(&file).document, "")
        .into_iter()
        .for_each(|record| state.apply(record, ""));
    let stale = ParsedFile::read(text.replace("Who is counted", "Who counts")).unwrap();
    let recover = move || {
        let recovery = state.recovery(&stale.document);
        assert_eq!(
            (recovery.losses().count(), recovery.unmatched.len()),
            (questions, questions / 25)
        );
        stale.with_edits(&Resolution::Restore.plan(&recovery, &stale.document).unwrap().0).unwrap();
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

/// Each work's name, and the work at 2,000 and at 20,000 questions.
pub fn at_both_sizes() -> impl Iterator<Item = (&'static str, Work, Work)> {
    works(2_000)
        .into_iter()
        .zip(works(20_000))
        .map(|((name, small), (_, large))| (name, small, large))
}
