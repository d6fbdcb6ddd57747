//! The one model that every format reads into.

mod decision;
mod diagnostic;
mod document;
mod identity;
mod mission;
mod question;
mod reply;

pub use decision::{Decision, DecisionStatus, DraftAnswer, Settlement};
pub(crate) use diagnostic::Diagnostics;
pub use diagnostic::{Diagnostic, Severity};
pub(crate) use document::{Completion, Metadata, MetadataEntry};
pub use document::{Document, Flag, Flags, Kind, Note, Notice, Progress, Section, Syntax};
pub(crate) use identity::{assign_keys, content_of, ids_in, name_decisions, share_a_half};
pub use mission::{Mission, MissionState};
pub(crate) use question::id_of;
pub use question::{Answer, AnswerSource, Choice, ChoiceId, Novelty, Question, Recommendation};
pub use reply::{Asked, Reply};
