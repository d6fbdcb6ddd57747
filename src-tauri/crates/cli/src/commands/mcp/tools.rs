//! The tools, in the words that a model reads. None of them can answer for the person.

use std::path::Path;
use std::time::Duration;

use clarify_core::check::SendRule;
use clarify_core::{Error, Request, Result};
use clarify_workspace::{Asking, CancellationToken, Project, Workspace};
use rmcp::model::{JsonObject, MetaObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Server;
use crate::commands::{ask, check};
use crate::output::Output;
use crate::remedy::Asked;
use crate::waiting::Patience;

pub const INSTRUCTIONS: &str = "Clarify puts your questions before the person who owns this product, and keeps their answers. \
    Where a requirement or a product decision is unclear, call `recall_answers`, and then `ask_questions`. Do not guess, and do not ask in the chat.";

/// Several clients give up on a call after a minute.
const USUAL_WAIT: f64 = 45.0;
const LONGEST_WAIT: f64 = 3600.0;

pub struct Call {
    pub server: Server,
    pub agent: String,
    pub arguments: JsonObject,
    pub cancelled: CancellationToken,
}

#[derive(Deserialize, JsonSchema)]
struct Resuming {
    /// As `ask_questions` gave it.
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Recalling {
    /// A few words of the subject, such as "refund window".
    query: String,
}

#[derive(Deserialize, JsonSchema)]
struct Checking {
    /// Whether everything must be as the person last sent it. Leave it out, which means true.
    sent: Option<bool>,
}

struct Definition {
    name: &'static str,
    description: &'static str,
    schema: fn() -> JsonObject,
    /// How long it waits unless it is told. Null for one that never does.
    usual_wait: Option<f64>,
    run: fn(&Call, Patience) -> Result<Output>,
}

const TOOLS: [Definition; 5] = [
    Definition {
        name: "ask_questions",
        description: "Ask the person who owns this product. First call `recall_answers`, so that they are never asked twice. \
            Put all of your questions in one call. Give each two to five choices and a recommendation, in plain words: \
            they have not seen your conversation or the code. `status` is `answered`, `declined` or `pending`. \
            `pending` is no answer: call `get_answers` with the `id`, as often as it takes, and do not guess meanwhile.",
        schema: schema::<Request>,
        usual_wait: Some(USUAL_WAIT),
        run: |call, patience| {
            let Server { workspace, dir, .. } = &call.server;
            let request = Request::of(call.arguments.clone().into())?;
            // Sessions that name no project may be about any, so none joins another's request.
            let session = if is_no_project(workspace, dir) {
                std::process::id().to_string()
            } else {
                String::new()
            };
            call.outcome(
                &workspace.ask(&request, &Asking::new(dir, &call.agent).within(&session))?,
                &patience,
            )
        },
    },
    Definition {
        name: "get_answers",
        description: "Go on waiting for the answers to `ask_questions`. People take minutes or hours, so call it again for as long as \
            `status` is `pending`. Answers that were sent while you were away are here.",
        schema: schema::<Resuming>,
        usual_wait: Some(USUAL_WAIT),
        run: |call, patience| {
            let Server { workspace, dir, .. } = &call.server;
            call.outcome(&workspace.request(&call.parsed::<Resuming>()?.id, dir)?, &patience)
        },
    },
    Definition {
        name: "withdraw_questions",
        description: "Take back a request whose answers you no longer need, so that the person is not left to answer it. \
            If they have sent already, this gives their answers.",
        schema: schema::<Resuming>,
        usual_wait: None,
        run: |call, patience| {
            let Server { workspace, dir, .. } = &call.server;
            ask::withdraw(&workspace.request(&call.parsed::<Resuming>()?.id, dir)?, &patience)
        },
    },
    Definition {
        name: "recall_answers",
        description: "Find what the person has already sent or settled in this project, best match first. \
            Call it before you ask, and before you assume. Where two answers disagree, the later `time` holds.",
        schema: schema::<Recalling>,
        usual_wait: None,
        run: |call, _| {
            ask::recall(&call.server.workspace, call.project()?, &call.parsed::<Recalling>()?.query)
        },
    },
    Definition {
        name: "check_project",
        description: "For a project with files of questions or decisions, such as clarifications.md: tell whether you may go on. \
            If `ready` is false, read `blockers` and `next_step`. The next move is the person's, and you must not make it for them.",
        schema: schema::<Checking>,
        usual_wait: Some(0.0),
        run: |call, patience| {
            let (Checking { sent }, workspace) = (call.parsed()?, &call.server.workspace);
            let paths = [call.project()?.into()];
            let rule = if sent == Some(false) { SendRule::Waived } else { SendRule::Required };
            let asked = Asked { strict: false, rule, by_agent: true };
            if patience.has_ended() && patience.polling.is_none() {
                check::check(workspace, &paths, asked)
            } else {
                check::wait(workspace, &paths, asked, &patience)
            }
        },
    },
];

/// Desktop apps start their servers in the home folder, or at the top of the disk.
fn is_no_project(workspace: &Workspace, dir: &Path) -> bool {
    let dir = workspace.real_path(dir);
    dir.parent().is_none()
        || std::env::home_dir().is_some_and(|home| workspace.real_path(&home) == dir)
}

/// Leaves each member one type and one shape, the fullest, since some models' APIs refuse any other.
fn simplify(schema: &mut Schema) {
    if let Some(Value::Object(fullest)) =
        schema.remove("anyOf").and_then(|mut all| all.as_array_mut()?.pop())
    {
        schema.ensure_object().extend(fullest);
    }
    if let Some(kinds) = schema.get_mut("type").filter(|kinds| kinds.is_array()) {
        *kinds = kinds[0].take();
    }
}

/// With no references, which not every client follows.
fn schema<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::default()
        .for_deserialize()
        .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None))
        .with_transform(RecursiveTransform(simplify));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    std::mem::take(schema.ensure_object())
}

