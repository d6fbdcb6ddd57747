//! The rules of the workflow. The window, the command line and hosts only show their results.

mod autofill;
mod blockers;
mod check;
mod deferral;
mod drafts;
mod evaluation;
mod guards;
mod links;
mod next_step;
mod view;

pub use autofill::{AutofillOptions, AutofillReport, Filled, Only, SkipReason, Skipped, autofill};
pub use blockers::{Blocker, BlockerCode};
pub use check::{Check, Gate, ProjectFiles};
pub use drafts::draft_decisions;
pub(crate) use evaluation::Judgement;
pub use evaluation::{Evaluation, EvaluationFile, Verdict, VerdictKind};
pub use guards::{GuardState, Guards, StepLayout};
pub use links::link_decisions;
pub use next_step::{Action, Stage};
pub use view::{FileView, StatusCount};
