//! The typed commands. `project` is a project's id, and `file` the path of one of its files.

pub(crate) mod answers;
pub(crate) mod places;
pub(crate) mod workflow;
