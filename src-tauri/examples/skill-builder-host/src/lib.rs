//! A small skill-builder. Its agents are scripted: each step always gives the same output.

mod database;

use std::time::{SystemTime, UNIX_EPOCH};

pub use database::Database;
use tauri::{AppHandle, Runtime, State};
use tauri_plugin_clarify::Handle;
use tauri_plugin_clarify::skill_builder::records::{self, Part, Records, Skill, StoreResult};

const OUTPUTS: [(Part, &str); 3] = [
    (Part::Questions, include_str!("../../../../fixtures/skill-builder/research.json")),
    (Part::Questions, include_str!("../../../../fixtures/skill-builder/detailed-research.json")),
    (Part::Decisions, include_str!("../../../../fixtures/skill-builder/decisions.json")),
];

pub fn app<R: Runtime>(
    app: tauri::Builder<R>,
    clarify: tauri_plugin_clarify::Builder<R>,
    database: Database,
) -> tauri::Builder<R> {
    app.plugin(clarify.records(database.clone()).build())
        .manage(database)
        .invoke_handler(records::handler(tauri::generate_handler![list_skills, run_step]))
}

#[tauri::command(async)]
fn list_skills(database: State<Database>) -> Result<Vec<(i64, String)>, String> {
    database.skills().map_err(|error| error.to_string())
}

#[tauri::command(async)]
fn run_step<R: Runtime>(
    app: AppHandle<R>,
    database: State<Database>,
    skill_id: String,
    step: usize,
) -> Result<(), String> {
    run(&Handle::of(&app), &database, &skill_id, step).map_err(|error| error.to_string())
}

/// Deletes the output of this step and of those after it, and then has the agent write it again.
fn run<R: Runtime>(
    clarify: &Handle<R>,
    database: &Database,
    id: &str,
    step: usize,
) -> StoreResult<()> {
    let (part, output) = OUTPUTS.get(step).ok_or("this example does not generate skills")?;
    let keep = |old: &Skill| Skill {
        clarifications: old.clarifications.clone().filter(|_| step > 0),
        refinements: old.refinements.clone().filter(|_| step > 1),
        decisions: None,
    };
    clarify.rerun(id, || update(database, id, |old| Ok(keep(old))))??;
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as i64;
    update(database, id, |old| Ok(old.with_output(id, *part, output, now)?.0))?;
    clarify.records_changed(id);
    Ok(())
}

fn update(
    database: &Database,
    id: &str,
    change: impl Fn(&Skill) -> StoreResult<Skill>,
) -> StoreResult<()> {
    loop {
        let old = database.load(id)?;
        if database.swap(id, &old, &change(&old)?)? {
            return Ok(());
        }
    }
}
