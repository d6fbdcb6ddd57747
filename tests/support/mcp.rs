//! `clarify mcp`, behind a real client.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::process::Command;
use std::sync::{Arc, Mutex};

use rmcp::model::{
    CallToolRequest, CallToolRequestParams, ClientConfig, Implementation,
    ProgressNotificationParam, ProtocolVersion, ServerResult,
};
use rmcp::service::{
    ClientLifecycleMode, ClientServiceExt, NotificationContext, PeerRequestOptions, RequestHandle,
    RunningService,
};
use rmcp::transport::TokioChildProcess;
use rmcp::{ClientHandler, RoleClient};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

#[derive(Clone, Default)]
struct Listener {
    name: &'static str,
    roots: Vec<String>,
    progress: Arc<Mutex<Vec<f64>>>,
}

impl ClientHandler for Listener {
    fn get_info(&self) -> ClientConfig {
        let offers = if self.roots.is_empty() { json!({}) } else { json!({ "roots": {} }) };
        ClientConfig::new(
            serde_json::from_value(offers).unwrap(),
            Implementation::new(self.name, "1"),
        )
    }

    #[expect(deprecated, reason = "editors still use it")]
    async fn list_roots(
        &self,
        _: rmcp::service::RequestContext<RoleClient>,
    ) -> Result<rmcp::model::ListRootsResult, rmcp::ErrorData> {
        let roots: Vec<_> = self.roots.iter().map(|uri| json!({ "uri": uri })).collect();
        Ok(serde_json::from_value(json!({ "roots": roots })).unwrap())
    }

    async fn on_progress(
        &self,
        told: ProgressNotificationParam,
        _: NotificationContext<RoleClient>,
    ) {
        self.progress.lock().unwrap().push(told.progress);
    }
}

pub struct Mcp {
    service: RunningService<RoleClient, Listener>,
    pub process: u32,
    runtime: Runtime,
}

pub fn handshakes() -> [ClientLifecycleMode; 2] {
    [
        ClientLifecycleMode::Initialize,
        ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] },
    ]
}

impl Mcp {
    pub fn start(command: Command) -> Self {
        Self::with_handshake(command, ClientLifecycleMode::Initialize)
    }

    pub fn with_handshake(command: Command, handshake: ClientLifecycleMode) -> Self {
        Self::of(Listener { name: "codex-mcp-client", ..Listener::default() }, command, handshake)
    }

    /// `roots` are the addresses of the folders that it has open.
    pub fn named(name: &'static str, roots: Vec<String>, command: Command) -> Self {
        Self::of(
            Listener { name, roots, ..Listener::default() },
            command,
            ClientLifecycleMode::Initialize,
        )
    }

    fn of(client: Listener, command: Command, handshake: ClientLifecycleMode) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let (service, process) = runtime.block_on(async {
            let server = TokioChildProcess::new(tokio::process::Command::from(command)).unwrap();
            let process = server.id().unwrap();
            (client.serve_with_lifecycle(server, handshake).await.unwrap(), process)
        });
        Self { service, process, runtime }
    }

    pub fn tools(&self) -> Value {
        json!(self.runtime.block_on(self.service.list_all_tools()).unwrap())
    }

    pub fn progress(&self) -> Vec<f64> {
        self.service.service().progress.lock().unwrap().clone()
    }

    pub fn begin(&self, tool: &'static str, arguments: Value) -> RequestHandle<RoleClient> {
        let call =
            CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
        let sending = self.service.send_cancellable_request(
            CallToolRequest::new(call).into(),
            PeerRequestOptions::no_options(),
        );
        self.runtime.block_on(sending).unwrap()
    }

    pub fn cancel(&self, call: RequestHandle<RoleClient>) {
        self.runtime.block_on(call.cancel(None)).unwrap();
    }

    /// Some agents show the model only one of a result's two forms, so they must agree.
    #[track_caller]
    pub fn finish(&self, call: RequestHandle<RoleClient>) -> Value {
        let ServerResult::CallToolResult(result) =
            self.runtime.block_on(call.await_response()).unwrap()
        else {
            panic!("that is no result of a tool");
        };
        let (result, text) = (json!(result), result.content[0].as_text().unwrap().text.clone());
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), result["structuredContent"]);
        assert_eq!(result["isError"] == true, result["structuredContent"]["error"].is_object());
        result["structuredContent"].clone()
    }

    #[track_caller]
    pub fn call(&self, tool: &'static str, arguments: Value) -> Value {
        self.finish(self.begin(tool, arguments))
    }
}

impl Drop for Mcp {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.service.close());
    }
}
