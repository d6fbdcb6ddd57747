//! `skill-builder-host [DATABASE]`

use skill_builder_host::{set_up, with_commands};
use tauri_plugin_clarify::Builder;

fn main() -> tauri::Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "skills.db".into());
    let clarify =
        std::env::var_os("CLARIFY_DATA_DIR").into_iter().fold(Builder::new(), Builder::data_dir);
    with_commands(tauri::Builder::default())
        .setup(move |app| set_up(app, path.as_ref(), clarify))
        .run(tauri::generate_context!())
}
