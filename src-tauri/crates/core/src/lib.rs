//! Clarify's model, formats and rules. Text goes in and values come out: nothing here touches a
//! file, the clock, a thread or Tauri. Start at [`ParsedFile`].

mod edit;
mod error;
mod export;
mod formats;
pub mod journal;
pub mod limits;
mod lint;
mod model;
pub mod plan;
pub mod refine;
pub mod rules;
mod text;

pub use edit::Conversion;
pub use error::{Error, Result};
pub use export::{ExportFormat, ask_message, export_decisions};
pub use formats::clarifications_json::{ClarificationsFile, QuestionObject};
pub use formats::decisions_json::DecisionsFile;
pub use formats::{ParsedFile, decode};
pub use lint::{Lint, lint};
pub use model::{
    Answer, AnswerSource, Asked, Choice, ChoiceId, Decision, DecisionStatus, Diagnostic, Document,
    DraftAnswer, Flag, Flags, Kind, Mission, MissionState, Note, Notice, Novelty, Progress,
    Question, Recommendation, Reply, Section, Settlement, Severity, Syntax,
};
pub use text::{count, digest};
