//! `decisions.json`.

mod canonical;

pub use canonical::DecisionsFile;

use super::DecisionSlots;
use super::json::{Json, Object};
use crate::Result;
use crate::model::{Decision, DecisionStatus, Document, Kind};

pub(super) fn read<'a>(json: &Json<'a>, root: &Object<'a>, document: &mut Document) -> Result<()> {
    document.kind = Kind::Decisions;
    document.title = document.metadata.text("title").unwrap_or_default();
    document.scope_advice = document.metadata.text("scope_reason").unwrap_or_default();
    for object in json.objects(root, "decisions", &mut document.diagnostics)? {
        let Some(start) = json.start_of(&object) else { continue };
        let status_text = object.text("status");
        document.decisions.push(Decision {
            id: object.text("id"),
            title: object.text("title"),
            original_question: object.text("original_question"),
            decision: object.text("decision"),
            implication: object.text("implication"),
            status: DecisionStatus::read(&status_text),
            status_text,
            sources: object.texts("source"),
            line: json.line_at(start),
            slots: DecisionSlots::Object(start),
            ..Decision::default()
        });
    }
    Ok(())
}
