//! Whether an agent may go on. The window, the command line and hosts only show the results.

mod blockers;
mod controls;
mod guards;
mod next_step;
mod project;
mod view;

pub use blockers::{Blocker, BlockerCode, Remedy};
pub use controls::Controls;
pub use guards::{GuardState, Guards, StepLayout};
pub use next_step::{NextAction, Stage};
pub use project::{Check, ProjectFiles};
pub use view::{FileView, StatusCount};
