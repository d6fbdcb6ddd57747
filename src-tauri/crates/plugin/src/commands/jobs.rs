//! The commands that run the assistant. `roundProgressed` tells how each goes.

use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clarify_core::refine::RoundReport;
use clarify_core::{Error, limits};
use clarify_workspace::{Agent, Evaluated, Job, Preset, Project, Written};

use crate::events::RoundProgressed;
use crate::lanes::{Lane, Running};
use crate::state::{Changed, Clarify, State};

impl Clarify {
    async fn in_lane<T>(
        &self,
        lane: Lane,
        handle: Running,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        match self.jobs().entry(lane.clone()) {
            Entry::Occupied(_) => {
                return Err(Error::Busy("the assistant is already at work on this".into()));
            }
            Entry::Vacant(place) => drop(place.insert(handle)),
        }
        let result = work.await;
        self.jobs().remove(&lane);
        result
    }

    /// The project, and the agent of the settings for it, unless the person asks a chat themselves.
    async fn job_for(
        self: &Arc<Self>,
        id: &str,
        is_by_hand: bool,
    ) -> Result<(Project, Job, Running), Error> {
        let (shared, id, own) = (Arc::clone(self), id.to_owned(), id.to_owned());
        let (project, settings) = self
            .run(move |clarify| Ok((clarify.session.project(&own)?, clarify.workspace.settings()?)))
            .await?;
        let progress = move |progress| {
            (shared.tell_progress)(RoundProgressed { project: id.clone(), progress })
        };
        let mut running = Running::default();
        let job = if is_by_hand {
            let (job, replies) = Job::by_hand(running.cancel.clone(), progress);
            running.reply = Some(Arc::new(move |text| drop(replies.send(text))));
            job
        } else {
            let timeout = Duration::from_secs(settings.agent_timeout_seconds.into());
            let agent = Agent::new(&settings.agent_command, timeout)?;
            Job::new(agent.in_folder(project.dir()), running.cancel.clone(), progress)
        };
        Ok((project, job, running))
    }

    fn cancel(&self, lane: &Lane) {
        self.jobs().get(lane).into_iter().for_each(Running::cancel);
    }
}

macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident -> $result:ty = $method:ident;)*) => {$(
        $(#[$doc])*
        #[tauri::command]
        #[cfg_attr(feature = "specta", specta::specta)]
        pub(crate) async fn $name(clarify: State<'_>, project: String, by_hand: Option<bool>) -> Result<Changed<$result>, Error> {
            let (found, job, running) = clarify.job_for(&project, by_hand == Some(true)).await?;
            let result = clarify.in_lane(Lane::Step(project.clone()), running, found.$method(&job)).await;
            clarify.change(project, |_| result).await
        }
    )*};
}

steps! {
    /// Has new answers evaluated, and then asks for follow-up questions.
    run_round -> RoundReport = follow_up;
    /// Has the answers judged, and writes the verdicts.
    evaluate -> Evaluated = evaluate;
    /// Has the decisions written or revised.
    write_decisions -> Written = write_decisions;
}

/// Gives a step that runs `by_hand` the reply to the prompt that it told last.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn reply_to_step(
    clarify: State<'_>,
    project: String,
    text: String,
) -> Result<(), Error> {
    if text.len() > limits::REPLY_BYTES {
        return Err(limits::reply_too_large());
    }
    let reply = clarify.jobs().get(&Lane::Step(project)).and_then(|running| running.reply.clone());
    reply
        .map(|reply| reply(text))
        .ok_or_else(|| Error::NotFound("nothing waits for a reply".into()))
}

/// Ends whichever of those three is running.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn cancel_round(clarify: State<'_>, project: String) -> Result<(), Error> {
    clarify.cancel(&Lane::Step(project));
    Ok(())
}

/// Has the question with this key explained. `ask` is what the person wants to know about it.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn explain(
    clarify: State<'_>,
    project: String,
    file: PathBuf,
    question: String,
    ask: Option<String>,
) -> Result<String, Error> {
    let (found, job, running) = clarify.job_for(&project, false).await?;
    let lane = Lane::Explanation(format!("{project}\n{question}"));
    clarify.in_lane(lane, running, found.explain(&job, &file, &question, ask.as_deref())).await
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn cancel_explanation(
    clarify: State<'_>,
    project: String,
    question: String,
) -> Result<(), Error> {
    clarify.cancel(&Lane::Explanation(format!("{project}\n{question}")));
    Ok(())
}

#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn get_presets(clarify: State<'_>) -> Result<Vec<Preset>, Error> {
    clarify.run(|_| Ok(Preset::all())).await
}

/// Asks this command for one word, and returns its reply.
#[tauri::command]
#[cfg_attr(feature = "specta", specta::specta)]
pub(crate) async fn test_agent(clarify: State<'_>, command: String) -> Result<String, Error> {
    let (agent, running) = (Agent::new(&command, Duration::from_secs(60))?, Running::default());
    clarify.in_lane(Lane::Test, running.clone(), agent.test(&running.cancel)).await
}
