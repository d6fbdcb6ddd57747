//! Answering, and getting answers back.

use std::path::PathBuf;

use clarify_core::journal::{HistoryEntry, Resolution};
use clarify_core::rules::{AutofillOptions, AutofillReport};
use clarify_core::{Asked, Error, Question, Reply};
use clarify_workspace::{AnswerRequest, RestoreReport};

use crate::state::{Changed, State};

/// Answers the question that the person saw, whatever its number is by now.
#[tauri::command]
#[specta::specta]
pub(crate) async fn answer(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    question: Asked,
    request: AnswerRequest,
) -> Result<Changed<Question>, Error> {
    clarify.change(project, move |project| project.answer_seen(&file, &question, &request)).await
}

/// Keeps text that is still being typed in the journal. Null discards it.
#[tauri::command]
#[specta::specta]
pub(crate) async fn keep_draft(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    question: Asked,
    draft: Option<Reply>,
) -> Result<(), Error> {
    clarify.with(project, move |project| project.keep_draft(&file, question, draft)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn autofill(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    options: AutofillOptions,
) -> Result<Changed<AutofillReport>, Error> {
    clarify.change(project, move |project| project.autofill(&file, options)).await
}

/// Takes back the last answer, autofill or dismissal, and returns the questions that changed.
#[tauri::command]
#[specta::specta]
pub(crate) async fn undo(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
) -> Result<Changed<Vec<Asked>>, Error> {
    clarify.change(project, move |project| project.undo(&file)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn redo(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
) -> Result<Changed<Vec<Asked>>, Error> {
    clarify.change(project, move |project| project.redo(&file)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn restore(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    resolution: Resolution,
) -> Result<Changed<RestoreReport>, Error> {
    clarify.change(project, move |project| project.restore(&file, &resolution, false)).await
}

/// Marks the question with this key as waiting on someone. Null ends the wait.
#[tauri::command]
#[specta::specta]
pub(crate) async fn wait_on(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    question: String,
    who: Option<String>,
) -> Result<Changed<()>, Error> {
    clarify.change(project, move |project| project.wait_on(&file, &question, who.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn mark_seen(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    questions: Vec<Asked>,
) -> Result<Changed<()>, Error> {
    clarify.change(project, move |project| project.mark_seen(&file, questions)).await
}

/// Oldest first.
#[tauri::command]
#[specta::specta]
pub(crate) async fn get_history(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
) -> Result<Vec<HistoryEntry>, Error> {
    clarify.with(project, move |project| project.history(&file)).await
}

/// The questions that wait on someone, as a message to send.
#[tauri::command]
#[specta::specta]
pub(crate) async fn get_ask_message(clarify: State<'_>, project: String) -> Result<String, Error> {
    clarify.with(project, move |project| Ok(project.ask_message())).await
}

/// Adds an answer line to each question that has a `missing_slot` diagnostic.
#[tauri::command]
#[specta::specta]
pub(crate) async fn add_answer_lines(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
) -> Result<Changed<()>, Error> {
    clarify.change(project, move |project| project.add_answer_lines(&file)).await
}
