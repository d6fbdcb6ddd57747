//! A mission's `plan.json`: how large it is, whether it is sound, and the mission that it makes.

mod analyze;
mod commands;
mod generate;
mod log;
mod paths;
mod read;
mod validate;

use schemars::JsonSchema;
use serde::Serialize;

pub use analyze::{Analysis, Approach, Confidence};
pub use generate::generate;
pub use log::{LogEntry, LogLevel};
pub use read::{Plan, PlannedFile};
pub use validate::{PathKind, Validation};

use crate::Error;

/// `plan.json` as the window shows it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PlanView {
    /// Null where the file cannot be read. A window keeps the last good one instead.
    pub review: Option<PlanReview>,
    pub problem: Option<Error>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct PlanReview {
    pub plan: Plan,
    pub analysis: Analysis,
    pub validation: Validation,
    /// Names this version of the plan, so that approving it cannot approve a later one.
    pub digest: String,
}

impl PlanReview {
    /// `look` tells what stands at a path within the project.
    pub fn of(text: &str, look: impl Fn(&str) -> PathKind) -> crate::Result<Self> {
        let plan = Plan::read(text)?;
        let digest = crate::text::digest(text.as_bytes());
        Ok(Self { analysis: plan.analyze(), validation: plan.validate(look), plan, digest })
    }
}
