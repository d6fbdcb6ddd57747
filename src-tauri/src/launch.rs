//! A second launch, which hands its arguments to the window that is running.

use std::path::Path;

use clap::Parser;
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Context, Manager, RunEvent, Wry};
use tauri_plugin_clarify::Handle;

use crate::arguments::Arguments;

/// One window for each data folder.
pub fn single_instance(data_dir: &Path, context: &mut Context) -> TauriPlugin<Wry> {
    let folder = clarify_core::digest(data_dir.as_os_str().as_encoded_bytes());
    let name = format!("{}.in-{folder}", context.config().identifier);
    // Only Linux takes a name of its own. The others go by the app's.
    if !cfg!(target_os = "linux") && std::env::var_os("CLARIFY_DATA_DIR").is_some() {
        context.config_mut().identifier.clone_from(&name);
    }
    tauri_plugin_single_instance::Builder::new().dbus_id(name).callback(take_over).build()
}

fn take_over(app: &AppHandle, words: Vec<String>, folder: String) {
    let Ok(arguments) = Arguments::try_parse_from(words) else { return };
    if let Some(path) = arguments.path {
        Handle::of(app).open(Path::new(&folder).join(path));
    }
    if arguments.sample {
        Handle::of(app).open_sample();
    }
    for window in app.webview_windows().values().filter(|_| !arguments.background) {
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

/// macOS starts no second app for what is dropped on the icon, and tells the running one instead.
#[cfg_attr(
    not(target_os = "macos"),
    expect(unused_variables, reason = "the event is macOS's alone")
)]
pub fn open_from_the_dock(app: &AppHandle, event: RunEvent) {
    #[cfg(target_os = "macos")]
    if let RunEvent::Opened { urls } = event {
        urls.iter()
            .filter_map(|url| url.to_file_path().ok())
            .for_each(|path| Handle::of(app).open(path));
    }
}
