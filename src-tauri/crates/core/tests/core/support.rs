use std::path::{Path, PathBuf};

use clarify_core::autofill::{AutofillOptions, AutofillReport, autofill};
use clarify_core::check::{Check, FileView, ProjectFiles, SendRule};
use clarify_core::journal::{Act, Author, Deed, Ledger, Record};
use clarify_core::{Answer, Document, Kind, ParsedFile, Question};
use proptest::test_runner::{Config, RngSeed};

pub const BILLING: &str = "projects/subscription-billing/context/clarifications.md";
pub const RETURNS: &str = "projects/warehouse-returns/context/clarifications.json";

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures")
}

pub fn files_under(dir: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

#[track_caller]
pub fn read(text: impl Into<Vec<u8>>) -> ParsedFile {
    ParsedFile::read(text).unwrap()
}

pub fn fixture(name: &str) -> ParsedFile {
    read(std::fs::read(fixtures().join(name)).unwrap())
}

pub fn answer(choices: &str, text: &str) -> Option<Answer> {
    let choices = choices.split_whitespace().map(Into::into).collect();
    Some(Answer { choices, text: text.into(), ..Answer::default() })
}

#[track_caller]
pub fn answered(file: &ParsedFile, id: &str, answer: Option<Answer>) -> ParsedFile {
    file.with_answers(&[(&file.document.question(id).unwrap().key, answer)]).unwrap()
}

pub fn autofilled(file: &ParsedFile, options: AutofillOptions) -> (ParsedFile, AutofillReport) {
    let (edits, report) = autofill(&file.document, options);
    (file.with_edits(&edits).unwrap().0, report)
}

/// `B|note`, or `-` for no answer.
pub fn answer_of(question: &Question) -> String {
    question
        .answer
        .as_ref()
        .map_or("-".into(), |answer| format!("{}|{}", answer.choices.join(" "), answer.text))
}

/// A line for each question: id (`!` must answer), title, choices (`*` Other), `>` recommended, `=` answer.
pub fn outline(file: &ParsedFile) -> String {
    fn add(question: &Question, depth: usize, lines: &mut Vec<String>) {
        let choices: String = question
            .choices
            .iter()
            .map(|c| c.letter.to_string() + if c.is_other { "*" } else { "" })
            .collect();
        let recommended =
            question.recommendation.as_ref().map_or("-", |r| r.choice.as_deref().unwrap_or("?"));
        let (indent, must) = ("  ".repeat(depth), if question.must_answer { "!" } else { "" });
        let answer = answer_of(question).replace('\n', "⏎");
        lines.push(format!(
            "{indent}{}{must} {} [{choices}] >{recommended} ={answer}",
            question.id, question.title
        ));
        question.refinements.iter().for_each(|refinement| add(refinement, depth + 1, lines));
    }
    let mut lines = Vec::new();
    for section in &file.document.sections {
        lines.push(format!("# {}", section.title).trim().to_owned());
        section.questions.iter().for_each(|question| add(question, 0, &mut lines));
    }
    lines.join("\n")
}

/// The outline without its sections.
pub fn questions(file: &ParsedFile) -> String {
    outline(file).lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
}

pub fn diagnostics(file: &ParsedFile) -> Vec<(u32, &'static str)> {
    file.document.diagnostics.iter().map(|found| (found.line, found.code)).collect()
}

/// What `check` says of this file alone.
pub fn checked(file: &ParsedFile) -> Check {
    let mut view = FileView { name: "file".into(), ..FileView::default() };
    view.show(file.document.clone());
    let (questions, decisions) = if file.document.kind == Kind::Decisions {
        (Vec::new(), Some(view))
    } else {
        (vec![view], None)
    };
    ProjectFiles { questions, decisions, ..ProjectFiles::default() }.check(false, SendRule::Waived)
}

pub fn seeded() -> Config {
    Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Puts the file's answers on record as found.
pub fn look(ledger: &mut Ledger, document: &Document) {
    let id = ledger.marks().count().to_string();
    ledger.findings(document, &id).into_iter().for_each(|record| ledger.apply(record, ""));
}

/// Returns the operation's record.
pub fn perform(ledger: &mut Ledger, id: &str, deeds: impl IntoIterator<Item = Deed>) -> Record {
    let author = Author { id: id.into(), by: Some(id.into()), ..Author::default() };
    let record = Record::Said(ledger.operation(author, Act::Change, deeds).0);
    ledger.apply(record.clone(), "");
    record
}
