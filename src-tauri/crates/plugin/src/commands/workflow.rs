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
use crate::shell::Pick;
use crate::state::{Changed, State};

on_project! {
    /// Sets a blocker aside.
    change dismiss(dismissal: Dismissal) -> () = move |project| project.dismiss(&dismissal);
    /// Settles or overrides the decision with this key or id.
    change settle_decision(file: PathBuf, decision: String, settlement: Settlement) -> Decision
        = move |project| Ok(project.settle(&file, &decision, &settlement)?.0);
    /// Keeps the words that are being typed for the decision with this subject. Null discards them.
    with keep_settlement_draft(file: PathBuf, subject: String, draft: Option<Settlement>) -> ()
        = move |project| project.keep_settlement_draft(&file, subject, draft);
    /// Clears the contradiction guard where no decision is marked for review.
    change confirm_decisions(file: PathBuf) -> ()
        = move |project| project.confirm_decisions(&file);
    /// Returns the file that was written.
    change draft_decisions() -> PathBuf = |project| Ok(project.draft_decisions()?.0);
    with export_decisions(format: ExportFormat) -> String
        = move |project| project.export_decisions(format);
    with analyze_plan() -> Analysis = |project| Ok(project.review_plan()?.analysis);
    with validate_plan() -> Validation = |project| Ok(project.review_plan()?.validation);
    /// `approved` is the digest of the plan that the person saw. Any other plan is refused.
    change generate_mission(approved: Option<String>) -> Generated
        = move |project| project.generate_mission(approved.as_deref());
    /// Appends a line to the mission's log.
    with log(message: String, level: LogLevel, step: String) -> LogEntry
        = move |project| project.log(&message, level, &step);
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
        .run(move |clarify| Ok((clarify.session.project(&id)?, clarify.workspace.settings()?)))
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
            let project = clarify.session.project(&project)?;
            let content = project.export_decisions(format)?;
            let extension = if format == ExportFormat::Html { "html" } else { "md" };
            let name = format!("{}-summary.{extension}", project.name());
            let path = clarify.dialogs.pick(Pick::SavePath(&name));
            path.map(|path| write_new(&path, content.as_bytes(), true).map(|()| path)).transpose()
        })
        .await
}
