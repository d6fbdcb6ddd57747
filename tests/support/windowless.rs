//! The desktop app's plugin and permissions with no window, for the tests in `ui/tests`.
//!
//! It takes the app's arguments. Each line in is `{ id, command, arguments }`, and each line out is
//! `{ id, ok }`, `{ id, error }`, or `{ handler, payload }` for an event that is listened to.

#[path = "../../src-tauri/src/arguments.rs"]
mod arguments;
mod ipc;
#[path = "../../src-tauri/src/shell.rs"]
mod shell;

use clap::Parser;
use serde_json::{Value, json};
use tauri::test::{MockRuntime, mock_builder};
use tauri::{Listener, WebviewWindow, WebviewWindowBuilder};

fn main() {
    let app = mock_builder().plugin(arguments::Arguments::parse().into_plugin().build());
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
    if command == "plugin:event|listen" {
        let handler = arguments["handler"].clone();
        window.listen_any(arguments["event"].as_str().unwrap(), move |event| {
            println!(r#"{{"handler":{handler},"payload":{}}}"#, event.payload());
        });
    }
    match ipc::invoke(window, command, arguments.clone()) {
        Ok(value) => println!("{}", json!({ "id": request["id"], "ok": value })),
        Err(error) => println!("{}", json!({ "id": request["id"], "error": error })),
    }
}
