//! All of Clarify's I/O, behind the one API that the window, the command line and hosts share.
//!
//! A [`Workspace`] finds a [`Project`], which reads and changes its files. A [`Desk`] keeps
//! folders open and reports what changes in them.

mod answers;
mod content;
mod decisions;
mod desk;
mod dismissals;
mod files;
mod journal;
mod look;
mod missions;
mod projects;
mod recovery;
mod rounds;
mod settings;
mod single_files;
mod view;
mod workspace;
mod write;

pub use answers::AnswerRequest;
pub use desk::{Desk, Inbox, Opened, Update};
pub use dismissals::Dismissal;
pub use missions::Generated;
pub use projects::Project;
pub use recovery::RestoreReport;
pub use rounds::{Agent, BriefState, RoundProgress};
pub use settings::{Position, Settings};
pub use single_files::{Converted, convert, lint, write_new};
pub use tokio_util::sync::CancellationToken;
pub use view::{FileSummary, ProjectSummary, ProjectView};
pub use workspace::Workspace;
