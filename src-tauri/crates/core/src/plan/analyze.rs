use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Plan, paths};
use crate::text::count;

const RISK_DOMAINS: [&str; 10] = [
    "security",
    "performance",
    "complex-algo",
    "high-risk",
    "cross-cutting",
    "real-time",
    "compliance",
    "authentication",
    "authorization",
    "cryptography",
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Analysis {
    /// From 1, a single edit, to 4, too large for one mission.
    pub track: u32,
    pub confidence: Confidence,
    pub reasoning: String,
    pub recommendation: Approach,
    pub warnings: Vec<String>,
    /// Source files that the plan has no test for.
    pub test_gaps: Vec<String>,
    pub next_step: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub enum Confidence {
    High,
    Medium,
    Low,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "kebab-case")]
pub enum Approach {
    AtomicEdit,
    Proceed,
    Decompose,
}

impl Plan {
    pub(super) fn unknown_domains(&self) -> impl Iterator<Item = String> {
        let unknown = self.domain.iter().filter(|name| !RISK_DOMAINS.contains(&name.as_str()));
        unknown.map(|name| {
            format!("“{name}” is not a known risk domain, so it does not raise the track")
        })
    }

    pub(super) fn analyze(&self) -> Analysis {
        let (tests, others): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|file| paths::is_test(&file.path));
        let files = others.iter().filter(|file| !paths::is_markdown(&file.path)).count();
        let risks = self.domain.len() - self.unknown_domains().count();
        let by_size = match files {
            0 => 1,
            1..=5 => 2,
            6..=9 => 3,
            _ => 4,
        };
        let track = by_size.max((by_size + risks as u32).min(3));

        let tested: HashSet<String> =
            tests.iter().map(|file| paths::subject_of(&file.path)).collect();
        let untested = others.iter().filter(|file| {
            paths::is_source(&file.path)
                && file.action.as_deref() != Some("delete")
                && !tested.contains(&paths::subject_of(&file.path))
        });
        let test_gaps: Vec<String> = untested.map(|file| file.path.clone()).collect();
        let (recommendation, next_step) = match track {
            1 => (Approach::AtomicEdit, "Make the edit directly; it needs no mission."),
            4 => (Approach::Decompose, "Split the work into plans of fewer than 10 files."),
            _ => (Approach::Proceed, "Run `clarify plan validate`."),
        };
        let raised = if track > by_size {
            format!(", and {} raise it to {track}", count(risks, "risk domain"))
                .replace("domain raise", "domain raises")
        } else {
            String::new()
        };
        Analysis {
            track,
            confidence: match (self.files.is_empty(), self.domain.is_empty()) {
                (false, false) => Confidence::High,
                (true, true) => Confidence::Low,
                _ => Confidence::Medium,
            },
            reasoning: format!(
                "With {} besides tests and Markdown it is track {by_size}{raised}.",
                count(files, "file")
            ),
            recommendation,
            warnings: test_gaps
                .iter()
                .map(|path| format!("{path} has no test in the plan"))
                .collect(),
            test_gaps,
            next_step: next_step.into(),
        }
    }
}
