//! `clarifications.md`.

mod nesting;
mod outline;
mod print;
mod read;

pub(crate) use outline::without_tag;
pub(super) use print::{print_document, question_splices, refinement_splices};
pub(super) use read::read;
