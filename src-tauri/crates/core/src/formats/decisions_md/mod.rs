//! `decisions.md`, drafts included.

mod print;
mod read;

use std::ops::Range;

pub(crate) use print::print_document;
pub(super) use read::{read, recognises};

use super::markdown::{Field, escape_value};
use crate::text::Splice;

/// Where the fields that a person can change stand.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FieldLines {
    decision: Option<Field>,
    implication: Option<Field>,
    status: Option<Field>,
    /// The text of a decision that is prose and has no fields.
    prose: Option<Range<usize>>,
    /// The end of the entry's last line.
    end: usize,
}

impl FieldLines {
    /// Sets the values that are given, and adds the fields that the entry lacks.
    pub fn splices(
        &self,
        decision: Option<&str>,
        implication: Option<&str>,
        status: Option<&str>,
    ) -> Vec<Splice> {
        let fields = [
            ("Decision", &self.decision, decision),
            ("Implication", &self.implication, implication),
            ("Status", &self.status, status),
        ];
        let splice = |(label, field, value): (&str, &Option<Field>, Option<&str>)| {
            Some(match (field, value?, &self.prose) {
                (Some(field), value, _) => {
                    let value = format!(" {}", escape_value(value, &field.indent));
                    Splice::replace(field.span.clone(), value.trim_end())
                }
                (None, value, Some(prose)) if label == "Decision" => {
                    Splice::replace(prose.clone(), print::field(label, value))
                }
                (None, value, _) => {
                    Splice::insert(self.end, format!("\n{}", print::field(label, value)))
                }
            })
        };
        fields.into_iter().filter_map(splice).collect()
    }
}
