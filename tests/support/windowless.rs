//! The desktop app's plugin and permissions with no window, for the tests in `ui/tests`.
//!
//! It takes the app's arguments. Each line in is `{ id, command, arguments }`, and each line out is
//! `{ id, ok }`, `{ id, error }`, or `{ event, payload }`.

#[path = "../../src-tauri/src/arguments.rs"]
mod arguments;
mod ipc;
#[path = "../../src-tauri/src/shell.rs"]
mod shell;

use clap::Parser;
use serde_json::{Value, json};
use tauri::plugin::TauriPlugin;
use tauri::test::{MockRuntime, mock_builder};
use tauri::{Listener, WebviewWindow, WebviewWindowBuilder};

const EVENTS: [&str; 5] =
    ["inbox-patched", "path-opened", "project-changed", "project-patched", "round-progressed"];

/// It listens before any thread runs: Tauri can mislay a listener that is added during an event.
fn printing_events() -> TauriPlugin<MockRuntime> {
    let plugin = tauri::plugin::Builder::new("printing").setup(|app, _| {
        for name in EVENTS.map(|name| format!("plugin:clarify:{name}")) {
            app.listen_any(name.clone(), move |event| {
                println!(r#"{{"event":"{name}","payload":{}}}"#, event.payload());
            });
        }
        Ok(())
    });
    plugin.build()
}

fn main() {
    let app = mock_builder()
        .plugin(printing_events())
        .plugin(arguments::Arguments::parse().into_plugin().build());
    let app = app.build(tauri::generate_context!(test = true)).unwrap();
    let window = WebviewWindowBuilder::new(&app, "main", Default::default()).build().unwrap();
    for line in std::io::stdin().lines() {
        let (window, request) = (window.clone(), serde_json::from_str(&line.unwrap()).unwrap());
        // A command that runs the agent must not hold up the one that cancels it.
        std::thread::spawn(move || serve(&window, &request));
    }
}

fn serve(window: &WebviewWindow<MockRuntime>, request: &Value) {
    let (command, arguments) = (request["command"].as_str().unwrap(), &request["arguments"]);
    match ipc::invoke(window, command, arguments.clone()) {
        Ok(value) => println!("{}", json!({ "id": request["id"], "ok": value })),
        Err(error) => println!("{}", json!({ "id": request["id"], "error": error })),
    }
}
