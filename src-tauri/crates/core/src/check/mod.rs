//! Whether an agent may go on. The window, the command line and hosts only show the results.

mod advice;
mod blockers;
mod contradictions;
mod controls;
mod corrections;
mod details;
mod doubts;
mod guards;
mod next_step;
mod outcome;
mod problems;
mod project;
mod publishing;
mod sending;
mod summary;
mod unsent;
mod view;
mod warnings;

pub use blockers::Blocker;
pub use contradictions::{Between, Contradiction, Side};
pub use controls::{AgentState, Comment, Controls, Group, Turn};
pub use corrections::Correction;
pub use guards::{GuardState, Guards, StepLayout};
pub use next_step::{NextAction, Stage};
pub use outcome::{Given, Outcome, Status, Withheld};
pub use problems::{BlockerCode, Problem, Remedy, Row};
pub use project::{Check, Origin, ProjectFiles, SendRule};
pub use sending::{Reviewed, SendReview};
pub use unsent::Sending;
pub use view::{FileView, StatusCount};
