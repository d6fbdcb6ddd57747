//! Asking and answering across a git host. On the person's side, a `Watched` repository keeps a copy
//! of what each branch asks, and pushes each Send. On the agent's, a `Courier` serves its checkout.

mod asking;
mod copy;
mod courier;
mod host;
mod manifest;
mod outbox;
mod paths;
mod state;
mod tree;
mod watched;

pub(crate) use copy::origin_of;
pub use courier::Courier;
pub use host::Login;
pub(crate) use outbox::stage;
pub use watched::Remote;
pub(crate) use watched::Watched;

use clarify_core::Error;

use crate::git::GitError;

impl From<GitError> for Error {
    fn from(error: GitError) -> Self {
        match error {
            GitError::Unstarted(_) => Self::NotFound(
                "git is not installed here; install it from git-scm.com, and try again".into(),
            ),
            GitError::TimedOut => Self::Io(error.to_string()),
            GitError::Refused(said) => {
                let line = said.lines().find_map(|line| line.strip_prefix("fatal: "));
                Self::Io(format!("git says: {:.200}", line.or(said.lines().next()).unwrap_or("no")))
            }
        }
    }
}
