use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use clarify_core::check::Check;
use clarify_core::{Progress, Result};
use clarify_workspace::{Dismissal, ProjectSummary, Session, Workspace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, remark, word};
use crate::{arguments, remedy};

fn checked(workspace: &Workspace, dir: &Path, strict: bool) -> Result<Check> {
    Ok(remedy::check(&workspace.project_at(dir)?.view().files, strict))
}

fn answered(progress: Progress) -> String {
    format!("{} of {} answered", progress.answered, progress.total)
}

pub fn report(check: &Check) -> Output {
    let mut output = Output::of(check).answering(check.ready);
    let (stage, gate) = (word(&check.stage), word(&check.gate));
    let facts = format!("  stage: {stage}; {}; gate: {gate}", answered(check.progress));
    let verdict = if check.ready { (GOOD.bold(), "Ready") } else { (BAD.bold(), "Blocked") };
    output.parts(0, &[verdict, (DIM, &facts)]);
    for blocker in &check.blockers {
        output.parts(2, &[(BAD, "✗ "), (PLAIN, &blocker.message)]);
        if !blocker.detail.is_empty() {
            output.parts(4, &[(DIM, &blocker.detail)]);
        }
    }
    output.labelled(WARN, "Note", &check.warnings);
    output.labelled(BOLD, "Next", &[&check.next_step]);
    output
}

pub fn check(workspace: &Workspace, arguments: &arguments::Check) -> Result<Output> {
    Ok(report(&checked(workspace, &arguments.at.dir, arguments.strict)?))
}

pub fn wait(
    workspace: &Workspace,
    arguments: &arguments::Check,
    timeout: Option<Duration>,
) -> Result<Output> {
    let deadline = timeout.map(|timeout| Instant::now() + timeout);
    let dir = &arguments.at.dir;
    let (sender, updates) = mpsc::channel();
    let session = Session::new(workspace.clone(), move |_| {
        let _ = sender.send(());
    });
    // Watching starts before the first check, so that no change falls between them.
    session.open(dir)?;
    session.inbox().polling.iter().for_each(|cause| remark(WARN, "Polling", cause));
    let mut last_step = String::new();
    loop {
        updates.try_iter().for_each(drop);
        let project = workspace.project_at(dir).unwrap_or_else(|_| workspace.no_project(dir));
        let _ = session.follow(project.id());
        let check = remedy::check(&project.view().files, arguments.strict);
        if check.ready {
            return Ok(report(&check));
        }
        if last_step != check.next_step {
            remark(DIM, "Waiting", &check.next_step);
            last_step.clone_from(&check.next_step);
        }
        let left = deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        if left.is_zero() || updates.recv_timeout(left).is_err() {
            return Ok(report(&check).saying("Timed out."));
        }
    }
}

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
    let dismissal = match (arguments.contradiction, arguments.settlement) {
        (Some(question), _) => Dismissal::Contradiction { question },
        (_, Some(decision)) => Dismissal::Settlement { decision },
        _ if arguments.scope => Dismissal::Scope,
        _ => Dismissal::Error,
    };
    workspace.project_at(&arguments.at.dir)?.dismiss(&dismissal)?;
    Ok(report(&checked(workspace, &arguments.at.dir, false)?).answering(true))
}
