//! The workspace from outside, with real files, a real journal and the real watcher.

#[path = "../../../../../tests/support/sandbox/mod.rs"]
mod sandbox;

mod drafts;
mod finding;
mod importing;
mod layers;
mod memory;
mod rewrites;
mod stored;
mod watching;

use std::time::Duration;

use clarify_workspace::Workspace;

fn workspace(sandbox: &sandbox::Sandbox) -> Workspace {
    Workspace::new(sandbox.data_dir()).with_settle_time(Duration::ZERO)
}
