//! The names of commit 8e4e40d that have changed since.

#[deprecated = "use `Session`"]
pub type Desk = crate::Session;
