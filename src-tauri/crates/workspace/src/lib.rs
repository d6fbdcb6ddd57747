//! All of Clarify's I/O, behind the one API that the window, the command line and hosts share.
//!
//! A [`Workspace`] finds a [`Project`], which reads and changes its files. A [`Session`] keeps
//! folders open and reports what changes in them.

mod agent;
mod corrections;
mod discovery;
pub mod documents;
mod git;
mod journals;
mod mailbox;
mod person;
mod platform;
mod programs;
mod project;
mod remote;
mod session;
mod setup;
mod storage;
mod waiters;
mod workspace;

pub use agent::{Agent, JOB_VARIABLE, Preset};
pub use documents::files::write_new;
pub use person::{AgentShell, PERSONS_COMMANDS, agent_shell};
pub use project::{
    AnswerRequest, Archived, BriefState, Dismissal, Evaluated, FileSummary, Generated, HandedOff,
    HandingOff, Job, Project, ProjectSummary, ProjectView, Rerun, RestoreReport, RoundProgress,
    Sent, TakenBack, Undone, Upheld, Written,
};
pub use remote::{Courier, Login, Remote};
pub use session::{Found, Inbox, Opened, Session, Update};
pub use setup::{CodingAgent, Diagnosis, LONGEST_CALL, Scope, SetUp, Setup};
pub use tokio_util::sync::CancellationToken;
pub use waiters::Waiting;
pub use workspace::{
    Asking, Cache, Converted, Listed, Listing, Lookout, Position, RemoteProject, Remotes, Settings,
    Sharing, Workspace, convert, lint, read_reply,
};
