use clarify_core::ParsedFile;
use clarify_core::autofill::{AutofillOptions, autofill};

pub fn filled(file: &ParsedFile) -> ParsedFile {
    let options = AutofillOptions { must_answer: true, ..Default::default() };
    file.with_edits(&autofill(&file.document, options).0).unwrap().0
}
