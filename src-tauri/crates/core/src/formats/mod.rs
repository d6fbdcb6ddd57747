//! One folder a format. Each reads into the model, and says where answers are written.

mod aidlc;
pub(crate) mod clarifications_json;
pub(crate) mod clarifications_md;
pub(crate) mod decisions_json;
pub(crate) mod decisions_md;
mod finish;
pub(crate) mod flags;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod mission;

use markdown::{AnswerLine, Page};

use crate::model::{Diagnostics, Document, Kind, Syntax};
use crate::text::{Source, Splice, pattern};
use crate::{Result, limits};

/// Where a question's answer is written.
#[derive(Debug, Clone, Default)]
pub(crate) enum Slot {
    #[default]
    Nowhere,
    Line(AnswerLine),
    /// The members of the JSON object at this offset.
    Object(usize),
}

/// A question that has only moved by some bytes is still the same question.
impl PartialEq for Slot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Where a decision's fields are written.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum DecisionSlots {
    #[default]
    Nowhere,
    Lines(Box<decisions_md::FieldLines>),
    Object(usize),
}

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
        let mut document = match syntax {
            Some(Syntax::Json) => read_json(text)?,
            _ if is_json() => read_json(text)?,
            _ => read_markdown(text)?,
        };
        finish::finish(&mut document, &source);
        Ok(Self { source, document })
    }

    pub fn bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub(crate) fn spliced(&self, splices: Vec<Splice>) -> Result<Self> {
        Self::read_as(self.source.spliced(splices)?, Some(self.document.syntax))
    }
}

/// The text of a file in any encoding that Clarify reads.
pub fn decode(bytes: Vec<u8>) -> String {
    Source::decode(bytes).text().to_owned()
}

fn read_json(text: &str) -> Result<Document> {
    let json = json::Json::new(text);
    let json::Sectioned { rest: root, sections } = json.sectioned_root()?;
    let mut document = Document { syntax: Syntax::Json, ..Document::default() };
    document.metadata = json::read_metadata(&json, &root, &mut document.diagnostics);
    if root.member("decisions").is_some() || document.metadata.get("decision_count").is_some() {
        decisions_json::read(&json, &root, &mut document)?;
    } else if sections.is_some()
        || ["sections", "questions", "metadata"].iter().any(|key| root.member(key).is_some())
    {
        clarifications_json::read(&json, &root, sections, &mut document)?;
    }
    // A part of the wrong shape may hide a must-answer question, or a flag.
    let misshapen = document.diagnostics.iter().find(|found| found.code == "wrong_type");
    document.metadata.unreadable =
        misshapen.map(|found| format!("line {}: {}", found.line, found.message));
    Ok(document)
}

fn read_markdown(text: &str) -> Result<Document> {
    let mut diagnostics = Diagnostics::default();
    let (page, metadata) = Page::read(text, &mut diagnostics)?;
    let mut document = Document { metadata, diagnostics, ..Document::default() };
    if mission::recognises(&page, &document) {
        mission::read(&page, &mut document)?;
    } else if decisions_md::recognises(&page, &document) {
        decisions_md::read(&page, &mut document)?;
    } else if aidlc::recognises(&page) {
        aidlc::read(&page, &mut document)?;
    } else {
        let untouched =
            Document { diagnostics: document.diagnostics.clone(), ..Document::default() };
        clarifications_md::read(&page, &mut document)?;
        if document.kind == Kind::Unknown {
            // Any other text may be a question file that has lost its slots.
            document = Document { metadata: document.metadata, ..untouched };
            aidlc::read(&page, &mut document)?;
        }
    }
    Ok(document)
}
