//! `.mission/mission.md`.

mod print;
mod read;

pub(crate) use print::print_mission;
pub(super) use read::{read, recognises};
