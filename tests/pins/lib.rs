use tauri_plugin_clarify::Builder;
use tauri_plugin_clarify::skill_builder::records::{Records, handler};

pub fn with_clarify<R: tauri::Runtime>(
    app: tauri::Builder<R>,
    records: impl Records,
) -> tauri::Builder<R> {
    app.plugin(Builder::new().records(records).build()).invoke_handler(handler(|_| false))
}
