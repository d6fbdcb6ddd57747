//! `skill-builder-host [DATABASE]`

use skill_builder_host::{Database, app};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "skills.db".into());
    let (database, clarify) =
        (Database::open(path.as_ref())?, tauri_plugin_clarify::Builder::new());
    let clarify = std::env::var_os("CLARIFY_DATA_DIR")
        .into_iter()
        .fold(clarify, |clarify, dir| clarify.data_dir(dir));
    Ok(app(tauri::Builder::default(), clarify, database).run(tauri::generate_context!())?)
}
