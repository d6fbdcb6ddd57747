//! A host app in a few lines.

use tauri::Runtime;
use tauri_plugin_clarify::skill_builder;

/// Adds the plugin, and the commands that skill-builder's screens call without a prefix.
pub fn with_clarify<R: Runtime>(
    app: tauri::Builder<R>,
    clarify: tauri_plugin_clarify::Builder<R>,
) -> tauri::Builder<R> {
    app.plugin(clarify.build()).invoke_handler(tauri::generate_handler![
        skill_builder::autofill_clarifications,
        skill_builder::autofill_refinements,
        skill_builder::get_disabled_steps,
        skill_builder::get_clarifications_content,
        skill_builder::get_decisions_content,
        skill_builder::save_clarifications_content,
        skill_builder::save_decisions_content,
        skill_builder::log_gate_decision,
    ])
}
