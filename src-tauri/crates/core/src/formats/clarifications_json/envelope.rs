//! The wrappers that skill-builder's agents put around one or two documents.

use crate::model::Diagnostics;
use crate::syntax::json::{Json, Object};

const KEYS: [&str; 3] = ["research_output", "clarifications_json", "refinements_json"];

pub(crate) fn is_envelope(root: &Object) -> bool {
    KEYS.iter().any(|key| root.get(key).is_some())
}

pub(crate) fn parts<'a>(root: &Object<'a>) -> Vec<Object<'a>> {
    KEYS.iter().filter_map(|key| root.get(key)?.object()).collect()
}

pub(crate) fn report_misshapen(json: &Json, root: &Object, diagnostics: &mut Diagnostics) {
    for key in KEYS {
        if let Some(part) = root.get(key).filter(|part| part.object().is_none()) {
            diagnostics.error(
                "wrong_type",
                json.line_of(part),
                format!("`{key}` must be an object"),
            );
        }
    }
}
