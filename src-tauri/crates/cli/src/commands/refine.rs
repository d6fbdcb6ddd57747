use clarify_core::refine::{RoundReport, RoundStatus};
use clarify_core::{Result, count};
use clarify_workspace::Workspace;

use super::jobs;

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
        Refine::Run { at, run, jobs } => {
            let project = workspace.project_at(&at.dir)?;
            let mut agent = jobs::agent(workspace, &run)?;
            agent.at_a_time = jobs.into();
            // Scripts count on their own command running where they are.
            let agent = if run.agent.is_some() { agent } else { agent.in_folder(project.dir()) };
            jobs::run(agent, async |job| project.follow_up(job).await).map(|round| report(&round))
        }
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
