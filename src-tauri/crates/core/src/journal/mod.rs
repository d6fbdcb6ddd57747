//! What people said about one document, and what this computer saw of it. `clarify-workspace`
//! stores the records, and a [`Ledger`] is what they add up to.

mod alias;
mod arrival;
mod branches;
mod colleagues;
mod deed;
mod guards;
mod heard;
mod history;
mod kinship;
mod ledger;
mod line;
mod listing;
mod record;
mod recovery;
mod rekey;
mod replaced;
mod restore;
mod restyle;
mod sending;
mod undo;
pub mod v1;
mod versions;
mod word;

pub use alias::Alias;
pub use branches::{Branches, InForce, OtherBranch, Version};
pub use colleagues::{Handed, Handoff};
pub(crate) use colleagues::{offer_key, offered_to};
pub use deed::{AnswerChange, Deed};
pub use guards::{Guard, Lowered};
pub use heard::{Heard, Sender};
pub use history::{HistoryEntry, HistoryEvent, history};
pub use kinship::Place;
pub(crate) use ledger::Kept;
pub use ledger::Ledger;
pub use line::Line;
pub(crate) use line::{Item, SentDecision};
pub use record::{Act, Author, Desk, Entry, Note, Operation, Record, Sighting, VERSION, Via};
pub use recovery::{Dispute, Loss, Recovery, Suggestion};
pub use restore::{AnswerEdit, Resolution};
pub use sending::{Anchor, LastSend, Parcel};
pub use undo::Reversal;
pub use versions::Worded;
pub use word::{About, Asks, Given, Said, Says, Subject, Waiver, Word};