pub fn all() -> Vec<Tool> {
    let tool = |definition: &Definition| {
        let mut schema = (definition.schema)();
        let dir =
            "The whole path of the project's folder. Give it unless this server was started there.";
        schema["properties"]["dir"] = json!({ "type": "string", "description": dir });
        if let Some(usual) = definition.usual_wait {
            let description = format!("How long to wait for the person. Without it, {usual}.");
            schema["properties"]["wait_seconds"] = json!({ "type": "number", "minimum": 0, "maximum": LONGEST_WAIT, "description": description });
        }
        let hints = ToolAnnotations::new()
            .read_only(!definition.name.ends_with("_questions"))
            .destructive(false)
            .idempotent(true)
            .open_world(false);
        // Or Claude Code would hide it behind a search.
        let meta =
            MetaObject::from(JsonObject::from_iter([("anthropic/alwaysLoad".into(), true.into())]));
        Tool::new(definition.name, definition.description, schema)
            .with_annotations(hints)
            .with_meta(meta)
    };
    TOOLS.iter().map(tool).collect()
}

pub fn named(name: &str) -> Option<impl FnOnce(Call) -> Result<Output> + use<>> {
    let definition = TOOLS.iter().find(|definition| definition.name == name)?;
    Some(|mut call: Call| {
        call.server.dir.extend(call.arguments.get("dir").and_then(Value::as_str));
        call.arguments.remove("dir");
        let seconds =
            match call.arguments.remove("wait_seconds").filter(|seconds| !seconds.is_null()) {
                Some(seconds) => seconds
                    .as_f64()
                    .or_else(|| seconds.as_str()?.trim().parse().ok())
                    .filter(|seconds| *seconds >= 0.0),
                None => definition.usual_wait.or(Some(0.0)),
            };
        let seconds = seconds
            .ok_or_else(|| Error::Invalid("`wait_seconds`: give a number from 0 up".into()))?;
        let (timeout, cancelled) =
            (Duration::from_secs_f64(seconds.min(LONGEST_WAIT)), call.cancelled.clone());
        let Server { workspace, dir, is_remote, .. } = &call.server;
        let patience = Patience::of(Some(timeout)).until(move || cancelled.is_cancelled());
        (definition.run)(&call, patience.across_host(*is_remote, workspace, dir)?)
    })
}

impl Call {
    fn project(&self) -> Result<&Path> {
        let Server { workspace, dir, .. } = &self.server;
        let cause = "`dir`: give the project's folder, since this server was started outside any";
        if is_no_project(workspace, dir) { Err(Error::Invalid(cause.into())) } else { Ok(dir) }
    }

    fn parsed<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.arguments).map_err(|error| Error::Invalid(error.to_string()))
    }

    fn outcome(&self, request: &Project, patience: &Patience) -> Result<Output> {
        let outcome = ask::outcome(
            &self.server.workspace,
            request,
            self.server.starts_window,
            patience,
            |_| {},
        )?;
        Ok(if self.cancelled.is_cancelled() {
            Output::of(&outcome)
        } else {
            ask::delivered(request, &outcome)
        })
    }
}
