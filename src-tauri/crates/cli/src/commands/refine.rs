use clarify_core::refine::{RoundReport, RoundStatus};
use clarify_core::{Error, Result, count};
use clarify_workspace::{Agent, BriefState, CancellationToken, Project, RoundProgress, Workspace};

use crate::arguments::Refine;
use crate::output::{BOLD, DIM, Output, PLAIN, WARN, remark, word};

pub fn run(workspace: &Workspace, command: Refine) -> Result<Output> {
    match command {
        Refine::Plan(at) => {
            let plan = workspace.project_at(&at.dir)?.plan_round()?;
            let mut output = Output::of(&plan)
                .answering(plan.status != RoundStatus::ScopeGuard)
                .saying(&plan.message);
            for brief in &plan.briefs {
                let judged =
                    brief.questions.iter().map(|q| format!("{} ({})", q.id, word(&q.verdict)));
                let judged = judged.collect::<Vec<_>>().join(", ");
                output.parts(2, &[(BOLD, &brief.name), (PLAIN, "  "), (PLAIN, &judged)]);
            }
            output.labelled(WARN, "Note", &plan.warnings);
            Ok(if plan.briefs.is_empty() {
                output
            } else {
                output.saying("With --json, each brief comes with its prompt.")
            })
        }
        Refine::Merge { dir, replies } => {
            workspace.project_at(&dir)?.merge_replies(&replies).map(|merged| report(&merged))
        }
        Refine::Run { at, agent, timeout, jobs } => {
            let command = agent
                .map_or_else(|| workspace.settings().map(|settings| settings.agent_command), Ok)?;
            let mut agent = Agent::new(&command, timeout)?;
            agent.at_a_time = jobs.into();
            run_round(&workspace.project_at(&at.dir)?, agent).map(|round| report(&round))
        }
    }
}

fn run_round(project: &Project, agent: Agent) -> Result<RoundReport> {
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
        project.run_round(agent, cancel, progress).await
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

/// Standard output gets the one sentence that an orchestrator passes on.
fn report(report: &RoundReport) -> Output {
    report.warnings.iter().for_each(|warning| remark(WARN, "Note", warning));
    if report.repeats > 0 {
        remark(DIM, "Left out", &count(report.repeats, "repeat"));
    }
    for failed in &report.failed_sections {
        remark(WARN, "Missing", &format!("{}: {}", failed.name, failed.cause));
    }
    let is_done = matches!(report.status, RoundStatus::Ok | RoundStatus::AllClear);
    Output::of(report).answering(is_done).saying(&report.message)
}
