#![allow(deprecated, reason = "the first release has only these names")]

use clarify_core::ParsedFile;
use clarify_core::rules::{AutofillOptions, autofill};

pub fn filled(file: &ParsedFile) -> ParsedFile {
    let options = AutofillOptions { must_answer: true, ..Default::default() };
    file.with_intents(&autofill(&file.document, options).0).unwrap().0
}
