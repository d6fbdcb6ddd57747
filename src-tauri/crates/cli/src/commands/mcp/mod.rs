//! An MCP server on standard input and output.

mod client;
mod input;
mod tools;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clarify_core::check::Outcome;
use clarify_core::{Error, Result};
use clarify_workspace::{JOB_VARIABLE, Project, Workspace};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, CustomRequest, CustomResult,
    ErrorCode, Implementation, ListToolsResult, PaginatedRequestParams, ProgressNotificationParam,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::arguments;
use crate::output::Output;

const PROGRESS_EVERY: Duration = Duration::from_secs(5);

/// What this session was last told of each request, by its id.
type Delivered = BTreeMap<String, (Project, Outcome)>;

#[derive(Clone)]
pub struct Server {
    workspace: Workspace,
    /// The project's folder, where it was named.
    dir: Option<PathBuf>,
    wait: Option<Duration>,
    starts_window: bool,
    /// The person is on the other side of the git host.
    is_remote: bool,
    /// Tells it from every other server, before and after.
    session: String,
    /// The calls in a row that have waited in vain.
    waits: Arc<AtomicU32>,
    delivered: Arc<Mutex<Delivered>>,
}

impl Server {
    pub fn new(workspace: &Workspace, arguments: arguments::Mcp) -> Self {
        let arguments::Mcp { dir, wait, window, away } = arguments;
        let (workspace, starts_window) = (workspace.clone(), !window.no_window);
        Self {
            workspace,
            dir,
            wait,
            starts_window,
            is_remote: away.remote,
            session: format!("{} {:?}", std::process::id(), std::time::SystemTime::now()),
            waits: Arc::default(),
            delivered: Arc::default(),
        }
    }

    fn delivered(&self) -> MutexGuard<'_, Delivered> {
        self.delivered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns when its input is closed.
    pub fn run(self) -> Result<Output> {
        let failed = |error: &dyn std::error::Error| Error::Io(error.to_string());
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| failed(&error))?;
        let served = runtime.block_on(async {
            match self.serve((input::guarded(), tokio::io::stdout())).await {
                Ok(running) => running.waiting().await.map(drop).map_err(|error| failed(&error)),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(error) => Err(failed(&error)),
            }
        });
        // Calls that still wait have nobody left to tell.
        runtime.shutdown_background();
        served.map(|()| Output::nothing())
    }
}

/// An agent that reviews answers must not ask, or read another project's.
fn serves_a_job() -> bool {
    std::env::var_os(JOB_VARIABLE).is_some()
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("clarify", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let all = tools::all(&self.client(&context));
        Ok(ListToolsResult::with_all_items(if serves_a_job() { Vec::new() } else { all }))
    }

    async fn on_custom_request(
        &self,
        request: CustomRequest,
        _: RequestContext<RoleServer>,
    ) -> Result<CustomResult, ErrorData> {
        let cause = request.params.as_ref().and_then(|params| params["cause"].as_str());
        Err(match cause.filter(|_| request.method == input::UNREADABLE) {
            Some(cause) => ErrorData::parse_error(cause.to_owned(), None),
            None => ErrorData::new(ErrorCode::METHOD_NOT_FOUND, request.method, None),
        })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown =
            || ErrorData::invalid_params(format!("there is no tool {}", request.name), None);
        let run = tools::named(&request.name).filter(|_| !serves_a_job()).ok_or_else(unknown)?;
        let (client, mut arguments) =
            (self.client(&context), request.arguments.unwrap_or_default());
        let named = arguments.remove("dir");
        let named = named.as_ref().and_then(|dir| dir.as_str()).filter(|dir| !dir.is_empty());
        let project = self.project(&client, named, &context).await;
        let call = tools::Call {
            server: self.clone(),
            client,
            project,
            arguments,
            cancelled: context.ct.clone(),
        };
        let result = tokio::select! {
            result = tokio::task::spawn_blocking(move || run(call)) => result,
            never = send_progress(&context) => match never {},
        };
        let result = result.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        Ok(match result {
            Ok(output) => CallToolResult::structured(output.value()),
            Err(error) => CallToolResult::structured_error(serde_json::json!({ "error": error })),
        }
        .into())
    }
}

/// It keeps some clients from timing out.
async fn send_progress(context: &RequestContext<RoleServer>) -> std::convert::Infallible {
    let Some(token) = context.meta.get_progress_token() else {
        return std::future::pending().await;
    };
    let (mut seconds, mut pause) = (0.0, Duration::from_secs(1));
    loop {
        tokio::time::sleep(pause).await;
        (seconds, pause) = (seconds + pause.as_secs_f64(), PROGRESS_EVERY);
        let progress = ProgressNotificationParam::new(token.clone(), seconds);
        if !context.ct.is_cancelled() {
            let _ =
                context.peer.notify_progress(progress.with_message("Waiting for the person")).await;
        }
    }
}
