//! What is on record about one document. The records are stored by `clarify-workspace`.

mod history;
mod listing;
mod record;
mod recovery;
mod rekey;
mod reread;
mod restore;
mod state;
mod undo;

pub use history::{HistoryEntry, HistoryEvent, history};
pub use record::{Anchor, AnswerChange, Event, Record, VERSION, WriteKind};
pub use recovery::{Loss, Recovery, Suggestion};
pub use restore::{AnswerEdit, Resolution};
pub use state::JournalState;

pub use crate::compat::journal::*;
