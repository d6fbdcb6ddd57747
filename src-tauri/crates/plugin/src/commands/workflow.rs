//! The steps after the answers: follow-up questions, decisions and plans.

use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clarify_core::plan::{Analysis, LogEntry, LogLevel, Validation};
use clarify_core::refine::RoundReport;
use clarify_core::{Decision, Error, ExportFormat, Settlement};
use clarify_workspace::{Agent, CancellationToken, Dismissal, Generated, write_new};

use crate::events::RoundProgressed;
use crate::state::{Changed, State};

/// Sets a blocker aside.
#[tauri::command]
#[specta::specta]
pub(crate) async fn dismiss(
    clarify: State<'_>,
    project: String,
    dismissal: Dismissal,
) -> Result<Changed<()>, Error> {
    clarify.change(project, move |project| project.dismiss(&dismissal)).await
}

/// Runs the agent command of the settings. `roundProgressed` tells how it goes.
#[tauri::command]
#[specta::specta]
pub(crate) async fn run_round(
    clarify: State<'_>,
    project: String,
) -> Result<Changed<RoundReport>, Error> {
    let id = project.clone();
    let (found, settings) = clarify
        .run(move |clarify| Ok((clarify.desk.project(&id)?, clarify.workspace.settings()?)))
        .await?;
    let agent = Agent::new(
        &settings.agent_command,
        Duration::from_secs(settings.agent_timeout_seconds.into()),
    )?;
    let cancel = CancellationToken::new();
    match clarify.rounds().entry(project.clone()) {
        Entry::Occupied(_) => {
            return Err(Error::Busy("follow-up questions are already being asked".into()));
        }
        Entry::Vacant(place) => drop(place.insert(cancel.clone())),
    }
    let (shared, id) = (Arc::clone(&clarify), project.clone());
    let progress =
        move |progress| (shared.tell_progress)(RoundProgressed { project: id.clone(), progress });
    let report = found.run_round(agent, cancel, progress).await;
    clarify.rounds().remove(&project);
    clarify.change(project, |_| report).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn cancel_round(clarify: State<'_>, project: String) -> Result<(), Error> {
    clarify.rounds().get(&project).into_iter().for_each(CancellationToken::cancel);
    Ok(())
}

/// Settles or overrides the decision with this key or id.
#[tauri::command]
#[specta::specta]
pub(crate) async fn settle_decision(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    decision: String,
    settlement: Settlement,
) -> Result<Changed<Decision>, Error> {
    clarify
        .change(project, move |project| Ok(project.settle(&file, &decision, &settlement)?.0))
        .await
}

/// Keeps the words that are being typed for the decision with this subject. Null discards them.
#[tauri::command]
#[specta::specta]
pub(crate) async fn keep_settlement_draft(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    subject: String,
    draft: Option<Settlement>,
) -> Result<(), Error> {
    clarify.with(project, move |project| project.keep_settlement_draft(&file, subject, draft)).await
}

/// Clears the contradiction guard where no decision is marked for review.
#[tauri::command]
#[specta::specta]
pub(crate) async fn confirm_decisions(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
) -> Result<Changed<()>, Error> {
    clarify.change(project, move |project| project.confirm_decisions(&file)).await
}

/// Returns the file that was written.
#[tauri::command]
#[specta::specta]
pub(crate) async fn draft_decisions(
    clarify: State<'_>,
    project: String,
) -> Result<Changed<PathBuf>, Error> {
    clarify.change(project, move |project| Ok(project.draft_decisions()?.0)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_decisions(
    clarify: State<'_>,
    project: String,
    format: ExportFormat,
) -> Result<String, Error> {
    clarify.with(project, move |project| project.export_decisions(format)).await
}

/// Saves the export where the person says, and returns the path. Null when they cancel.
#[tauri::command]
#[specta::specta]
pub(crate) async fn save_export(
    clarify: State<'_>,
    project: String,
    format: ExportFormat,
) -> Result<Option<PathBuf>, Error> {
    clarify
        .run(move |clarify| {
            let project = clarify.desk.project(&project)?;
            let content = project.export_decisions(format)?;
            let extension = if format == ExportFormat::Html { "html" } else { "md" };
            let path =
                clarify.dialogs.pick_save_path(&format!("{}-summary.{extension}", project.name()));
            path.map(|path| write_new(&path, content.as_bytes(), true).map(|()| path)).transpose()
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn analyze_plan(clarify: State<'_>, project: String) -> Result<Analysis, Error> {
    clarify.with(project, move |project| Ok(project.review_plan()?.analysis)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn validate_plan(
    clarify: State<'_>,
    project: String,
) -> Result<Validation, Error> {
    clarify.with(project, move |project| Ok(project.review_plan()?.validation)).await
}

/// `approved` is the digest of the plan that the person saw. Any other plan is refused.
#[tauri::command]
#[specta::specta]
pub(crate) async fn generate_mission(
    clarify: State<'_>,
    project: String,
    approved: Option<String>,
) -> Result<Changed<Generated>, Error> {
    clarify.change(project, move |project| project.generate_mission(approved.as_deref())).await
}

/// Appends a line to the mission's log.
#[tauri::command]
#[specta::specta]
pub(crate) async fn log(
    clarify: State<'_>,
    project: String,
    message: String,
    level: LogLevel,
    step: String,
) -> Result<LogEntry, Error> {
    clarify.with(project, move |project| project.log(&message, level, &step)).await
}
