//! The texts that are made of answers and decisions: drafts, and the export.

pub(crate) mod drafts;
pub(crate) mod export;
