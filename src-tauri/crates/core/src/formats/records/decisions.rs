use serde_json::{Value, json};

use super::{DecisionRow, Decisions, ROW, after, in_order, set_flag};
use crate::formats::ParsedFile;
use crate::model::{DecisionSlots, DecisionStatus, Flag, flags};
use crate::syntax::json::{Json, Node, pretty};

/// A state that is not known may well mean a contradiction.
fn flag_of(state: Option<&str>) -> Value {
    match state {
        None | Some("inactive") => false.into(),
        Some("revised") => "revised".into(),
        Some(_) => true.into(),
    }
}

/// In the order of the canonical form, so that an edit of that is undone by its text.
pub(super) fn print(record: &Decisions) -> String {
    let contradiction = flag_of(record.contradictory_inputs_state.as_deref());
    let metadata = json!({ "decision_count": record.decision_count, "conflicts_resolved": record.conflicts_resolved,
        "round": record.round, flags::CONTRADICTION: contradiction, flags::SCOPE: record.scope_recommendation == Some(true) });
    let item = |(at, row): (usize, &DecisionRow)| {
        json!({ "id": row.decision_id, ROW: at, "title": row.title, "original_question": row.original_question,
                "decision": row.decision, "implication": row.implication, "status": row.status })
    };
    let decisions: Value =
        in_order(&record.items, |row| row.ordinal).into_iter().map(item).collect();
    pretty(&json!({ "version": record.version, "metadata": metadata, "decisions": decisions }))
}

pub(super) fn take(record: &mut Option<Decisions>, skill_id: &str, file: &ParsedFile, now: i64) {
    let (document, json, before) = (&file.document, Json::new(file.text()), record.clone());
    let record = record.get_or_insert_with(|| Decisions {
        skill_id: skill_id.into(),
        version: "1".into(),
        created_at: now,
        ..Decisions::default()
    });
    let mut old: Vec<_> = std::mem::take(&mut record.items).into_iter().map(Some).collect();
    let mut rows: Vec<(usize, DecisionRow)> = Vec::new();
    for decision in &document.decisions {
        let DecisionSlots::Object(start) = decision.slots else { continue };
        let object = json.object_at(start).unwrap_or_default();
        let text = |key| object.get(key).and_then(Node::text).unwrap_or_default().into_owned();
        let own = text(ROW).parse().ok().and_then(|at: usize| Some((at, old.get_mut(at)?.take()?)));
        let (at, own) = own.unwrap_or_else(|| {
            let ordinal = after(rows.iter().map(|(_, row)| row.ordinal));
            (usize::MAX, DecisionRow { ordinal, ..DecisionRow::default() })
        });
        let status = match decision.status {
            _ if at < usize::MAX && own.status == text("status") => text("status"),
            status if status.is_final() => status.name().into(),
            // The records know no drafts.
            _ => DecisionStatus::NeedsReview.name().into(),
        };
        let [decision_id, title, original_question, decision, implication] =
            ["id", "title", "original_question", "decision", "implication"].map(text);
        rows.push((
            at,
            DecisionRow {
                decision_id,
                title,
                original_question,
                decision,
                implication,
                status,
                ..own
            },
        ));
    }
    rows.sort_by_key(|(at, _)| *at);
    record.items = rows.into_iter().map(|(_, row)| row).collect();
    let number = |key, otherwise: usize| {
        document.metadata.get(key).and_then(Value::as_i64).unwrap_or(otherwise as i64)
    };
    (record.round, record.conflicts_resolved) =
        (number("round", 1), number("conflicts_resolved", 0));
    record.decision_count = number("decision_count", record.items.len());
    let state = match document.metadata.text(flags::CONTRADICTION) {
        _ if document.flags.contradictory_inputs == Flag::On => "active",
        Some(word) if word == "revised" => "revised",
        _ => "inactive",
    };
    if flag_of(Some(state)) != flag_of(record.contradictory_inputs_state.as_deref()) {
        record.contradictory_inputs_state = Some(state.into());
    }
    set_flag(&mut record.scope_recommendation, document.flags.scope_recommendation == Flag::On);
    if Some(&*record) != before.as_ref() {
        record.updated_at = now;
    }
}
