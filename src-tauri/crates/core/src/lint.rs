//! Where a file departs from its spec. Reading forgives all of this; an agent should not need it.
//! An error is something missing or wrong. A warning is another way of writing the same thing.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;
use crate::formats::{self, Judgement, ParsedFile};
use crate::model::{Diagnostic, Diagnostics, Kind, Severity, Syntax};
use crate::plan::{PathKind, PlanReview};
use crate::syntax::json::Json;
use crate::text::NOT_UTF8;
use crate::text::conflict::CONFLICT;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Lint {
    /// There is no error.
    pub valid: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// What a reader only warns about, and the spec forbids.
const ERRORS: [&str; 10] = [
    "count_mismatch",
    "duplicate_id",
    "orphan_refinement",
    "wrong_parent",
    "missing_id",
    "unknown_choice",
    "stray_answer",
    "stray_question",
    "yaml_slip",
    "unknown_kind",
];

/// Lints any of Clarify's files. JSON that does not parse is a finding too.
pub fn lint(bytes: Vec<u8>, syntax: Option<Syntax>) -> Result<Lint, Error> {
    let mut found = Diagnostics::default();
    match ParsedFile::read_as(bytes, syntax) {
        Ok(file) if lint_other_file(&file, &mut found) => {}
        Ok(file) => {
            for mut diagnostic in file.document.diagnostics.iter().cloned() {
                if ERRORS.contains(&diagnostic.code) {
                    diagnostic.severity = Severity::Error;
                }
                found.push(diagnostic);
            }
            formats::lint::lint(&file, &mut found);
        }
        Err(Error::MergeConflict(message)) => {
            found.error("merge_conflict", line_in(&message), CONFLICT)
        }
        Err(Error::Encoding(message)) => found.error("encoding", line_in(&message), NOT_UTF8),
        Err(Error::Unreadable(message)) => {
            let line = line_in(&message);
            let message = message.split_once(", ").map_or(&*message, |(_, rest)| rest);
            found.error("invalid_json", line, message);
        }
        Err(limit) => return Err(limit),
    }
    found.sort();
    Ok(Lint {
        valid: found.iter().all(|d| d.severity != Severity::Error),
        diagnostics: found.to_vec(),
    })
}

/// The number in `line 3, column 1: …`.
fn line_in(message: &str) -> u32 {
    message.split([' ', ',', ':']).nth(1).and_then(|line| line.parse().ok()).unwrap_or(1)
}

/// Lints an evaluation or a plan, and tells whether the file is one.
fn lint_other_file(file: &ParsedFile, found: &mut Diagnostics) -> bool {
    if file.document.kind != Kind::Unknown || file.document.undecodable.is_some() {
        return false;
    }
    let json = Json::new(file.text());
    let root = json.root().unwrap_or_default();
    if let Ok(judgements) = Judgement::read_all(file.text(), found) {
        formats::lint::json::evaluation(&json, &root, &judgements, found);
        return true;
    }
    let is_plan = ["intent", "plan"].iter().any(|key| root.member(key).is_some());
    if let Some(review) = PlanReview::of(file.text(), |_| PathKind::File).ok().filter(|_| is_plan) {
        let validation = review.validation;
        validation
            .errors
            .into_iter()
            .chain(validation.security_issues)
            .for_each(|error| found.error("plan", 1, error));
        validation.warnings.into_iter().for_each(|warning| found.warn("plan", 1, warning));
    }
    is_plan
}
