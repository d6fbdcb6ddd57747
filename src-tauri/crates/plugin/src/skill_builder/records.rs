//! The eight commands of a skill-builder that keeps its documents as records. They need
//! [`crate::Builder::records`].

use clarify_core::Error;
pub use clarify_core::records::*;
use clarify_workspace::Project;
pub use clarify_workspace::documents::{Records, StoreResult};
use tauri::Runtime;
use tauri::ipc::Invoke;

use crate::state::State;

macro_rules! commands {
    ($($name:ident)+) => {
        /// Answers these commands, and leaves all others to the host's own handler.
        pub fn handler<R: Runtime>(
            others: impl Fn(Invoke<R>) -> bool + Send + Sync + 'static,
        ) -> impl Fn(Invoke<R>) -> bool + Send + Sync + 'static {
            let own: fn(Invoke<R>) -> bool = tauri::generate_handler![$($name),+];
            move |invoke| match invoke.message.command() {
                $(stringify!($name))|+ => own(invoke),
                _ => others(invoke),
            }
        }
    };
}

async fn load(clarify: &State<'_>, skill_id: String) -> Result<Skill, String> {
    let skill = clarify.run(move |clarify| {
        let records = clarify.config.records.as_ref();
        let records =
            records.ok_or_else(|| Error::Invalid("the host has given no records".into()))?;
        records.load(&skill_id).map_err(|error| Error::Io(error.to_string()))
    });
    skill.await.map_err(|error| error.to_string())
}

async fn change(
    clarify: &State<'_>,
    skill_id: String,
    change: impl FnOnce(&Project) -> Result<(), Error> + Send + 'static,
) -> Result<(), String> {
    let changed = clarify.run(move |clarify| {
        let project = clarify.skill(&skill_id)?;
        let result = change(&project);
        clarify.session.look_again(vec![project.dir().into()]);
        result
    });
    changed.await.map_err(|error| error.to_string())
}

#[tauri::command]
async fn get_clarifications(
    clarify: State<'_>,
    skill_id: String,
) -> Result<Option<Questions>, String> {
    Ok(load(&clarify, skill_id).await?.clarifications)
}

#[tauri::command]
async fn get_refinements(
    clarify: State<'_>,
    skill_id: String,
) -> Result<Option<Questions>, String> {
    Ok(load(&clarify, skill_id).await?.refinements)
}

#[tauri::command]
async fn get_decisions(clarify: State<'_>, skill_id: String) -> Result<Option<Decisions>, String> {
    Ok(load(&clarify, skill_id).await?.decisions)
}

#[tauri::command]
async fn update_clarification_answer(
    clarify: State<'_>,
    skill_id: String,
    question_id: String,
    answer_choice: Option<String>,
    answer_text: Option<String>,
) -> Result<(), String> {
    change(&clarify, skill_id, move |project| {
        project.answer_verbatim(&question_id, answer_choice.as_deref(), answer_text.as_deref())
    })
    .await
}

#[tauri::command]
async fn update_refinement_answer(
    clarify: State<'_>,
    skill_id: String,
    question_id: String,
    answer_choice: Option<String>,
    answer_text: Option<String>,
) -> Result<(), String> {
    update_clarification_answer(clarify, skill_id, question_id, answer_choice, answer_text).await
}

#[tauri::command]
async fn update_clarification_verdicts(
    clarify: State<'_>,
    skill_id: String,
    updates: Vec<VerdictUpdate>,
) -> Result<(), String> {
    change(&clarify, skill_id, move |project| project.store_verdicts(&updates, None)).await
}

#[tauri::command]
async fn save_decisions_edit(
    clarify: State<'_>,
    skill_id: String,
    items: Vec<DecisionEdit>,
) -> Result<(), String> {
    change(&clarify, skill_id, move |project| project.edit_decisions(&items)).await
}

#[tauri::command]
async fn get_disabled_steps(clarify: State<'_>, skill_id: i64) -> Result<Vec<u32>, String> {
    load(&clarify, skill_id.to_string()).await?.disabled_steps().map_err(|error| error.to_string())
}

commands!(get_clarifications get_refinements get_decisions update_clarification_answer update_refinement_answer
    update_clarification_verdicts save_decisions_edit get_disabled_steps);
