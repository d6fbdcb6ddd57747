//! The steps that make new text from what is known.

pub mod autofill;
pub mod colleagues;
pub(crate) mod drafts;
pub(crate) mod export;
pub mod jobs;
pub(crate) mod lint;
mod outputs;
pub mod plan;
pub mod recall;
pub mod refine;
pub(crate) mod request;
pub mod search;
