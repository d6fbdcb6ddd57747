//! `check`, and `wait`, which repeats it.

use std::path::{Path, PathBuf};

use clarify_core::check::{BlockerCode, Check, SendRule};
use clarify_core::{Error, Progress, Result, shell_word, syntax_of};
use clarify_workspace::{Project, Workspace, agent_shell};
use schemars::JsonSchema;
use serde::Serialize;

use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, remark, word};
use crate::remedy::Asked;
use crate::waiting::{Patience, Watch};
use crate::{arguments, remedy};

/// The folder, unless files are named. Those need not exist yet.
fn folder(paths: &[PathBuf]) -> Option<&Path> {
    let [only] = paths else { return None };
    (only.is_dir() || (syntax_of(only).is_none() && !only.is_file())).then_some(only)
}

pub(super) fn answered(progress: Progress) -> String {
    format!("{} of {} answered", progress.answered, progress.total)
}

pub fn report(check: &Check) -> Output {
    let mut output = Output::of(check).answering(check.ready);
    let (stage, gate) = (word(&check.stage), word(&check.gate));
    let facts = format!("  stage: {stage}; {}; answers: {gate}", answered(check.progress));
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

impl arguments::Check {
    pub fn asked(&self) -> Asked {
        let rule = if self.allow_unsent { SendRule::Waived } else { SendRule::Required };
        Asked { strict: self.strict, rule, by_agent: agent_shell().is_some() }
    }

    pub fn workspace(&self, usual: &Workspace) -> Result<Workspace> {
        match &self.signers.people {
            Some(people) => usual.clone().for_gate(Some(people)),
            None => Ok(usual.clone()),
        }
    }
}

/// With the projects that are blocked. Where nothing is left for the person, the agent has what they sent.
fn verdict(
    workspace: &Workspace,
    projects: &[Project],
    asked: Asked,
) -> Result<(Check, Vec<Project>)> {
    let checks: Vec<_> =
        projects.iter().map(|each| remedy::check(workspace, each, asked)).collect();
    let blocked = projects.iter().zip(&checks).filter(|(_, (_, check))| !check.is_agents_turn());
    let blocked: Vec<_> = blocked.map(|(project, _)| project.clone()).collect();
    if blocked.is_empty() && asked.rule == SendRule::Required {
        projects.iter().for_each(Project::note_going_on);
    }
    Ok((Check::of_all(checks).ok_or_else(no_project)?, blocked))
}

fn named(workspace: &Workspace, paths: &[PathBuf]) -> Result<Vec<Project>> {
    match folder(paths) {
        Some(dir) => workspace.awaited_in(dir),
        None => Ok(vec![workspace.project_of_files(paths)?]),
    }
}

pub fn check(workspace: &Workspace, paths: &[PathBuf], asked: Asked) -> Result<Output> {
    Ok(report(&verdict(workspace, &named(workspace, paths)?, asked)?.0))
}

/// The verdict of `check`, and a summary in Markdown.
#[derive(Serialize, JsonSchema)]
pub struct Gate {
    /// Also where nothing is asked at all.
    passed: bool,
    summary: String,
    #[serde(flatten)]
    check: Check,
}

pub fn gate(workspace: &Workspace, dir: &Path) -> Result<Output> {
    workspace.require_history(dir)?;
    let awaited = workspace.awaited_in(dir)?;
    let checks = awaited.iter().map(|each| remedy::check(workspace, each, Asked::default()));
    let check = Check::of_all(checks.collect()).ok_or_else(no_project)?;
    let gate = Gate {
        passed: check.passes_gate(),
        summary: check.summary(&workspace.files_in(dir)?),
        check,
    };
    Ok(Output::of(&gate).answering(gate.passed).saying(gate.summary.trim_end()))
}

fn no_project() -> Error {
    Error::NotFound("there is no project".into())
}

pub fn wait(
    workspace: &Workspace,
    named_as: &[PathBuf],
    asked: Asked,
    patience: &Patience,
) -> Result<Output> {
    // A relative path would stay in the working folder, even once another has taken its place.
    let paths = named_as.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>();
    let paths =
        paths.map_err(|error| Error::Io(format!("the working folder cannot be told: {error}")))?;
    let (watch, dir) = (Watch::new(workspace), folder(&paths));
    let session = &watch.session;
    if let Some(dir) = dir {
        session.open(dir)?;
    }
    session.inbox().polling.iter().for_each(|cause| remark(WARN, "Polling", cause));
    let (mut last_step, mut followed, mut presence) = (String::new(), None, None);
    let mut requests = None;
    loop {
        let files = paths.iter().filter(|_| dir.is_none());
        let unwatched = files.filter(|file| watch.follow_file(file).is_err()).count();
        watch.catch_up();
        let projects = match (named(workspace, &paths), dir) {
            (Err(_), Some(dir)) => vec![workspace.no_project(dir)],
            (projects, _) => projects?,
        };
        let (mut check, blocked) = verdict(workspace, &projects, asked)?;
        patience.require_sound(blocked.is_empty())?;
        // All must clear, so it is enough to hear of one.
        let Some(first) = blocked.first() else { return Ok(report(&check)) };
        if patience.exchange(&blocked) {
            continue;
        }
        // Requests may lie outside the folder, and can be all that a folder has.
        if dir.is_some() && (first.is_request() || check.blockers[0].code == BlockerCode::NoProject)
        {
            requests.get_or_insert_with(|| session.open_requests());
        }
        // Look once more, for what changed before it was followed.
        if session.follow(first.id()).is_ok()
            && followed.replace(first.clone()).as_ref() != Some(first)
        {
            continue;
        }
        if presence.as_ref().is_none_or(|(announced, _)| *announced != blocked) {
            presence = Some((blocked.clone(), workspace.announce_waiting(&blocked, asked.strict)));
        }
        if last_step != check.next_step {
            remark(DIM, "Waiting", &check.next_step);
            last_step.clone_from(&check.next_step);
        }
        if !watch.pause(patience, unwatched > 0 || matches!(requests, Some(Err(_)))) {
            if let Some(polling) = &patience.polling {
                check.next_step += &format!("\n{}", polling.advice("clarify wait --remote"));
                return Ok(report(&check));
            }
            let named =
                named_as.iter().map(|path| format!(" {}", shell_word(&path.to_string_lossy())));
            let flags =
                [(asked.strict, " --strict"), (asked.rule == SendRule::Waived, " --allow-unsent")];
            let flags =
                flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| (*flag).to_owned());
            let command = format!("clarify wait{}", flags.chain(named).collect::<String>());
            let again = patience.how_to_go_on(&command, "check_project");
            check.next_step +=
                &format!("\nTimed out. That is no answer, and nothing is lost. {again}");
            return Ok(report(&check));
        }
    }
}
