//! One piece of work for the assistant: asking it, once more if need be, and telling how it goes.

use std::sync::Arc;

use clarify_core::refine::Brief;
use clarify_core::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::{Mutex, Semaphore};
use tokio_util::sync::CancellationToken;

use super::Project;
use crate::agent::Agent;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct RoundProgress {
    /// The brief's name.
    pub name: String,
    pub section: String,
    pub state: BriefState,
    /// Why it failed, or is tried again.
    pub cause: Option<String>,
    /// What the person is to paste into a chat now, where no program is asked.
    pub prompt: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum BriefState {
    Queued,
    Running,
    Retrying,
    Done,
    Failed,
}

#[derive(Clone)]
enum Respondent {
    Program(Agent),
    /// They carry each prompt to a chat, and its reply back.
    Person(Arc<Mutex<UnboundedReceiver<String>>>),
}

/// An agent, with the means to stop it and to follow it.
#[derive(Clone)]
pub struct Job {
    respondent: Respondent,
    places: Arc<Semaphore>,
    cancel: CancellationToken,
    progress: Arc<dyn Fn(RoundProgress) + Send + Sync>,
}

impl Job {
    pub fn new(
        agent: Agent,
        cancel: CancellationToken,
        progress: impl Fn(RoundProgress) + Send + Sync + 'static,
    ) -> Self {
        let places = Arc::new(Semaphore::new(agent.at_a_time.max(1)));
        Self {
            respondent: Respondent::Program(agent),
            places,
            cancel,
            progress: Arc::new(progress),
        }
    }

    /// Tells one prompt at a time, and waits until its reply is put into the sender.
    pub fn by_hand(
        cancel: CancellationToken,
        progress: impl Fn(RoundProgress) + Send + Sync + 'static,
    ) -> (Self, UnboundedSender<String>) {
        let ((sender, replies), places) = (mpsc::unbounded_channel(), Arc::new(Semaphore::new(1)));
        let respondent = Respondent::Person(Arc::new(Mutex::new(replies)));
        (Self { respondent, places, cancel, progress: Arc::new(progress) }, sender)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(super) fn tell(&self, brief: &Brief, state: BriefState, cause: Option<&str>) {
        tracing::info!(?state, "agent run");
        let is_asked = matches!(state, BriefState::Running | BriefState::Retrying);
        (self.progress)(RoundProgress {
            prompt: (is_asked && matches!(self.respondent, Respondent::Person(_)))
                .then(|| brief.prompt.clone()),
            name: brief.name.clone(),
            section: brief.section.clone(),
            state,
            cause: cause.map(Into::into),
        });
    }

    /// What `read` makes of the reply, or why there is nothing to use after a second try.
    pub(super) async fn ask<T>(
        &self,
        brief: &Brief,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<T, String> {
        let _place = self.places.acquire().await;
        self.tell(brief, BriefState::Running, None);
        let mut result = self.attempt(brief, &read).await;
        if let Some((cause, again)) = result.as_ref().err().filter(|_| !self.is_cancelled()) {
            self.tell(again, BriefState::Retrying, Some(cause));
            let again = again.clone();
            result = self.attempt(&again, &read).await;
        }
        let cause = result.as_ref().err().map(|(cause, _)| cause.as_str());
        self.tell(
            brief,
            if cause.is_some() { BriefState::Failed } else { BriefState::Done },
            cause,
        );
        result.map_err(|(cause, _)| cause)
    }

    /// A failure comes with the brief to try next.
    async fn attempt<T>(
        &self,
        brief: &Brief,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<T, (String, Brief)> {
        let reply = match &self.respondent {
            Respondent::Program(agent) => agent.ask(brief, &self.cancel).await,
            Respondent::Person(replies) => {
                let mut replies = replies.lock().await;
                let reply = self.cancel.run_until_cancelled(replies.recv()).await;
                reply.flatten().ok_or_else(|| "cancelled".into())
            }
        };
        let reply = reply.map_err(|cause| (cause, brief.clone()))?;
        read(&reply).map_err(|error| (error.to_string(), brief.again(&error.to_string())))
    }

    /// The same, for work that has no result without the reply.
    pub(super) async fn require<T>(
        &self,
        brief: &Brief,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<T> {
        match self.ask(brief, read).await {
            _ if self.is_cancelled() => {
                Err(Error::Refused("cancelled; nothing was changed".into()))
            }
            result => {
                result.map_err(|cause| Error::Refused(format!("the assistant failed: {cause}")))
            }
        }
    }
}

impl Project {
    /// Runs file work off tokio's workers.
    pub(super) async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let project = self.clone();
        tokio::task::spawn_blocking(move || work(&project))
            .await
            .map_err(|error| Error::Io(error.to_string()))?
    }
}
