//! Edits. Each is a set of splices, and each result is read back before it is handed out.

mod answers;
mod convert;
mod decisions;

pub use convert::Conversion;
pub(crate) use convert::pretty;

use serde_json::Value;

use crate::model::{Flag, Syntax};
use crate::text::Splice;
use crate::{Error, ParsedFile, Result};

impl ParsedFile {
    /// Splices that give every entry named `key` in the metadata a new value.
    pub(crate) fn metadata_splices(&self, key: &str, value: &Value) -> Vec<Splice> {
        let text = match (value, self.document.syntax) {
            (Value::String(word), Syntax::Markdown) => word.clone(),
            _ => value.to_string(),
        };
        let spans = self.document.metadata.named(key).filter_map(|entry| entry.span.clone());
        let is_tight = |at: usize| {
            self.document.syntax == Syntax::Markdown && self.text()[..at].ends_with(':')
        };
        spans
            .map(|span| {
                Splice::replace(
                    span.clone(),
                    format!("{}{text}", if is_tight(span.start) { " " } else { "" }),
                )
            })
            .collect()
    }

    /// Turns the scope guard off, for a person who keeps the scope against the agent's advice.
    pub fn with_scope_kept(&self) -> Result<Self> {
        let edited =
            self.spliced(self.metadata_splices(crate::formats::flags::SCOPE, &false.into()))?;
        if edited.document.flags.scope_recommendation != Flag::Off {
            return Err(by_hand("`scope_recommendation`"));
        }
        Ok(edited)
    }
}

fn by_hand(what: &str) -> Error {
    Error::Refused(format!("{what} cannot be changed safely in this file; change it in an editor"))
}
