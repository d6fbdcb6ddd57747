//! The tools, in the words that a model reads. None of them can answer for the person.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use clarify_core::check::{Correction, SendRule};
use clarify_core::{Error, Request, Result};
use clarify_workspace::{Asking, CancellationToken, Project};
use rmcp::model::{JsonObject, MetaObject, Tool, ToolAnnotations};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Server;
use super::client::Client;
use crate::commands::ask::{self, Reach};
use crate::commands::check;
use crate::output::Output;
use crate::remedy::Asked;
use crate::waiting::{Caller, Patience};

pub const INSTRUCTIONS: &str = "Clarify puts your questions before the person who owns this product, and keeps their answers. \
    Where a requirement or a product decision is unclear, call `recall_answers`, and then `ask_questions`. Do not guess, and do not ask in the chat.";

pub struct Call {
    pub server: Server,
    pub client: Client,
    pub project: Option<PathBuf>,
    pub arguments: JsonObject,
    pub cancelled: CancellationToken,
}

#[derive(Deserialize, JsonSchema)]
struct Resuming {
    /// As `ask_questions` gave it.
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Reporting {
    #[serde(flatten)]
    _request: Resuming,
    /// One line in plain words, such as "Refunds now close after 30 days."
    text: String,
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

#[derive(PartialEq)]
enum Waits {
    Never,
    IfTold,
    Usually,
}

struct Definition {
    name: &'static str,
    description: &'static str,
    schema: fn() -> JsonObject,
    waits: Waits,
    run: fn(&Call, Patience) -> Result<Output>,
}

const TOOLS: [Definition; 6] = [
    Definition {
        name: "ask_questions",
        description: "Ask the person who owns this product. First call `recall_answers`, so that they are never asked twice. \
            Put all of your questions in one call. Give each two to five choices and a recommendation, in plain words: \
            they have not seen your conversation or the code. `status` is `answered`, `declined` or `pending`. \
            `pending` is no answer: do as `next_step` says, and do not guess meanwhile.",
        schema: schema::<Request>,
        waits: Waits::Usually,
        run: |call, patience| {
            let request = Request::of(call.arguments.clone().into())?;
            // Sessions that name no project may be about any, so none joins another's request.
            let session = call.project.is_none().then(|| call.server.session.clone());
            let (dir, session) = (call.dir(), session.unwrap_or_default());
            let asking = Asking::new(&dir, &call.client.name).within(&session);
            let (request, is_new) = call.server.workspace.ask(&request, &asking)?;
            call.outcome(&request, is_new, &patience)
        },
    },
    Definition {
        name: "get_answers",
        description: "Go on waiting for the answers to `ask_questions`. People take minutes or hours, so do as `next_step` says for as long as \
            `status` is `pending`. Answers that were sent while you were away are here.",
        schema: schema::<Resuming>,
        waits: Waits::Usually,
        run: |call, patience| call.outcome(&call.request()?, false, &patience),
    },
    Definition {
        name: "withdraw_questions",
        description: "Take back a request whose answers you no longer need, so that the person is not left to answer it. \
            If they have sent already, this gives their answers.",
        schema: schema::<Resuming>,
        waits: Waits::Never,
        run: |call, patience| ask::withdraw(&call.request()?, &patience),
    },
    Definition {
        name: "report_back",
        description: "Once you have acted on the answers to a request, tell the person in one line what you did.",
        schema: schema::<Reporting>,
        waits: Waits::Never,
        run: |call, patience| {
            ask::report_back(&call.request()?, &call.parsed::<Reporting>()?.text, &patience)
        },
    },
    Definition {
        name: "recall_answers",
        description: "Find what the person has already sent or settled in this project, best match first. \
            Call it before you ask, and before you assume. Where two answers disagree, the later `time` holds.",
        schema: schema::<Recalling>,
        waits: Waits::Never,
        run: |call, _| {
            ask::recall(&call.server.workspace, call.project()?, &call.parsed::<Recalling>()?.query)
        },
    },
    Definition {
        name: "check_project",
        description: "For a project with files of questions or decisions, such as clarifications.md: tell whether you may go on. \
            If `ready` is false, read `blockers` and `next_step`. The next move is the person's, and you must not make it for them.",
        schema: schema::<Checking>,
        waits: Waits::IfTold,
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

pub fn all(client: &Client) -> Vec<Tool> {
    let tool = |definition: &Definition| {
        let mut schema = (definition.schema)();
        let dir = "The whole path of the project's folder. Give it if you work in another folder or worktree than you started in, or in a desktop app.";
        schema["properties"]["dir"] = json!({ "type": "string", "description": dir });
        if definition.waits != Waits::Never {
            let usual = client.usual_wait.as_secs();
            let description = match definition.waits {
                Waits::IfTold => format!("To wait for the person, give {usual}."),
                _ => "Leave it out, and it waits as long as your client allows.".into(),
            };
            schema["properties"]["wait_seconds"] =
                json!({ "type": "number", "minimum": 0, "description": description });
            schema["properties"]["attempt"] =
                json!({ "type": "integer", "description": "Only where `next_step` names one." });
        }
        let hints = ToolAnnotations::new()
            .read_only(!definition.name.ends_with("_questions") && definition.name != "report_back")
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
        let seconds = call.arguments.remove("wait_seconds").filter(|seconds| !seconds.is_null());
        let timeout = match (seconds, &definition.waits) {
            (Some(seconds), _) => seconds
                .as_f64()
                .or_else(|| seconds.as_str()?.trim().parse().ok())
                .and_then(|seconds| Duration::try_from_secs_f64(seconds.min(1e9)).ok())
                .ok_or_else(|| Error::Invalid("`wait_seconds`: give a number from 0 up".into()))?,
            (None, Waits::Usually) => call.client.usual_wait,
            (None, _) => Duration::ZERO,
        };
        let Server { workspace, is_remote, waits, .. } = &call.server;
        let attempt = waits.load(Ordering::Relaxed) + 1;
        let (timeout, cancelled) = (timeout.min(call.client.longest_wait), call.cancelled.clone());
        let patience = Patience::of(Some(timeout))
            .by(Caller::Tool { attempt, longest: timeout.max(call.client.usual_wait) })
            .until(move || cancelled.is_cancelled())
            .across_host(*is_remote, workspace, &call.dir())?;
        let output = (definition.run)(&call, patience)?;
        // A result that nobody reads must use up no news.
        let corrections =
            if call.cancelled.is_cancelled() { Vec::new() } else { call.corrections() };
        let output = output.with_corrections(&corrections);
        let told = output.value();
        let is_in_vain = told["status"] == "pending" || told["ready"] == false;
        waits.store(if is_in_vain { attempt } else { 0 }, Ordering::Relaxed);
        Ok(output)
    })
}

impl Call {
    fn project(&self) -> Result<&Path> {
        let cause = "`dir`: give the project's folder, since this server was started outside any";
        self.project.as_deref().ok_or_else(|| Error::Invalid(cause.into()))
    }

    /// A request that is about no project is filed under the home folder.
    fn dir(&self) -> PathBuf {
        self.project.clone().or_else(std::env::home_dir).unwrap_or_else(|| ".".into())
    }

    fn request(&self) -> Result<Project> {
        self.server.workspace.request(&self.parsed::<Resuming>()?.id, &self.dir())
    }

    fn parsed<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.arguments).map_err(|error| Error::Invalid(error.to_string()))
    }

    fn outcome(&self, request: &Project, is_new: bool, patience: &Patience) -> Result<Output> {
        let outcome = ask::outcome(
            &self.server.workspace,
            request,
            Reach::of(self.server.starts_window, is_new),
            patience,
            |_| {},
        )?;
        if self.cancelled.is_cancelled() {
            return Ok(Output::of(&outcome));
        }
        if outcome.sent.is_some() {
            self.server.delivered().insert(outcome.id.clone(), (request.clone(), outcome.clone()));
        }
        Ok(ask::delivered(request, &outcome))
    }

    /// This session's own requests are looked at too, since a Send from another computer leaves no note.
    fn corrections(&self) -> Vec<Correction> {
        let noted = self
            .project
            .iter()
            .flat_map(|dir| self.server.workspace.take_corrections(dir, &self.server.session));
        let mut corrections: Vec<_> = noted.collect();
        for (request, had) in self.server.delivered().values_mut() {
            let Some(now) = request.outcome().ok().filter(|now| now.sent.is_some()) else {
                continue;
            };
            let is_noted = corrections.iter().any(|each| each.of == now.id);
            corrections.extend(now.corrections_of(had).into_iter().filter(|_| !is_noted));
            request.note_delivery();
            *had = now;
        }
        corrections
    }
}
