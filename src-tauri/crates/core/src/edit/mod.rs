//! Edits. Each is a set of splices, and each result is read back before it is handed out.

mod answers;
mod carry;
mod convert;
mod decisions;
mod exact;
mod fields;
mod sides;

pub use convert::Conversion;
pub use exact::TextEdit;
pub use sides::Sides;

use crate::formats::ParsedFile;
use crate::model::{Flag, flags};
use crate::text::{Splice, pattern};
use crate::{Error, Result};

impl ParsedFile {
    /// A request, with what its agent says of it changed.
    pub fn with_asker(&self, change: impl Fn(&mut crate::model::Asker)) -> Result<Self> {
        let asker = self.document.asker.clone();
        let mut asker = asker.ok_or_else(|| Error::Unreadable("this is no request".into()))?;
        change(&mut asker);
        self.spliced(self.metadata_splices("clarify_request", &serde_json::json!(asker)))
    }

    /// Turns the scope guard off, for a person who keeps the scope against the agent's advice.
    pub fn with_scope_kept(&self) -> Result<Self> {
        let mut edited = self.spliced(self.metadata_splices(flags::SCOPE, &false.into()))?;
        if edited.document.flags.scope_recommendation == Flag::On {
            let code = pattern!(&format!(
                r#"(?i)(?:code|warning)["']?\s*:\s*["']?({})"#,
                flags::SCOPE_WARNING
            ));
            let codes = code.captures_iter(edited.text()).filter_map(|found| found.get(1));
            edited = edited
                .spliced(codes.map(|code| Splice::replace(code.range(), "scope_kept")).collect())?;
        }
        if edited.document.flags.scope_recommendation != Flag::Off {
            return Err(by_hand("`scope_recommendation`"));
        }
        Ok(edited)
    }
}

fn by_hand(what: &str) -> Error {
    Error::Refused(format!("{what} cannot be changed safely in this file; change it in an editor"))
}
