//! The steps after the answers: sending, decisions and plans.

use std::path::PathBuf;

use clarify_core::check::SendReview;
use clarify_core::plan::{Analysis, LogEntry, LogLevel, Validation};
use clarify_core::recall::Precedent;
use clarify_core::{Decision, Error, ExportFormat, Recorded, Settlement};
use clarify_workspace::{Dismissal, Generated, Sent, TakenBack, Upheld, write_new};

use crate::shell::Pick;
use crate::state::State;

on_project! {
    with get_send_review() -> SendReview = |project| Ok(project.send_review());

    /// Hands the project to the agent. `seen` is the digest of the review that the person saw.
    change send(seen: Option<String>) -> Sent = move |project| project.send(seen.as_deref());

    change take_back() -> TakenBack = |project| project.take_back();

    /// Tells the agent that its request will get no answers.
    change decline(reason: String) -> () = move |project| project.decline(&reason).map(drop);
    /// Says which side of a contradiction holds, each by its key or id, and reopens the other.
    change uphold(holds: String, yields: String) -> Upheld =
        move |project| project.uphold(&holds, &yields);

    /// Marks a decision for review. With a reason, it is sent back for the agent to revise.
    change reopen_decision(file: PathBuf, decision: String, reason: String) -> Decision =
        move |project| project.reopen(&file, &decision, &reason);

    /// Sets a blocker aside.
    change dismiss(dismissal: Dismissal) -> () = move |project| project.dismiss(&dismissal);
    /// Settles or overrides the decision with this key or id.
    change settle_decision(file: PathBuf, decision: String, settlement: Settlement) -> Decision
        = move |project| Ok(project.settle(&file, &decision, &settlement)?.0);
    /// Keeps the words that are being typed for the decision with this subject. Null discards them.
    typing keep_settlement_draft(file: PathBuf, subject: String, draft: Option<Settlement>) -> ()
        = move |project| project.keep_settlement_draft(&file, subject, draft);
    /// Clears the contradiction guard where no decision is marked for review.
    change confirm_decisions(file: PathBuf) -> ()
        = move |project| project.confirm_decisions(&file);
    /// Returns the file that was written.
    change draft_decisions() -> PathBuf = |project| Ok(project.draft_decisions()?.0);
    /// Who decided what, when and why.
    with get_record() -> Vec<Recorded> = |project| Ok(project.record());
    /// `only` are the keys of some decisions. Without any, it has all.
    with export_decisions(format: ExportFormat, only: Option<Vec<String>>) -> String
        = move |project| project.export_decisions(format, &only.unwrap_or_default());
    with analyze_plan() -> Analysis = |project| Ok(project.review_plan()?.analysis);
    with validate_plan() -> Validation = |project| Ok(project.review_plan()?.validation);
    /// `approved` is the digest of the plan that the person saw. Any other plan is refused.
    change generate_mission(approved: Option<String>) -> Generated
        = move |project| project.generate_mission(approved.as_deref());
    /// Appends a line to the mission's log.
    with log(message: String, level: LogLevel, step: String) -> LogEntry
        = move |project| project.log(&message, level, &step);
}

/// Saves the export where the person says, and returns the path. Null when they cancel.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn save_export(
    clarify: State<'_>,
    project: String,
    format: ExportFormat,
    only: Vec<String>,
) -> Result<Option<PathBuf>, Error> {
    clarify
        .run(move |clarify| {
            let project = clarify.session.project(&project)?;
            let content = project.export_decisions(format, &only)?;
            let name = project.view().name;
            let name = match format {
                ExportFormat::Markdown => name + "-summary.md",
                ExportFormat::Html => name + "-summary.html",
                ExportFormat::Csv => name + "-decisions.csv",
                ExportFormat::Adr => {
                    // A folder of its own, so that it replaces none of the team's other records.
                    let folder =
                        clarify.dialogs.pick(Pick::Folder).map(|folder| folder.join(name + "-adr"));
                    return folder
                        .map(|folder| project.export_adrs(&folder, &only, true).map(|_| folder))
                        .transpose();
                }
            };
            let path = clarify.dialogs.pick(Pick::SavePath(&name));
            path.map(|path| write_new(&path, content.as_bytes(), true).map(|()| path)).transpose()
        })
        .await
}

/// What was decided before, anywhere in the repository, on each of this project's questions.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_precedents(
    clarify: State<'_>,
    project: String,
) -> Result<Vec<Precedent>, Error> {
    clarify
        .run(move |clarify| clarify.workspace.precedents(&clarify.session.project(&project)?))
        .await
}
