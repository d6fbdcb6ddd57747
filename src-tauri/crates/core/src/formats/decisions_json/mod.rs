//! `decisions.json`.

mod canonical;

pub use canonical::DecisionsFile;

use super::ParsedFile;
use crate::Result;
use crate::model::{Decision, DecisionSlots, DecisionStatus, Document, Kind};
use crate::syntax::json::{Json, Layout, Object, append_items, pretty, set_members};
use crate::text::Splice;

pub(super) fn recognises(root: &Object, document: &Document) -> bool {
    root.member("decisions").is_some() || document.metadata.get("decision_count").is_some()
}

pub(super) fn print_document(document: &Document) -> String {
    pretty(&DecisionsFile::of(document))
}

pub(super) fn decision_splices(
    text: &str,
    decision: &Decision,
    values: [Option<&str>; 3],
) -> Vec<Splice> {
    let DecisionSlots::Object(start) = decision.slots else { return Vec::new() };
    let members = ["decision", "implication", "status"].into_iter().zip(values);
    let members: Vec<_> = members.filter_map(|(key, value)| Some((key, value?.into()))).collect();
    let json = Json::new(text);
    set_members(&json, &Layout::of(text), &json.object_at(start).unwrap_or_default(), &members)
}

pub(super) fn addition_splices(file: &ParsedFile, decision: &Decision) -> Vec<Splice> {
    let (json, item) =
        (Json::new(file.text()), serde_json::json!(canonical::DecisionObject::of(decision)));
    let mut splices =
        file.metadata_splices("decision_count", &(file.document.decisions.len() + 1).into());
    splices.extend(append_items(
        &json,
        &Layout::of(file.text()),
        &json.root().unwrap_or_default(),
        "decisions",
        vec![item],
    ));
    splices
}

pub(super) fn read<'a>(json: &Json<'a>, root: &Object<'a>, document: &mut Document) -> Result<()> {
    document.kind = Kind::Decisions;
    document.title = document.metadata.text("title").unwrap_or_default();
    document.scope_advice = document.metadata.text("scope_reason").unwrap_or_default();
    for object in json.objects(root, "decisions", &mut document.diagnostics)?.iter() {
        let Some(start) = json.start_of(object) else { continue };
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
