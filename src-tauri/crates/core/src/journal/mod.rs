//! What is on record about one document. The records are stored by `clarify-workspace`.

mod arrival;
mod branches;
mod colleagues;
mod history;
mod kinship;
mod listing;
mod operation;
mod record;
mod recovery;
mod rekey;
mod reread;
mod restore;
mod restyle;
mod sending;
mod state;
mod undo;

pub use branches::{Branches, OtherBranch, Version};
pub(crate) use colleagues::offered_to;
pub use colleagues::{Handed, Handoff};
pub use history::{HistoryEntry, HistoryEvent, history};
pub use record::{Anchor, AnswerChange, Event, InForce, Record, VERSION, WriteKind};
pub use recovery::{Loss, Recovery, Suggestion};
pub use restore::{AnswerEdit, Resolution};
pub use state::JournalState;
pub(crate) use state::RecordedAnswer;
pub use undo::Reversal;
