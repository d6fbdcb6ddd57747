use std::path::Path;

use clarify_core::Result;
use clarify_workspace::{Dismissal, ProjectSummary, Workspace};
use schemars::JsonSchema;
use serde::Serialize;

use super::check::{answered, report};
use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, word};
use crate::{arguments, remedy};

#[derive(Serialize, JsonSchema)]
pub struct Listing {
    projects: Vec<ProjectSummary>,
}

pub fn list(workspace: &Workspace, dir: &Path) -> Result<Output> {
    let listing = Listing { projects: workspace.list(dir)? };
    let mut output = Output::of(&listing);
    for project in &listing.projects {
        let mark = match project {
            ProjectSummary { needs_attention: true, .. } => (BAD, "! "),
            ProjectSummary { ready: true, .. } => (GOOD, "✓ "),
            _ => (WARN, "• "),
        };
        let facts =
            format!("  {}; {}  {}", word(&project.stage), answered(project.progress), project.id);
        output.parts(0, &[mark, (BOLD, &project.name), (DIM, &facts)]);
        output.parts(2, &[(PLAIN, &project.next_step)]);
        for file in project.files.iter().filter(|_| project.files.len() > 1) {
            output.parts(4, &[(PLAIN, &file.name), (PLAIN, "  "), (DIM, &answered(file.progress))]);
        }
    }
    Ok(if listing.projects.is_empty() {
        output.saying("There are no projects here.")
    } else {
        output
    })
}

pub fn dismiss(workspace: &Workspace, arguments: arguments::Dismiss) -> Result<Output> {
    let dir = &arguments.at.dir;
    let dismissal = match (arguments.contradiction, arguments.settlement, &arguments.unread) {
        (Some(question), ..) => Dismissal::Contradiction { question },
        (_, Some(decision), _) => Dismissal::Settlement { decision },
        (.., Some(place)) => {
            let split = place.rsplit_once(':').filter(|(_, line)| line.parse::<u32>().is_ok());
            let (file, part) =
                split.map_or((&**place, None), |(file, line)| (file, Some(line.to_owned())));
            let (project, path) = workspace.project_of(&dir.join(file))?;
            project.dismiss(&Dismissal::Unread { path: path.clone(), part })?;
            return Ok(report(&remedy::check(
                &workspace.project_of_files(&[path])?.view().files,
                false,
                false,
            ))
            .answering(true));
        }
        _ if arguments.scope => Dismissal::Scope,
        _ => Dismissal::Error,
    };
    workspace.project_at(dir)?.dismiss(&dismissal)?;
    Ok(report(&remedy::check(&workspace.project_at(dir)?.view().files, false, false))
        .answering(true))
}
