//! The plugin over IPC, in the example host, with its real permissions and no display.

#![cfg(unix)]

#[path = "../support/sandbox.rs"]
mod sandbox;

mod commands;
mod released;
mod skill_builder;

use serde_json::Value;
use tauri::test::{INVOKE_KEY, MockRuntime, get_ipc_response, mock_builder};
use tauri::webview::InvokeRequest;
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
        let app =
            skill_builder_host::with_clarify(mock_builder(), clarify.data_dir(sandbox.data_dir()));
        let app = app.build(tauri::generate_context!(test = true)).unwrap();
        let window = WebviewWindowBuilder::new(&app, window, Default::default()).build().unwrap();
        Self { app, window }
    }

    fn invoke(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        let request = InvokeRequest {
            cmd: command.into(),
            callback: tauri::ipc::CallbackFn(0),
            error: tauri::ipc::CallbackFn(1),
            url: "tauri://localhost".parse().unwrap(),
            body: arguments.into(),
            headers: Default::default(),
            invoke_key: INVOKE_KEY.into(),
        };
        get_ipc_response(&self.window, request).map(|body| body.deserialize().unwrap())
    }

    fn plugin(&self, command: &str, arguments: Value) -> Result<Value, Value> {
        self.invoke(&format!("plugin:clarify|{command}"), arguments)
    }
}
