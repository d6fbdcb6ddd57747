//! All of Clarify's I/O, behind the one API that the window, the command line and hosts share.
//!
//! A [`Workspace`] finds a [`Project`], which reads and changes its files. A [`Session`] keeps
//! folders open and reports what changes in them.

mod agent;
mod compat;
mod discovery;
pub mod documents;
mod journals;
mod person;
mod project;
mod session;
mod storage;
mod workspace;

pub use agent::Agent;
pub use compat::*;
pub use project::{
    AnswerRequest, BriefState, Dismissal, FileSummary, Generated, Project, ProjectSummary,
    ProjectView, RestoreReport, RoundProgress, Undone,
};
pub use session::{Inbox, Opened, Session, Update};
pub use tokio_util::sync::CancellationToken;
pub use workspace::{Converted, Position, Settings, Workspace, convert, lint, write_new};
