//! Where a file departs from its spec. Reading forgives all of this; an agent should not need it.
//! An error is something missing or wrong. A warning is another way of writing the same thing.

mod content;
mod json;
mod markdown;

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use crate::model::{Diagnostic, Diagnostics, Kind, Severity, Syntax};
use crate::{Error, ParsedFile};

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Lint {
    /// There is no error.
    pub valid: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// What a reader only warns about, and the spec forbids.
const ERRORS: [&str; 9] = [
    "count_mismatch",
    "duplicate_id",
    "orphan_refinement",
    "wrong_parent",
    "missing_id",
    "unknown_choice",
    "stray_answer",
    "yaml_slip",
    "unknown_kind",
];

/// Lints any of Clarify's files. JSON that does not parse is a finding too.
pub fn lint(bytes: Vec<u8>, syntax: Option<Syntax>) -> Result<Lint, Error> {
    let mut found = Diagnostics::default();
    match ParsedFile::read_as(bytes, syntax) {
        Ok(file) if json::lint_other_file(&file, &mut found) => {}
        Ok(file) => {
            for mut diagnostic in file.document.diagnostics.iter().cloned() {
                if ERRORS.contains(&diagnostic.code) {
                    diagnostic.severity = Severity::Error;
                }
                found.push(diagnostic);
            }
            content::lint(&file.document, &mut found);
            match (file.document.syntax, file.document.kind) {
                (_, Kind::Unknown) => {}
                (Syntax::Json, _) => json::lint(&file, &mut found),
                (Syntax::Markdown, _) => markdown::lint(&file, &mut found),
            }
        }
        Err(Error::Unreadable(message)) => {
            let line = message.split([' ', ',']).nth(1).and_then(|line| line.parse().ok());
            found.error(
                "invalid_json",
                line.unwrap_or(1),
                message.split_once(", ").map_or(&*message, |(_, rest)| rest),
            );
        }
        Err(limit) => return Err(limit),
    }
    found.sort();
    Ok(Lint {
        valid: found.iter().all(|d| d.severity != Severity::Error),
        diagnostics: found.to_vec(),
    })
}
