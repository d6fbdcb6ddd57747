//! Clarify's model, formats and rules. Text goes in and values come out: nothing here touches a
//! file, the clock, a thread or Tauri. Start at [`ParsedFile`] and [`reconcile`].

pub mod check;
mod edit;
mod error;
mod formats;
pub mod journal;
pub mod limits;
mod model;
mod reconcile;
mod syntax;
mod text;
mod workflows;

pub use edit::{Conversion, TextEdit};
pub use error::{Error, Result};
pub use formats::{
    ClarificationsFile, DecisionsFile, Evaluation, EvaluationFile, ParsedFile, QuestionObject,
    Role, decode, earlier_twin, later_twin, records, syntax_of,
};
pub use model::{
    Answer, AnswerContent, AnswerSource, Arrival, Asker, Choice, ChoiceId, Decision,
    DecisionStatus, Diagnostic, Document, DraftAnswer, EarlierAnswer, Flag, Flags, Gate, Handover,
    ID_PATTERN, Kind, Mission, MissionState, NonAnswer, Note, Notice, Novelty, Progress, Question,
    QuestionContent, Recommendation, RemovedDecision, Section, Settlement, Severity, Syntax, Topic,
    Unread, Verdict, VerdictKind,
};
pub use reconcile::{Recollections, Revision, Snapshot, Surroundings, reconcile};
pub use text::{count, digest};
pub use workflows::colleagues::ask_message;
pub use workflows::drafts::draft_decisions;
pub use workflows::export::{ExportFormat, Summary, export_decisions};
pub use workflows::lint::{Lint, lint};
pub use workflows::request::Request;
pub use workflows::{autofill, colleagues, jobs, plan, recall, refine, search};
