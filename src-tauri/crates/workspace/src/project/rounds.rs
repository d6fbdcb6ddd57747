//! Refinement rounds: plan, run the agent, merge.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clarify_core::refine::{
    Brief, FailedSection, Proposals, RoundPlan, RoundReport, RoundStatus, plan_round,
};
use clarify_core::{Document, Error, Kind, ParsedFile, Result};
use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;
use tokio::sync::Semaphore;
use tokio::task::{JoinSet, spawn_blocking};
use tokio_util::sync::CancellationToken;

use super::Project;
use super::ReadOptions;
use super::write::Save;
use crate::agent::Agent;
use crate::documents::{files, text_of};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct RoundProgress {
    /// The brief's name.
    pub name: String,
    pub section: String,
    pub state: BriefState,
    /// Why it failed, or is tried again.
    pub cause: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BriefState {
    Queued,
    Running,
    Retrying,
    Done,
    Failed,
}

/// What the runs of one round share.
struct Round<P> {
    agent: Agent,
    /// As the briefs show it. Replies name their parents by its ids.
    file: ParsedFile,
    places: Semaphore,
    cancel: CancellationToken,
    progress: P,
}

impl<P: Fn(RoundProgress)> Round<P> {
    fn tell(&self, brief: &Brief, state: BriefState, cause: Option<&str>) {
        tracing::info!(?state, "agent run");
        (self.progress)(RoundProgress {
            name: brief.name.clone(),
            section: brief.section.clone(),
            state,
            cause: cause.map(Into::into),
        });
    }

    async fn ask(&self, brief: &Brief) -> Result<Proposals, String> {
        let _place = self.places.acquire().await;
        let attempt = async |state, cause: Option<&str>| {
            if self.cancel.is_cancelled() {
                return Err("cancelled".to_owned());
            }
            self.tell(brief, state, cause);
            let reply = self.agent.ask(brief, &self.cancel).await?;
            Proposals::read(&reply, &self.file.document).map_err(|error| error.to_string())
        };
        let result = match attempt(BriefState::Running, None).await {
            Err(cause) => attempt(BriefState::Retrying, Some(&cause)).await,
            done => done,
        };
        let cause = result.as_ref().err().map(String::as_str);
        self.tell(
            brief,
            if cause.is_some() { BriefState::Failed } else { BriefState::Done },
            cause,
        );
        result
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    spawn_blocking(work).await.map_err(|error| Error::Io(error.to_string()))?
}

impl Project {
    pub fn plan_round(&self) -> Result<RoundPlan> {
        self.plan_with_file().map(|(plan, _)| plan)
    }

    fn plan_with_file(&self) -> Result<(RoundPlan, ParsedFile)> {
        let path = self.clarifications_file()?;
        let context =
            self.places_of("user-context.md").into_iter().find(|path| self.storage.exists(path));
        let context = context.map(|path| self.read_text(&path)).transpose()?;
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
            Proposals::read(&clarify_core::decode(files::read(path)?), document)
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
                if report.added == 0 { Save::default() } else { Save::of_file(file, note) },
                report,
            ))
        })?;
        if has_failed && report.status == RoundStatus::Ok {
            let message = "No reply could be used, so no refinements were added.".into();
            return Ok(RoundReport {
                status: RoundStatus::Failed,
                message,
                failed_sections,
                ..report
            });
        }
        Ok(RoundReport { failed_sections, ..report })
    }

    /// Asks the agent about each section, and merges its replies into the file as it is by then.
    /// No lock is held while the agent runs. A cancelled round changes nothing.
    pub async fn run_round(
        &self,
        agent: Agent,
        cancel: CancellationToken,
        progress: impl Fn(RoundProgress) + Send + Sync + 'static,
    ) -> Result<RoundReport> {
        let project = self.clone();
        let (mut plan, file) = blocking(move || project.plan_with_file()).await?;
        if plan.briefs.is_empty() {
            return Ok(RoundReport::without_merge(plan, &file));
        }
        let round = Arc::new(Round {
            places: Semaphore::new(agent.at_a_time.max(1)),
            agent,
            file,
            cancel,
            progress,
        });
        plan.briefs.iter().for_each(|brief| round.tell(brief, BriefState::Queued, None));
        let mut runs = JoinSet::new();
        for (position, brief) in std::mem::take(&mut plan.briefs).into_iter().enumerate() {
            let round = Arc::clone(&round);
            runs.spawn(async move { (position, round.ask(&brief).await, brief.name) });
        }
        let mut replies = runs.join_all().await;
        if round.cancel.is_cancelled() {
            (plan.status, plan.message) = (
                RoundStatus::Cancelled,
                "The round was cancelled, and nothing was changed.".into(),
            );
            return Ok(RoundReport::without_merge(plan, &round.file));
        }
        replies.sort_by_key(|(position, ..)| *position);
        let project = self.clone();
        let mut report = blocking(move || {
            project.merge(replies.into_iter().map(|(_, reply, name)| (name, reply)).collect())
        })
        .await?;
        report.warnings.splice(..0, plan.warnings);
        Ok(report)
    }
}
