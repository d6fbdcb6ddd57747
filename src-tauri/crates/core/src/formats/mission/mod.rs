//! `.mission/mission.md`.

mod print;
mod read;

pub(super) use print::print_document;
pub(super) use read::{read, recognises};
