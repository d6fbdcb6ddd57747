//! `check`, and `wait`, which repeats it.

use std::path::{Path, PathBuf};

use clarify_core::check::Check;
use clarify_core::{Error, Progress, Result, syntax_of};
use clarify_workspace::{Project, Workspace};

use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, remark, word};
use crate::waiting::{Patience, Watch};
use crate::{arguments, remedy};

/// The folder, unless files are named. Those need not exist yet.
fn folder(paths: &[PathBuf]) -> Option<&Path> {
    let [only] = paths else { return None };
    (only.is_dir() || (syntax_of(only).is_none() && !only.is_file())).then_some(only)
}

fn project(workspace: &Workspace, paths: &[PathBuf]) -> Result<Project> {
    folder(paths).map_or_else(|| workspace.project_of_files(paths), |dir| workspace.project_at(dir))
}

pub(super) fn answered(progress: Progress) -> String {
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
    let is_told = |note: &str| {
        note.split_once(", line ").is_some_and(|(_, cause)| {
            check.blockers.iter().any(|blocker| blocker.summary.contains(cause))
        })
    };
    output.labelled(
        WARN,
        "Note",
        &Vec::from_iter(check.warnings.iter().filter(|note| !is_told(note))),
    );
    output.labelled(BOLD, "Next", &[&check.next_step]);
    output
}

fn checked(project: &Project, arguments: &arguments::Check) -> Check {
    remedy::check(&project.view().files, arguments.strict, arguments.sent)
}

/// Nothing is left that the person could do.
fn is_agents_turn(check: &Check) -> bool {
    check.blockers.iter().all(|blocker| blocker.problem.is_agents())
}

pub fn check(workspace: &Workspace, arguments: &arguments::Check) -> Result<Output> {
    let project = project(workspace, &arguments.paths)?;
    let check = checked(&project, arguments);
    if arguments.sent && is_agents_turn(&check) {
        project.note_receipt();
    }
    Ok(report(&check))
}

pub fn wait(
    workspace: &Workspace,
    arguments: &arguments::Check,
    patience: &Patience,
) -> Result<Output> {
    // A relative path would stay in the working folder, even once another has taken its place.
    let paths = arguments.paths.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>();
    let paths =
        paths.map_err(|error| Error::Io(format!("the working folder cannot be told: {error}")))?;
    let (watch, dir) = (Watch::new(workspace), folder(&paths));
    let session = &watch.session;
    if let Some(dir) = dir {
        session.open(dir)?;
    }
    session.inbox().polling.iter().for_each(|cause| remark(WARN, "Polling", cause));
    let (mut last_step, mut presence) = (String::new(), None);
    loop {
        let files = paths.iter().filter(|_| dir.is_none());
        let unwatched = files.filter(|file| watch.follow_file(file).is_err()).count();
        watch.catch_up();
        let project = match dir {
            Some(dir) => workspace.project_at(dir).unwrap_or_else(|_| workspace.no_project(dir)),
            None => workspace.project_of_files(&paths)?,
        };
        let _ = session.follow(project.id());
        let check = checked(&project, arguments);
        if is_agents_turn(&check) {
            project.note_receipt();
            return Ok(report(&check));
        }
        if presence.as_ref().is_none_or(|(announced, _)| *announced != project) {
            presence = Some((project.clone(), project.announce_waiting(arguments.strict)));
        }
        if last_step != check.next_step {
            remark(DIM, "Waiting", &check.next_step);
            last_step.clone_from(&check.next_step);
        }
        if !watch.pause(patience, unwatched > 0) {
            return Ok(
                report(&check).saying("Timed out. Nothing is lost; run it again to go on waiting.")
            );
        }
    }
}
