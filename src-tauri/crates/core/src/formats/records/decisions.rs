use serde_json::{Value, json};

use super::{DecisionRow, Decisions, in_order, set_flag};
use crate::formats::ParsedFile;
use crate::model::{Decision, DecisionStatus, Document, Flag, flags};
use crate::syntax::json::pretty;

/// In the order of the canonical form, so that an edit of that is undone by its text.
pub(super) fn print(record: &Decisions) -> String {
    let mut metadata = json!({ "decision_count": record.decision_count, "conflicts_resolved": record.conflicts_resolved, "round": record.round });
    if let Some(state) =
        record.contradictory_inputs_state.as_deref().filter(|state| *state != "inactive")
    {
        metadata[flags::CONTRADICTION] = if state == "active" { true.into() } else { state.into() };
    }
    if let Some(flag) = record.scope_recommendation {
        metadata[flags::SCOPE] = flag.into();
    }
    let item = |row: &DecisionRow| {
        json!({ "id": row.decision_id, "title": row.title, "original_question": row.original_question,
                "decision": row.decision, "implication": row.implication, "status": row.status })
    };
    let decisions: Value =
        in_order(&record.items, |row| row.ordinal).into_iter().map(item).collect();
    pretty(&json!({ "version": record.version, "metadata": metadata, "decisions": decisions }))
}

pub(super) fn take(record: &mut Option<Decisions>, skill_id: &str, document: &Document, now: i64) {
    let record = record.get_or_insert_with(|| Decisions {
        skill_id: skill_id.into(),
        version: "1".into(),
        created_at: now,
        ..Decisions::default()
    });
    let row = |decision: &Decision, ordinal: i64| DecisionRow {
        decision_id: decision.id.clone(),
        ordinal,
        title: decision.title.clone(),
        original_question: decision.original_question.clone(),
        decision: decision.decision.clone(),
        implication: decision.implication.clone(),
        // The records know no drafts.
        status: if decision.status.is_final() {
            decision.status
        } else {
            DecisionStatus::NeedsReview
        }
        .name()
        .into(),
    };
    // Reading trims and renames, so a row that reads as it did is kept as it is.
    let were =
        ParsedFile::read(print(record)).map(|file| file.document.decisions).unwrap_or_default();
    let mut old = in_order(&record.items, |row| row.ordinal).into_iter().zip(&were);
    let mut rows: Vec<DecisionRow> = Vec::new();
    for decision in &document.decisions {
        rows.push(match old.next() {
            Some((old, was)) if row(was, 0) == row(decision, 0) => old.clone(),
            Some((old, _)) => row(decision, old.ordinal),
            None => row(decision, rows.last().map_or(0, |last| last.ordinal.saturating_add(1))),
        });
    }
    record.items = rows;
    let number = |key, otherwise: usize| {
        document.metadata.get(key).and_then(Value::as_i64).unwrap_or(otherwise as i64)
    };
    (record.round, record.conflicts_resolved) =
        (number("round", 1), number("conflicts_resolved", 0));
    (record.decision_count, record.updated_at) =
        (number("decision_count", record.items.len()), now);
    record.contradictory_inputs_state = match document.metadata.text(flags::CONTRADICTION) {
        _ if document.flags.contradictory_inputs == Flag::On => Some("active".into()),
        Some(word) if word == "revised" => Some(word),
        _ => record.contradictory_inputs_state.as_ref().map(|_| "inactive".into()),
    };
    set_flag(&mut record.scope_recommendation, document.flags.scope_recommendation == Flag::On);
}
