//! `clarifications.md`.

mod nesting;
mod print;
mod read;

pub(crate) use nesting::{number_of, parent_of};
pub(crate) use print::{print_document, refinement_splices};
pub(super) use read::read;
pub(crate) use read::without_tag;
