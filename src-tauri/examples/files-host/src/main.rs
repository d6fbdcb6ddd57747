//! `files-host [SKILLS_ROOT [WORKSPACE_ROOT]]`

use tauri_plugin_clarify::{Builder, StepLayout};

fn main() -> tauri::Result<()> {
    let skills = std::env::args_os().nth(1).unwrap_or_else(|| ".".into());
    let workspace = std::env::args_os().nth(2).unwrap_or_else(|| skills.clone());
    let clarify = Builder::new().skill_builder(skills, workspace, StepLayout::Four);
    files_host::with_clarify(tauri::Builder::default(), clarify).run(tauri::generate_context!())
}
