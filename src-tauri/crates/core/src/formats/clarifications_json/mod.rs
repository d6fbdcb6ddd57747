//! `clarifications.json`.

mod answer;
mod canonical;
mod read;

pub(crate) use answer::answer_splices;
pub use canonical::{ClarificationsFile, QuestionObject};
pub(super) use read::read;
pub(crate) use read::{Tally, read_question};
