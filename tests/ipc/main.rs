//! The plugin over IPC, in the example host, with its real permissions and no display.

#![cfg(unix)]

#[path = "../support/ipc.rs"]
mod ipc;
#[path = "../support/sandbox/mod.rs"]
mod sandbox;

mod commands;
mod layouts;
mod skill_builder;

use serde_json::Value;
use tauri::test::{MockRuntime, mock_builder};

use tauri::{App, WebviewWindow, WebviewWindowBuilder};
use tauri_plugin_clarify::Builder;

use crate::sandbox::Sandbox;

struct Host {
    app: App<MockRuntime>,
    window: WebviewWindow<MockRuntime>,
}

impl Host {
    /// The window `main` has full permissions, and `viewer` read-only ones.
    fn start(sandbox: &Sandbox, window: &str, clarify: Builder<MockRuntime>) -> Self {
        let app = files_host::with_clarify(mock_builder(), clarify.data_dir(sandbox.data_dir()));
        let app = app.build(tauri::generate_context!(test = true)).unwrap();
        let window = WebviewWindowBuilder::new(&app, window, Default::default()).build().unwrap();
        Self { app, window }
    }

    fn invoke(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        ipc::invoke(&self.window, command, arguments)
    }

    fn plugin(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        self.invoke(&format!("plugin:clarify|{command}"), arguments)
    }
}
