//! Refinement rounds: briefs for an agent, and the merge of what it sends back.

mod brief;
mod items;
mod merge;
mod proposal;
mod questions;
mod repeat;
mod rules;

pub use brief::{Brief, BriefQuestion, RoundPlan, RoundStatus, plan_round};
pub use merge::{FailedSection, RoundReport};
pub use proposal::Proposals;
