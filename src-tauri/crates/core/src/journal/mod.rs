//! What is on record about one document, and how that compares with the document itself.
//! The records are stored by `clarify-workspace`; everything here is pure.

mod annotate;
mod history;
mod ledger;
mod record;
mod recovery;
mod restore;
mod settlements;
mod succession;
mod undo;

pub use history::{HistoryEntry, HistoryEvent, history};
pub use ledger::Ledger;
pub use record::{Action, Anchor, Change, Event, Record, VERSION};
pub use recovery::{Loss, Recovery, Suggestion};
pub use restore::{Intent, Resolution};
