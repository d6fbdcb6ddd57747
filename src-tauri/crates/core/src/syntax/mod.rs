//! Markdown, YAML and JSON, scanned so that every value knows its place.

pub(crate) mod json;
pub(crate) mod markdown;
