//! Refinement rounds: plan, run the agent, merge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clarify_core::refine::{
    FailedSection, Proposals, RoundPlan, RoundReport, RoundStatus, plan_round,
};
use clarify_core::{Document, Kind, ParsedFile, Result, jobs};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::write::Save;
use super::{BriefState, Job, Project, ReadOptions, RoundProgress};
use crate::agent::Agent;
use crate::documents::{files, text_of};

impl Project {
    pub fn plan_round(&self) -> Result<RoundPlan> {
        self.plan_with_file().map(|(plan, _)| plan)
    }

    fn plan_with_file(&self) -> Result<(RoundPlan, ParsedFile)> {
        let path = self.clarifications_file()?;
        let context = self.user_context()?;
        let planned = self.lock(path, ReadOptions::READ, None).and_then(|locked| {
            let snapshot = locked.evaluation_problem.map_or(Ok(locked.snapshot), Err)?;
            let warnings = [self.members.warnings.clone(), snapshot.warnings].concat();
            let file = snapshot.file?;
            file.document.require(Kind::Clarifications)?;
            let mut plan = plan_round(&file.document, file.text(), context.as_deref())?;
            plan.warnings.splice(..0, warnings);
            Ok((plan, file))
        });
        planned.map_err(|error| error.in_file(self.name_of(path)))
    }

    /// Merges replies that were saved to files. One that cannot be used is reported as failed.
    pub fn merge_replies(&self, replies: &[PathBuf]) -> Result<RoundReport> {
        let document = self.read(self.clarifications_file()?)?.document;
        let read = |path: &Path, document: &Document| {
            Proposals::read(&clarify_core::decode(files::read(path)?)?, document)
        };
        self.merge(
            replies
                .iter()
                .map(|path| {
                    (text_of(path), read(path, &document).map_err(|error| error.to_string()))
                })
                .collect(),
        )
    }

    fn merge(&self, replies: Vec<(String, Result<Proposals, String>)>) -> Result<RoundReport> {
        let has_failed = replies.iter().all(|(_, reply)| reply.is_err());
        let (mut proposals, mut failed_sections) = (Proposals::default(), Vec::new());
        for (name, reply) in replies {
            match reply {
                Ok(reply) => proposals.extend(reply),
                Err(cause) => failed_sections.push(FailedSection { name, cause }),
            }
        }
        let report = self.edit(self.clarifications_file()?, |snapshot| {
            let (file, report) = snapshot.file()?.with_refinements(&proposals)?;
            let note = format!("Added the follow-up questions {}.", report.added_ids.join(", "));
            Ok((
                if report.added_ids.is_empty() {
                    Save::default()
                } else {
                    Save::of_file(file, note)
                },
                report,
            ))
        })?;
        if has_failed && report.status == RoundStatus::Ok {
            let message = "No reply could be used, so no questions were added.".into();
            return Ok(RoundReport {
                status: RoundStatus::Failed,
                message,
                failed_sections,
                ..report
            });
        }
        Ok(RoundReport { failed_sections, ..report })
    }

    /// Has answers that no verdict is about evaluated. Then asks the agent about each section, and
    /// merges its replies into the file as it is by then. No lock is held while the agent runs.
    pub async fn run_round(
        &self,
        agent: Agent,
        cancel: CancellationToken,
        progress: impl Fn(RoundProgress) + Send + Sync + 'static,
    ) -> Result<RoundReport> {
        self.follow_up(&Job::new(agent, cancel, progress)).await
    }

    pub async fn follow_up(&self, job: &Job) -> Result<RoundReport> {
        let is_due = self.blocking(|project| {
            let snapshot =
                project.lock(project.clarifications_file()?, ReadOptions::READ, None)?.snapshot;
            Ok(snapshot.needs_evaluation()
                && jobs::require_answers(&snapshot.file()?.document).is_ok())
        });
        let unchecked =
            if is_due.await.unwrap_or_default() { self.evaluate(job).await.err() } else { None };
        let (mut plan, file) = self.blocking(Self::plan_with_file).await?;
        plan.warnings.extend(
            unchecked
                .as_ref()
                .map(|cause| format!("The answers were not reviewed first: {cause}.")),
        );

        let (file, mut runs) = (Arc::new(file), JoinSet::new());
        plan.briefs.iter().for_each(|brief| job.tell(brief, BriefState::Queued, None));
        for (position, brief) in std::mem::take(&mut plan.briefs).into_iter().enumerate() {
            let (job, file) = (job.clone(), Arc::clone(&file));
            runs.spawn(async move {
                // Replies name their parents by the ids that the briefs show.
                let reply = job.ask(&brief, |reply| Proposals::read(reply, &file.document)).await;
                (position, reply, brief.name)
            });
        }
        let mut replies = runs.join_all().await;
        if job.is_cancelled() {
            (plan.status, plan.message) = (
                RoundStatus::Cancelled,
                "The round was cancelled, and no question was added.".into(),
            );
        } else if let Some(cause) = unchecked.filter(|_| replies.is_empty()) {
            (plan.status, plan.message) =
                (RoundStatus::Failed, format!("The answers could not be checked: {cause}."));
        }
        if replies.is_empty() || job.is_cancelled() {
            return Ok(RoundReport::without_merge(plan, &file));
        }
        replies.sort_by_key(|(position, ..)| *position);
        let replies = replies.into_iter().map(|(_, reply, name)| (name, reply)).collect();
        let mut report = self.blocking(|project| project.merge(replies)).await?;
        report.warnings.splice(..0, plan.warnings);
        Ok(report)
    }
}
