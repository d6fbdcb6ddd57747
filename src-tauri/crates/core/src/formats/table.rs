//! The formats: how each is recognised, found, read, written, printed and linted.

use super::{
    ParsedFile, Role, aidlc, clarifications_json, clarifications_md, decisions_json, decisions_md,
    lint, mission, question,
};
use crate::Result;
use crate::model::{
    Answer, Completion, Conventions, Decision, DecisionStatus, Diagnostics, Document, Kind,
    Question, Section, Syntax,
};
use crate::syntax::json::{Json, Object};
use crate::syntax::markdown::Page;
use crate::text::Splice;

pub(crate) struct NewAnswer<'a> {
    pub question: &'a Question,
    pub answer: Option<Answer>,
    /// The old text, if the person had it before them and edited it.
    pub edited: &'a str,
    /// It would not read back unless the file says where it ends.
    pub marks_end: bool,
}

/// A parent, and what it gains.
pub(crate) type NewRefinements<'a> = (&'a Question, &'a [Question]);
/// The decision, the implication and the status. Null leaves one as it is.
type NewFields<'a> = [Option<&'a str>; 3];

#[derive(Debug)]
pub(crate) struct Format {
    pub kind: Kind,
    pub(super) reader: Reader,
    /// The end of its usual path, with no extension.
    pub(super) usual: Option<(&'static str, Role)>,
    /// Under any other name, it is found if it holds one of these marks.
    pub(super) elsewhere: Option<(&'static [&'static str], Role)>,
    pub write_answers: fn(&str, &[NewAnswer]) -> Result<Vec<Splice>>,
    /// Each goes to the end of the section with its title, or starts a new one.
    pub write_questions: fn(&ParsedFile, &[Section]) -> Vec<Splice>,
    /// Also sets the declared count to the number given.
    pub write_refinements: fn(&ParsedFile, &[NewRefinements], usize) -> Vec<Splice>,
    pub write_decision: fn(&str, &Decision, NewFields) -> Vec<Splice>,
    /// Also sets the declared count.
    pub add_decision: fn(&ParsedFile, &Decision) -> Vec<Splice>,
    pub(super) print: Option<fn(&Document) -> String>,
    /// The counts that its metadata must have.
    pub(super) counts: &'static [&'static str],
    pub(super) lints: &'static [fn(&ParsedFile, &mut Diagnostics)],
    pub conventions: Conventions,
}

#[derive(Debug)]
pub(super) enum Reader {
    Markdown {
        recognises: fn(&Page, &Document) -> bool,
        read: fn(&Page, &mut Document) -> Result<()>,
    },
    Json {
        recognises: fn(&Object, &Document) -> bool,
        read: for<'a> fn(&Json<'a>, &Object<'a>, &mut Document) -> Result<()>,
    },
}

/// A text is of the first format that recognises it.
pub(super) static FORMATS: [&Format; 6] =
    [&MISSION, &DECISIONS_MD, &AIDLC, &CLARIFICATIONS_MD, &DECISIONS_JSON, &CLARIFICATIONS_JSON];

/// "Answer" in any letter case and in UTF-16, and its tag in other languages.
const ANSWER: &[&str] =
    &["nswer", "NSWER", "n\0s\0w", "回答]", "答案]", "답변]", "sta]", "ponse]", "ntwort]", "твет]"];

const CLARIFICATIONS_MD: Format = Format {
    kind: Kind::Clarifications,
    reader: Reader::Markdown { recognises: |_, _| true, read: clarifications_md::read },
    usual: Some(("clarifications", Role::Clarifications)),
    elsewhere: Some((ANSWER, Role::OtherClarifications)),
    write_answers: question::answer_splices,
    write_questions: clarifications_md::question_splices,
    write_refinements: clarifications_md::refinement_splices,
    write_decision: |_, _, _| Vec::new(),
    add_decision: |_, _| Vec::new(),
    print: Some(clarifications_md::print_document),
    counts: &["question_count", "sections", "duplicates_removed", "refinement_count"],
    lints: &[lint::questions, lint::markdown::clarifications],
    conventions: Conventions {
        completion: Completion::Gate,
        keeps_reason: true,
        settled: DecisionStatus::Resolved,
    },
};

pub(super) const CLARIFICATIONS_JSON: Format = Format {
    reader: Reader::Json {
        recognises: clarifications_json::recognises,
        read: clarifications_json::read,
    },
    elsewhere: None,
    write_answers: clarifications_json::answer_splices,
    write_questions: clarifications_json::question_splices,
    write_refinements: clarifications_json::refinement_splices,
    print: Some(clarifications_json::print_document),
    counts: &["question_count", "section_count", "refinement_count"],
    lints: &[lint::questions, lint::json::clarifications],
    conventions: Conventions {
        completion: Completion::Gate,
        keeps_reason: false,
        settled: DecisionStatus::Revised,
    },
    ..CLARIFICATIONS_MD
};

const DECISIONS_MD: Format = Format {
    kind: Kind::Decisions,
    reader: Reader::Markdown { recognises: decisions_md::recognises, read: decisions_md::read },
    usual: Some(("decisions", Role::Decisions)),
    elsewhere: None,
    write_decision: decisions_md::decision_splices,
    add_decision: decisions_md::addition_splices,
    print: Some(decisions_md::print_document),
    counts: &["decision_count", "conflicts_resolved", "round"],
    lints: &[lint::decisions, lint::markdown::decisions],
    ..CLARIFICATIONS_MD
};

const DECISIONS_JSON: Format = Format {
    reader: Reader::Json { recognises: decisions_json::recognises, read: decisions_json::read },
    write_decision: decisions_json::decision_splices,
    add_decision: decisions_json::addition_splices,
    print: Some(decisions_json::print_document),
    lints: &[lint::decisions, lint::json::decisions],
    conventions: CLARIFICATIONS_JSON.conventions,
    ..DECISIONS_MD
};

const MISSION: Format = Format {
    kind: Kind::Mission,
    reader: Reader::Markdown { recognises: mission::recognises, read: mission::read },
    usual: Some((".mission/mission", Role::Mission)),
    elsewhere: None,
    print: Some(mission::print_document),
    counts: &[],
    lints: &[lint::mission, lint::markdown::any],
    conventions: Conventions {
        completion: Completion::MustAnswer,
        ..CLARIFICATIONS_MD.conventions
    },
    ..CLARIFICATIONS_MD
};

pub(super) const AIDLC: Format = Format {
    kind: Kind::Aidlc,
    reader: Reader::Markdown { recognises: aidlc::recognises, read: aidlc::read },
    usual: None,
    elsewhere: Some((ANSWER, Role::RepositoryQuestions)),
    print: None,
    counts: &[],
    lints: &[lint::markdown::aidlc],
    conventions: Conventions { completion: Completion::Every, ..CLARIFICATIONS_MD.conventions },
    ..CLARIFICATIONS_MD
};

impl Format {
    pub fn of(kind: Kind, syntax: Syntax) -> Option<&'static Self> {
        FORMATS.into_iter().find(|format| format.kind == kind && format.syntax() == syntax)
    }

    pub(super) fn syntax(&self) -> Syntax {
        if matches!(self.reader, Reader::Json { .. }) { Syntax::Json } else { Syntax::Markdown }
    }
}
