use schemars::JsonSchema;
use serde::Serialize;

use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// Something odd in a file. It never stops the file from being read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub line: u32,
}

/// Collects diagnostics, up to a number that a person could still read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(transparent)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub(crate) fn warn(&mut self, code: &'static str, line: u32, message: impl Into<String>) {
        self.push(Diagnostic { severity: Severity::Warning, code, message: message.into(), line });
    }

    pub(crate) fn error(&mut self, code: &'static str, line: u32, message: impl Into<String>) {
        self.push(Diagnostic { severity: Severity::Error, code, message: message.into(), line });
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        let room = limits::DIAGNOSTICS * if diagnostic.severity == Severity::Error { 2 } else { 1 };
        if self.0.len() < room {
            self.0.push(diagnostic);
        }
    }

    pub(crate) fn sort(&mut self) {
        self.0.sort_by_key(|diagnostic| diagnostic.line);
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

/// A part of a file that blocks until the file is mended, or the person says that it asks nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Unread {
    /// Names it by its text and what stands above that.
    pub key: String,
    pub code: &'static str,
    pub line: u32,
    pub cause: String,
    /// The line itself.
    pub text: String,
}
