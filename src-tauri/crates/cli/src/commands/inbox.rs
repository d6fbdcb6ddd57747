//! `list` and `archive`.

use std::path::Path;

use clarify_core::check::Turn;
use clarify_core::{Result, count};
use clarify_workspace::{ProjectSummary, Workspace};
use schemars::JsonSchema;
use serde::Serialize;

use super::check::answered;
use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, word};

/// So many are printed without `--all`.
const FINISHED_REQUESTS: usize = 10;

#[derive(Serialize, JsonSchema)]
pub struct Listing {
    projects: Vec<ProjectSummary>,
}

pub fn list(workspace: &Workspace, dir: &Path, all: bool, as_json: bool) -> Result<Output> {
    let (projects, older) =
        workspace.list_with(dir, if all || as_json { usize::MAX } else { FINISHED_REQUESTS })?;
    let listing = Listing { projects };
    let mut output = Output::of(&listing);
    let (shown, hidden): (Vec<_>, Vec<_>) = listing
        .projects
        .iter()
        .partition(|project| all || project.turn != Turn::Nobody || project.needs_attention);
    for own in ProjectSummary::in_groups(shown) {
        output.parts(0, &[(BOLD.underline(), own[0].group.title())]);
        own.into_iter().for_each(|project| entry(&mut output, project, all));
    }
    if !hidden.is_empty() {
        output.parts(
            0,
            &[(DIM, &format!("With --all: {} put away.", count(hidden.len(), "project")))],
        );
    }
    if older > 0 {
        output.parts(
            0,
            &[(DIM, &format!("With --all: {}.", count(older, "older finished request")))],
        );
    }
    Ok(if listing.projects.is_empty() {
        output.saying("There are no projects here.")
    } else {
        output
    })
}

fn entry(output: &mut Output, project: &ProjectSummary, all: bool) {
    let mark = match project {
        ProjectSummary { needs_attention: true, .. } => (BAD, "! "),
        ProjectSummary { turn: Turn::Done | Turn::Nobody, .. } => (GOOD, "✓ "),
        _ => (WARN, "• "),
    };
    let day = project
        .since
        .iter()
        .flat_map(|time| time.split_once('T'))
        .map(|(day, _)| format!("; {day}"));
    let facts = format!(
        "  {}; {}{}  {}",
        word(&project.stage),
        answered(project.progress),
        day.collect::<String>(),
        project.id
    );
    output.parts(0, &[mark, (BOLD, &project.name), (DIM, &facts)]);
    for (asker, file) in project.asker.iter().zip(&project.files) {
        output.parts(2, &[(PLAIN, &format!("{} asks: {}", asker.agent, file.title))]);
    }
    output.parts(2, &[(PLAIN, &project.sentence)]);
    output.labelled(DIM, "  The agent says", project.report.as_slice());
    let files = project.files.iter().filter(|_| project.files.len() > 1);
    let (shown, hidden): (Vec<_>, Vec<_>) = files.partition(|file| all || file.is_waiting());
    for file in shown {
        let state = if file.archived { "; put away" } else { "" };
        let facts = format!("  {}{state}  {}", answered(file.progress), file.name);
        output.parts(4, &[(PLAIN, &file.title), (DIM, &facts)]);
    }
    if !hidden.is_empty() {
        output.parts(
            4,
            &[(DIM, &format!("With --all: {} finished or put away.", count(hidden.len(), "file")))],
        );
    }
}

pub fn archive(workspace: &Workspace, path: &Path, undo: bool) -> Result<Output> {
    let archived = if path.is_dir() {
        workspace.project_at(path)?.archive(None, !undo)?
    } else {
        let (project, file) = workspace.project_of(path)?;
        project.archive(Some(&[file]), !undo)?
    };
    let files = count(archived.files.len(), "file");
    let mut output = Output::of(&archived).saying(match (archived.files.is_empty(), undo) {
        (true, true) => "It was not put away.".into(),
        (true, false) => "It is put away already.".into(),
        (false, true) => format!("Brought back {files}."),
        (false, false) => format!("Put away {files}."),
    });
    output.labelled(BAD, "Still blocked", &archived.still_blocked);
    Ok(output)
}
