//! The wrappers that skill-builder's agents put around one or two documents.

use crate::syntax::json::Object;

pub(super) const KEYS: [&str; 3] = ["research_output", "clarifications_json", "refinements_json"];

pub(crate) fn parts<'a>(root: &Object<'a>) -> Vec<Object<'a>> {
    KEYS.iter().filter_map(|key| root.get(key)?.object()).collect()
}
