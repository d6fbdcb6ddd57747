//! Finding projects: which files matter, and which of them belong together.

mod grouping;
mod index;
mod project;
mod role;

pub(crate) use index::Index;
pub use project::Project;

const CONTEXT: &str = "context";
pub(crate) const MISSION: &str = ".mission";
