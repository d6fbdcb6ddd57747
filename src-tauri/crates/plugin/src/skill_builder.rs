//! The commands that skill-builder's workflow screens call, with their names, arguments and string
//! errors. The screens call them with no `plugin:` prefix, so a host lists them in its own
//! `generate_handler!`. They need [`crate::Builder::skill_builder`].

use std::path::{Path, PathBuf};

use clarify_core::autofill::{AutofillOptions, Only};
use clarify_core::check::StepLayout;
use clarify_core::{Error, Kind};
use clarify_workspace::Project;

use crate::state::State;

pub(crate) struct Roots {
    pub skills: PathBuf,
    pub workspace: PathBuf,
    pub layout: StepLayout,
}

/// Runs on a skill's project: the one under the skills root, unless only the other root has files.
async fn on_skill<T: Send + 'static>(
    clarify: &State<'_>,
    skill: String,
    claimed_root: Option<PathBuf>,
    work: impl FnOnce(&Project, StepLayout) -> Result<T, Error> + Send + 'static,
) -> Result<T, String> {
    let result = clarify.run(move |clarify| {
        let roots = clarify.config.skill_builder.as_ref();
        let roots = roots.ok_or_else(|| Error::Invalid("the host has not set its roots".into()))?;
        let is_same = |a: &Path, b: &Path| {
            a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
        };
        if let Some(claimed) = claimed_root
            .filter(|path| !is_same(path, &roots.workspace) && !is_same(path, &roots.skills))
        {
            return Err(Error::OutOfScope("this is not one of the host's roots".into())
                .in_file(claimed.display()));
        }
        let (first, second) = (
            clarify.workspace.skill(&roots.skills, &skill)?,
            clarify.workspace.skill(&roots.workspace, &skill)?,
        );
        let rank = |project: &Project| {
            (
                project.clarifications_file().is_ok() || project.decisions_file().is_ok(),
                project.dir().join("context").is_dir(),
            )
        };
        work(if rank(&second) > rank(&first) { &second } else { &first }, roots.layout)
    });
    result.await.map_err(|error| error.to_string())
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
#[specta::specta]
pub async fn autofill_clarifications(
    clarify: State<'_>,
    skill_name: String,
) -> Result<u32, String> {
    on_skill(&clarify, skill_name, None, |project, _| fill(project, None)).await
}

/// Fills refinements only, and returns how many.
#[tauri::command]
#[specta::specta]
pub async fn autofill_refinements(clarify: State<'_>, skill_name: String) -> Result<u32, String> {
    on_skill(&clarify, skill_name, None, |project, _| fill(project, Some(Only::Refinements))).await
}

/// The steps that the guards block, counted from 0.
#[tauri::command]
#[specta::specta]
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
#[specta::specta]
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
#[specta::specta]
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
#[specta::specta]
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
#[specta::specta]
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
#[specta::specta]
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
