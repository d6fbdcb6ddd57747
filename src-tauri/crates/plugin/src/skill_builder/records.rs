//! The eight commands of a skill-builder that keeps its documents as records. They need
//! [`crate::Builder::records`].

use clarify_core::Error;
pub use clarify_core::records::*;
use clarify_workspace::Project;
pub use clarify_workspace::documents::{Records, SkillEntry, StoreResult};
use serde::Serialize;
use serde_json::{Value, json};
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
        clarify.session.look_now(project.dir());
        result
    });
    changed.await.map_err(|error| error.to_string())
}

/// A record as skill-builder's screens get it, with no member that says nothing.
fn as_sent(record: impl Serialize) -> Value {
    fn prune(value: &mut Value) {
        match value {
            Value::Object(members) => {
                members.retain(|name, own| {
                    !own.is_null() && (name != "refinements" || *own != json!([]))
                });
                members.values_mut().for_each(prune);
            }
            Value::Array(items) => items.iter_mut().for_each(prune),
            _ => {}
        }
    }
    let mut value = json!(record);
    prune(&mut value);
    value
}

#[tauri::command]
async fn get_clarifications(clarify: State<'_>, skill_id: String) -> Result<Value, String> {
    Ok(as_sent(load(&clarify, skill_id).await?.clarifications))
}

#[tauri::command]
async fn get_refinements(clarify: State<'_>, skill_id: String) -> Result<Value, String> {
    Ok(as_sent(load(&clarify, skill_id).await?.refinements))
}

#[tauri::command]
async fn get_decisions(clarify: State<'_>, skill_id: String) -> Result<Value, String> {
    Ok(as_sent(load(&clarify, skill_id).await?.decisions))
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
        project.answer_verbatim(
            Round::Clarifications,
            &question_id,
            answer_choice.as_deref(),
            answer_text.as_deref(),
        )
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
    change(&clarify, skill_id, move |project| {
        project.answer_verbatim(
            Round::Refinements,
            &question_id,
            answer_choice.as_deref(),
            answer_text.as_deref(),
        )
    })
    .await
}

#[tauri::command]
async fn update_clarification_verdicts(
    clarify: State<'_>,
    skill_id: String,
    updates: Vec<VerdictUpdate>,
) -> Result<(), String> {
    if updates.is_empty()
        || load(&clarify, skill_id.clone()).await?.updated_at(Part::Questions).is_none()
    {
        return Ok(());
    }
    change(&clarify, skill_id, move |project| project.store_verdicts(&updates, None)).await
}

#[tauri::command]
async fn save_decisions_edit(
    clarify: State<'_>,
    skill_id: String,
    items: Vec<DecisionEdit>,
) -> Result<(), String> {
    if items.is_empty() && load(&clarify, skill_id.clone()).await?.decisions.is_none() {
        return Ok(());
    }
    change(&clarify, skill_id, move |project| project.edit_decisions(&items)).await
}

#[tauri::command]
async fn get_disabled_steps(clarify: State<'_>, skill_id: i64) -> Result<Vec<u32>, String> {
    Ok(load(&clarify, skill_id.to_string()).await?.disabled_steps())
}

commands!(get_clarifications get_refinements get_decisions update_clarification_answer update_refinement_answer
    update_clarification_verdicts save_decisions_edit get_disabled_steps);
