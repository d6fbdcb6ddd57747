//! Clarify's model, formats and rules. Text goes in and values come out: nothing here touches a
//! file, the clock, a thread or Tauri. Start at [`ParsedFile`] and [`reconcile`].

mod address;
mod agent;
pub mod autofill;
pub mod check;
pub mod colleagues;
mod decisions;
mod edit;
mod error;
mod formats;
pub mod journal;
pub mod limits;
mod lint;
mod model;
pub mod plan;
pub mod receipts;
mod reconcile;
pub mod search;
mod syntax;
mod text;

pub use address::Address;
pub use agent::request::Request;
pub use agent::{jobs, refine};
pub use decisions::drafts::draft_decisions;
pub use decisions::export::{ExportFormat, Summary, export_decisions};
pub use decisions::record::Recorded;
pub use edit::{Conversion, Sides, TextEdit};
pub use error::{Error, Result};
pub use formats::{
    ClarificationsFile, DecisionsFile, Evaluation, EvaluationFile, ParsedFile, QuestionObject,
    Role, decode, earlier_twin, later_twin, records, syntax_of,
};
pub use lint::{Lint, lint};
pub use model::{
    Answer, AnswerContent, AnswerSource, Arrival, Asker, Choice, ChoiceId, Decision,
    DecisionStatus, Diagnostic, Document, DraftAnswer, EarlierAnswer, Flag, Flags, Gate, Handover,
    ID_PATTERN, Kind, Mission, MissionState, NonAnswer, Note, Notice, Novelty, Progress, Question,
    QuestionContent, Recommendation, RemovedDecision, Report, Section, SentAnswer, Settlement,
    Severity, Syntax, Topic, Unread, Verdict, VerdictKind,
};
pub use reconcile::{Recollections, Revision, Shared, Snapshot, Surroundings, reconcile};
pub use search::recall;
pub use text::{count, digest, one_line, shell_word};
