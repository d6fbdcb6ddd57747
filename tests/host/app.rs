//! The example host on Tauri's mock runtime.

use std::path::Path;

use serde_json::{Value, json};
use skill_builder_host::{set_up, with_commands};
use tauri::test::{MockRuntime, mock_builder};
use tauri::{App, WebviewWindow, WebviewWindowBuilder};
use tauri_plugin_clarify::Builder;

use crate::sandbox::{Sandbox, each, until};
use crate::{DATABASE, execute, ipc};

pub const QUESTIONS: &str = "/skills/1/context/clarifications.json";

pub struct Host {
    pub sandbox: Sandbox,
    pub app: App<MockRuntime>,
    pub window: WebviewWindow<MockRuntime>,
}

impl Host {
    /// The mock runtime runs no `setup`, so `set_up` stands for it.
    pub fn with(
        sandbox: Sandbox,
        set_up: impl FnOnce(&App<MockRuntime>, &Path, Builder<MockRuntime>),
    ) -> Self {
        let app =
            with_commands(mock_builder()).build(tauri::generate_context!(test = true)).unwrap();
        let window = WebviewWindowBuilder::new(&app, "main", Default::default()).build().unwrap();
        set_up(&app, &sandbox.path(DATABASE), Builder::new().data_dir(sandbox.data_dir()));
        Self { sandbox, app, window }
    }

    /// With the first skill taken through so many steps.
    pub fn after(steps: usize) -> Self {
        let host =
            Self::with(Sandbox::new(), |app, path, clarify| set_up(app, path, clarify).unwrap());
        (0..steps).for_each(|step| drop(host.call("run_step", json!({ "step": step })).unwrap()));
        host
    }

    pub fn call(&self, command: &str, mut arguments: Value) -> Result<Value, Value> {
        arguments["skillId"] = if command == "get_disabled_steps" { json!(1) } else { json!("1") };
        ipc::invoke(&self.window, command, arguments)
    }

    /// Changes the rows as the host's agent would.
    pub fn execute(&self, sql: &str) {
        execute(&self.sandbox, sql);
        self.call("agent_wrote", json!({})).unwrap();
    }

    pub fn get(&self, what: &str) -> Value {
        self.call(&format!("get_{what}"), json!({})).unwrap()
    }

    pub fn plugin(&self, command: &str, mut arguments: Value) -> Result<Value, Value> {
        arguments["project"] =
            ipc::invoke(&self.window, "plugin:clarify|find_skill", json!({ "skill": "1" }))
                .unwrap();
        ipc::invoke(&self.window, &format!("plugin:clarify|{command}"), arguments)
    }

    pub fn answer(
        &self,
        id: &str,
        choice: Option<&str>,
        text: Option<&str>,
    ) -> Result<Value, Value> {
        let command = if id.starts_with('R') {
            "update_refinement_answer"
        } else {
            "update_clarification_answer"
        };
        self.call(command, json!({ "questionId": id, "answerChoice": choice, "answerText": text }))
    }

    #[track_caller]
    pub fn view_with(&self, blockers: &[&str]) -> Value {
        until(&format!("{blockers:?} block"), || {
            Some(self.plugin("get_project", json!({})).unwrap())
                .filter(|view| each(&view["check"]["blockers"], "code") == blockers)
        })
    }
}

pub fn first_question(view: &Value) -> &Value {
    &view["files"]["questions"][0]["document"]["sections"][0]["questions"][0]
}

pub const DECISIONS: &str = "/skills/1/context/decisions.json";
