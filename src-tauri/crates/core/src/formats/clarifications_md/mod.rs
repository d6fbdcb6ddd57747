//! `clarifications.md`.

mod nesting;
mod print;
mod read;

pub(super) use print::{print_document, refinement_splices};
pub(super) use read::read;
pub(crate) use read::without_tag;
