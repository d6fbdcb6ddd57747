//! `decisions.md`, drafts included.

mod print;
mod read;

pub(super) use print::print_document;
pub(super) use read::{read, recognises};

use super::ParsedFile;
use crate::model::{Decision, DecisionSlots, Field};
use crate::syntax::markdown::escape_value;
use crate::text::Splice;

pub(super) fn addition_splices(file: &ParsedFile, decision: &Decision) -> Vec<Splice> {
    let mut splices =
        file.metadata_splices("decision_count", &(file.document.decisions.len() + 1).into());
    splices.push(Splice::insert(
        file.text().trim_end().len(),
        format!("\n\n{}", print::print_decision(decision)),
    ));
    splices
}

/// Adds the fields that the entry lacks.
pub(super) fn decision_splices(
    _: &str,
    decision: &Decision,
    values: [Option<&str>; 3],
) -> Vec<Splice> {
    let DecisionSlots::Lines(lines) = &decision.slots else { return Vec::new() };
    let fields = [
        ("Decision", &lines.decision),
        ("Implication", &lines.implication),
        ("Status", &lines.status),
    ];
    let splice = |((label, field), value): ((&str, &Option<Field>), Option<&str>)| {
        Some(match (field, value?, &lines.prose) {
            (Some(field), value, _) => {
                let value = format!(" {}", escape_value(value, &field.indent));
                Splice::replace(field.span.clone(), value.trim_end())
            }
            (None, value, Some(prose)) if label == "Decision" => {
                Splice::replace(prose.clone(), print::field(label, value))
            }
            (None, value, _) => {
                Splice::insert(lines.end, format!("\n{}", print::field(label, value)))
            }
        })
    };
    fields.into_iter().zip(values).filter_map(splice).collect()
}
