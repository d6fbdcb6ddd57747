//! The texts that are made of answers and decisions: drafts, the record of who decided what, and its export.

pub(crate) mod drafts;
pub(crate) mod export;
pub(crate) mod record;
