//! A small skill-builder. Its agents are scripted: each step always gives the same output.

mod database;
mod records;

use std::error::Error;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

pub use database::Db;
use database::{KINDS, delete, read_clarifications, skills};
use tauri::{AppHandle, Manager, Runtime, State};
use tauri_plugin_clarify::skill_builder::records::{Part, Records, StoreResult, handler};
use tauri_plugin_clarify::{Builder, Handle, Shell};

const OUTPUTS: [(Part, &str); 3] = [
    (Part::Questions, include_str!("../../../../fixtures/skill-builder/research.json")),
    (Part::Questions, include_str!("../../../../fixtures/skill-builder/detailed-research.json")),
    (Part::Decisions, include_str!("../../../../fixtures/skill-builder/decisions.json")),
];

pub fn with_commands<R: Runtime>(app: tauri::Builder<R>) -> tauri::Builder<R> {
    app.invoke_handler(handler(tauri::generate_handler![
        list_skills,
        run_step,
        evaluate,
        agent_wrote
    ]))
}

struct Links;

impl<R: Runtime> Shell<R> for Links {
    fn open_link(&self, _: &AppHandle<R>, address: &tauri::Url) -> std::io::Result<()> {
        tauri_plugin_opener::open_url(address, None::<&str>).map_err(std::io::Error::other)
    }
}

/// For Tauri's `setup`.
pub fn set_up<R: Runtime>(
    app: &tauri::App<R>,
    path: &Path,
    clarify: Builder<R>,
) -> Result<(), Box<dyn Error>> {
    let db = Db::open(path)?;
    app.handle().plugin(clarify.records(db.clone()).shell(Links).build())?;
    app.manage(db);
    Ok(())
}

#[tauri::command(async)]
fn list_skills(db: State<Db>) -> Result<Vec<(i64, String)>, String> {
    skills(&db.lock()).map_err(|error| error.to_string())
}

/// For an agent that writes the rows from another process.
#[tauri::command]
fn agent_wrote<R: Runtime>(app: AppHandle<R>, skill_id: String) {
    Handle::of(&app).records_changed(&skill_id);
}

/// What Continue starts. It returns the answers that an evaluator would be given.
#[tauri::command(async)]
fn evaluate(db: State<Db>, skill_id: String) -> Result<Vec<String>, String> {
    let record = read_clarifications(&db.lock(), &skill_id).map_err(|error| error.to_string())?;
    Ok(record
        .into_iter()
        .flat_map(|record| record.questions)
        .filter_map(|row| row.answer_text)
        .collect())
}

/// Returns what the agent was told besides its usual prompt.
#[tauri::command(async)]
fn run_step<R: Runtime>(
    app: AppHandle<R>,
    db: State<Db>,
    skill_id: String,
    step: usize,
) -> Result<Vec<String>, String> {
    run(&Handle::of(&app), &db, &skill_id, step).map_err(|error| error.to_string())
}

/// Deletes the output of this step and of those after it, and then has the agent write it again.
fn run<R: Runtime>(
    clarify: &Handle<R>,
    db: &Db,
    id: &str,
    step: usize,
) -> StoreResult<Vec<String>> {
    let &(part, output) = OUTPUTS.get(step).ok_or("this example does not generate skills")?;
    let delete_output =
        |connection: &_| KINDS[step..].iter().try_for_each(|kind| delete(connection, kind, id));
    let connection = db.lock();
    clarify.rerun(id, || delete_output(&connection))??;
    drop(connection);

    let objections = clarify.objections(id)?;
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as i64;
    loop {
        let old = db.load(id)?;
        let (new, _left_out) = old.with_output(id, part, output, now)?;
        if db.swap(id, &old, &new)? {
            break;
        }
    }
    clarify.records_changed(id);
    Ok(objections)
}
