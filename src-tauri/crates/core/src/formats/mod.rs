//! One folder and one row of `table.rs` for each format. Nothing outside asks which one it has.

mod aidlc;
mod audit;
pub(crate) mod clarifications_json;
pub(crate) mod clarifications_md;
mod convert;
mod decisions_json;
mod decisions_md;
mod evaluation;
mod finding;
mod finish;
pub(crate) mod lint;
mod mission;
pub(crate) mod question;
pub mod records;
mod table;

pub use clarifications_json::{ClarificationsFile, QuestionObject};
pub use decisions_json::DecisionsFile;
pub use evaluation::{Evaluation, EvaluationFile, Judgement};
pub use finding::{Role, earlier_twin, later_twin, syntax_of};
use serde_json::Value;
use table::{FORMATS, Reader};
pub(crate) use table::{Format, NewAnswer, NewRefinements};

use crate::model::{Diagnostics, Document, Kind, Metadata, Syntax};
use crate::syntax::json;
use crate::syntax::markdown::Page;
use crate::text::{Source, Splice, pattern, require_decoded};
use crate::{Error, Result, limits};

/// A file's exact bytes and what they say. Edits take one and give another.
///
/// ```
/// use clarify_core::{Answer, ParsedFile};
///
/// let file = ParsedFile::read("### Q1: Ship it?\nA. Yes\nB. No\n\n**Answer:**\n")?;
/// let answer = Answer { choices: vec!["B".into()], ..Answer::default() };
/// let edited = file.with_answers(&[(&file.document.question("Q1")?.key, Some(answer))])?;
/// assert_eq!(edited.text(), "### Q1: Ship it?\nA. Yes\nB. No\n\n**Answer:** B\n");
/// # Ok::<(), clarify_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ParsedFile {
    source: Source,
    pub(crate) format: &'static Format,
    pub document: Document,
}

impl ParsedFile {
    /// Fails only on a limit, or on JSON that does not parse. The kind is told from the content.
    pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::read_as(bytes, None)
    }

    /// Reads with a known syntax, so that broken JSON is an error rather than odd Markdown.
    pub fn read_as(bytes: impl Into<Vec<u8>>, syntax: Option<Syntax>) -> Result<Self> {
        let bytes = bytes.into();
        limits::check_file_size(bytes.len() as u64)?;
        let source = Source::decode(bytes);
        let text = source.text();
        let is_json = || pattern!(r#"^\s*(?:```\w*\s*)?\{\s*(?:["}']|//|$)"#).is_match(text);
        let (format, mut document) = if syntax == Some(Syntax::Json) || is_json() {
            // Where the bytes broke the JSON, they are the cause to name.
            read_json(text).or_else(|error| require_decoded(source.undecodable).and(Err(error)))?
        } else {
            read_markdown(text)?
        };
        finish::finish(&mut document, &source);
        Ok(Self { source, format, document })
    }

    /// A new file in the document's own format, with blank answers.
    pub(crate) fn printed(document: &Document) -> Result<Self> {
        let print = Format::of(document.kind, document.syntax).and_then(|format| format.print);
        let print = print.ok_or_else(|| {
            Error::Invalid("only clarifications and decisions have two forms".into())
        })?;
        Self::read_as(print(document), Some(document.syntax))
    }

    /// A new `clarifications.json`, with blank answers.
    pub(crate) fn printed_questions(document: Document) -> Result<Self> {
        Self::printed(&Document { kind: Kind::Clarifications, syntax: Syntax::Json, ..document })
    }

    pub fn bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub(crate) fn spliced(&self, splices: Vec<Splice>) -> Result<Self> {
        self.document.require_intact()?;
        Self::read_as(self.source.spliced(splices)?, Some(self.document.syntax))
    }

    /// Splices that give every entry named `key` in the metadata a new value.
    pub(crate) fn metadata_splices(&self, key: &str, value: &Value) -> Vec<Splice> {
        let is_yaml = self.document.syntax == Syntax::Markdown;
        let text = value.as_str().filter(|_| is_yaml).map_or_else(|| value.to_string(), Into::into);
        let splice = |span: std::ops::Range<usize>| {
            let gap = if is_yaml && self.text()[..span.start].ends_with(':') { " " } else { "" };
            Splice::replace(span, format!("{gap}{text}"))
        };
        let entries = self.document.metadata.named(key);
        entries.filter_map(|entry| entry.span.clone()).map(splice).collect()
    }
}

/// The text of a file in UTF-8, or in what its byte-order mark says.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let source = Source::decode(bytes);
    require_decoded(source.undecodable).map(|()| source.text().to_owned())
}

fn read_json(text: &str) -> Result<(&'static Format, Document)> {
    let json = json::Json::new(text);
    let root = json.root_along(&["sections", "questions", "choices"])?;
    let mut document = Document { syntax: Syntax::Json, ..Document::default() };
    document.metadata = json::read_metadata(&json, &root, &mut document.diagnostics);
    for part in clarifications_json::envelope::parts(&root) {
        document
            .metadata
            .entries
            .extend(json::read_metadata(&json, &part, &mut document.diagnostics).entries);
    }
    let found = FORMATS.iter().find_map(|&format| match format.reader {
        Reader::Json { recognises, read } if recognises(&root, &document) => Some((format, read)),
        _ => None,
    });
    if let Some((format, read)) = found {
        document.conventions = format.conventions;
        read(&json, &root, &mut document)?;
    }
    // A part of the wrong shape may hide a must-answer question, or a flag.
    let misshapen = document.diagnostics.iter().find(|found| found.code == "wrong_type");
    document.metadata.unreadable =
        misshapen.map(|found| format!("line {}: {}", found.line, found.message));
    Ok((found.map_or(&table::CLARIFICATIONS_JSON, |(format, _)| format), document))
}

fn read_markdown(text: &str) -> Result<(&'static Format, Document)> {
    let mut diagnostics = Diagnostics::default();
    let (page, metadata) = Page::read(text, &mut diagnostics)?;
    let (format, mut document) = read_page(&page, metadata, diagnostics)?;
    audit::audit(&page, &mut document);
    document.merge_conflict = page.first_conflict;
    // Which side of a conflict holds is not known yet.
    document.for_each_question(|question| {
        let at = question.answer_line().map(|line| &line.span);
        let before =
            at.map(|at| page.conflicts.partition_point(|conflict| conflict.start <= at.end));
        if at.zip(before).is_some_and(|(at, before)| {
            page.conflicts[..before].last().is_some_and(|last| at.start <= last.end)
        }) {
            (question.answer, question.possible_answer) = (None, None);
        }
    });
    Ok((format, document))
}

fn read_page(
    page: &Page,
    metadata: Metadata,
    diagnostics: Diagnostics,
) -> Result<(&'static Format, Document)> {
    let mut document =
        Document { metadata, diagnostics: diagnostics.clone(), ..Document::default() };
    for format in FORMATS {
        if let Reader::Markdown { recognises, read } = format.reader
            && recognises(page, &document)
        {
            document.conventions = format.conventions;
            read(page, &mut document)?;
            if document.kind != Kind::Unknown {
                return Ok((format, document));
            }
            break;
        }
    }
    // Any other text may be a question file that has lost its slots.
    let (metadata, conventions) = (document.metadata, table::AIDLC.conventions);
    document = Document { metadata, diagnostics, conventions, ..Document::default() };
    aidlc::read(page, &mut document)?;
    Ok((&table::AIDLC, document))
}
