//! The agent's advice on a scope that is too broad, as choices.

use schemars::JsonSchema;
use serde::Serialize;

use super::messages;
use crate::text::pattern;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub(super) struct ScopeAdvice {
    /// The advice without its list, in Markdown.
    reason: String,
    narrower: Vec<NarrowerScope>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
struct NarrowerScope {
    /// In Markdown.
    text: String,
    /// Has the agent start again with it.
    message: String,
}

impl ScopeAdvice {
    /// Each item of a list is a choice, with the lines that are indented below it.
    pub fn of(advice: &str, folder: &str) -> Self {
        let item = pattern!(r"(?m)^(?:[0-9]+[.)]|[-*+]) +(.+(?:\n[ \t]+.+)*)\n?");
        let narrower = item.captures_iter(advice).map(|found| {
            let text = found[1].lines().map(str::trim).collect::<Vec<_>>().join(" ");
            NarrowerScope { message: messages::for_scope(folder, &text), text }
        });
        Self { reason: item.replace_all(advice, "").trim().into(), narrower: narrower.collect() }
    }
}
