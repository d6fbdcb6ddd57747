//! The commands that run the assistant.

use std::path::Path;

use clarify_core::{Error, Result, VerdictKind, count};
use clarify_workspace::{Agent, BriefState, CancellationToken, Job, RoundProgress, Workspace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::AgentOptions;
use crate::output::{BOLD, DIM, Output, PLAIN, WARN, remark, word};

#[derive(Serialize, JsonSchema)]
pub struct Explained {
    text: String,
}

pub fn evaluate(workspace: &Workspace, dir: &Path, how: &AgentOptions) -> Result<Output> {
    let project = workspace.project_at(dir)?;
    let evaluated = run(agent(workspace, how)?.in_folder(project.dir()), async |job| {
        project.evaluate(job).await
    })?;
    let verdicts = count(evaluated.verdicts.len(), "verdict");
    let mut output =
        Output::of(&evaluated).saying(format!("Wrote {verdicts} to {}.", evaluated.file));
    for each in evaluated.verdicts.iter().filter(|each| each.verdict != VerdictKind::Clear) {
        let verdict = format!(" {}  ", word(&each.verdict));
        output.parts(
            2,
            &[
                (BOLD, &each.question_id),
                (WARN, &verdict),
                (PLAIN, each.reason.as_deref().unwrap_or_default()),
            ],
        );
    }
    output.naming("No verdict on", &evaluated.unjudged);
    Ok(output)
}

pub fn write_decisions(workspace: &Workspace, dir: &Path, how: &AgentOptions) -> Result<Output> {
    let project = workspace.project_at(dir)?;
    let written = run(agent(workspace, how)?.in_folder(project.dir()), async |job| {
        project.write_decisions(job).await
    })?;
    let decisions = count(written.decision_count, "decision");
    let mut output = Output::of(&written).saying(format!("Wrote {decisions} to {}.", written.file));
    output.naming("For the person to settle", &written.needs_review);
    output.naming("No decision comes from", &written.uncovered);
    Ok(output)
}

pub fn explain(
    workspace: &Workspace,
    file: &Path,
    id: &str,
    own: Option<&str>,
    how: &AgentOptions,
) -> Result<Output> {
    let (project, path) = workspace.project_of(file)?;
    let text = run(agent(workspace, how)?.in_folder(project.dir()), async |job| {
        project.explain(job, &path, id, own).await
    })?;
    Ok(Output::of(&Explained { text: text.clone() }).saying(text))
}

pub(super) fn agent(workspace: &Workspace, how: &AgentOptions) -> Result<Agent> {
    let from_settings = || workspace.settings().map(|settings| settings.agent_command);
    Agent::new(&how.agent.clone().map_or_else(from_settings, Ok)?, how.timeout)
}

pub(super) fn run<T>(agent: Agent, work: impl AsyncFnOnce(&Job) -> Result<T>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Error::Io(error.to_string()))?.block_on(async {
        let cancel = CancellationToken::new();
        cancel_on_signals(&cancel);
        let progress = |RoundProgress { name, state, cause, .. }| {
            if state != BriefState::Queued {
                let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
                remark(DIM, &name, &(word(&state) + &cause));
            }
        };
        work(&Job::new(agent, cancel, progress)).await
    })
}

/// Agents run in process groups of their own, so a signal to this program does not reach them.
fn cancel_on_signals(cancel: &CancellationToken) {
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(signal)
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    for mut signal in signals.into_iter().flatten() {
        let cancel = cancel.clone();
        tokio::spawn(async move { signal.recv().await.map(|()| cancel.cancel()) });
    }
}
