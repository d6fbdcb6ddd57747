//! The commands that skill-builder's workflow screens call, with their names, arguments and string
//! errors. The screens call them with no `plugin:` prefix, so a host lists them in its own
//! `generate_handler!`. They need [`crate::Builder::skill_builder`].

pub mod records;
mod skills;

use std::path::PathBuf;

use clarify_core::autofill::{AutofillOptions, Only};
use clarify_core::check::StepLayout;
use clarify_core::{Error, Kind};
use clarify_workspace::Project;

use crate::state::State;

async fn on_skill<T: Send + 'static>(
    clarify: &State<'_>,
    skill: String,
    claimed_root: Option<PathBuf>,
    work: impl FnOnce(&Project, StepLayout) -> Result<T, Error> + Send + 'static,
) -> Result<T, String> {
    let result = clarify.run(move |clarify| {
        let roots = clarify.roots()?;
        claimed_root.map_or(Ok(()), |claimed| roots.require(&claimed))?;
        work(&clarify.skill(&skill)?, roots.layout)
    });
    result.await.map_err(|error| error.to_string())
}

/// The id of a skill's project, whether or not it has any documents yet.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn find_skill(clarify: State<'_>, skill: String) -> Result<String, Error> {
    clarify.run(move |clarify| clarify.follow_skill(&skill)).await
}

fn fill(project: &Project, only: Option<Only>) -> Result<u32, Error> {
    let report = project.autofill(
        project.clarifications_file()?,
        AutofillOptions { must_answer: true, only, dry_run: false },
    )?;
    Ok(report.filled.len() as u32)
}

fn save(project: &Project, kind: Kind, content: &str) -> Result<(), Error> {
    let (existing, stem) = match kind {
        Kind::Decisions => (project.decisions_file(), "decisions"),
        _ => (project.clarifications_file(), "clarifications"),
    };
    let extension = if content.trim_start().starts_with('{') { "json" } else { "md" };
    let path = existing.map_or_else(
        |_| project.dir().join("context").join(stem).with_extension(extension),
        Into::into,
    );
    project.save_content(&path, content, kind)
}

/// Fills questions and refinements, must-answer ones included, and returns how many.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn autofill_clarifications(
    clarify: State<'_>,
    skill_name: String,
) -> Result<u32, String> {
    on_skill(&clarify, skill_name, None, |project, _| fill(project, None)).await
}

/// Fills refinements only, and returns how many.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn autofill_refinements(clarify: State<'_>, skill_name: String) -> Result<u32, String> {
    on_skill(&clarify, skill_name, None, |project, _| fill(project, Some(Only::Refinements))).await
}

/// The steps that the guards block, counted from 0.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn get_disabled_steps(
    clarify: State<'_>,
    skill_name: String,
) -> Result<Vec<u32>, String> {
    on_skill(&clarify, skill_name, None, |project, layout| {
        Ok(project.view().files.disabled_steps(layout))
    })
    .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn get_clarifications_content(
    clarify: State<'_>,
    skill_name: String,
    workspace_path: PathBuf,
) -> Result<String, String> {
    on_skill(&clarify, skill_name, Some(workspace_path), |project, _| {
        project.content(project.clarifications_file()?)
    })
    .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn get_decisions_content(
    clarify: State<'_>,
    skill_name: String,
    workspace_path: PathBuf,
) -> Result<String, String> {
    on_skill(&clarify, skill_name, Some(workspace_path), |project, _| {
        project.content(project.decisions_file()?)
    })
    .await
}

/// Changed answers go on record as chosen, and blanked ones can be restored.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn save_clarifications_content(
    clarify: State<'_>,
    skill_name: String,
    workspace_path: PathBuf,
    content: String,
) -> Result<(), String> {
    on_skill(&clarify, skill_name, Some(workspace_path), move |project, _| {
        save(project, Kind::Clarifications, &content)
    })
    .await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn save_decisions_content(
    clarify: State<'_>,
    skill_name: String,
    workspace_path: PathBuf,
    content: String,
) -> Result<(), String> {
    on_skill(&clarify, skill_name, Some(workspace_path), move |project, _| {
        save(project, Kind::Decisions, &content)
    })
    .await
}

/// Goes into the history of the skill's clarifications.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub async fn log_gate_decision(
    clarify: State<'_>,
    skill_name: String,
    verdict: String,
    decision: String,
) -> Result<(), String> {
    let message = format!("The gate was {verdict}, and the decision was: {decision}.");
    on_skill(&clarify, skill_name, None, |project, _| {
        project.note(project.clarifications_file()?, message)
    })
    .await
}
