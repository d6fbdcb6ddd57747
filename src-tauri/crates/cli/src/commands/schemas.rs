//! JSON Schemas, made from the types that write the JSON.

use clarify_core::autofill::AutofillReport;
use clarify_core::check::Check;
use clarify_core::plan::{Analysis, LogEntry, Plan, Validation};
use clarify_core::refine::{RoundPlan, RoundReport};
use clarify_core::{
    ClarificationsFile, DecisionsFile, Document, Error, EvaluationFile, Lint, Question,
    QuestionObject, Result,
};
use clarify_workspace::{Converted, Generated, RestoreReport};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};

use super::{decisions, inbox, recovery};
use crate::output::{Failure, Output};

/// What an agent must write.
fn input<T: JsonSchema>() -> Schema {
    SchemaSettings::default().for_deserialize().into_generator().into_root_schema_for::<T>()
}

/// What a script can rely on.
fn output<T: JsonSchema>() -> Schema {
    SchemaSettings::default().for_serialize().into_generator().into_root_schema_for::<T>()
}

type Named = (&'static str, fn() -> Schema);

const SCHEMAS: &[Named] = &[
    ("clarifications.json", input::<ClarificationsFile>),
    ("decisions.json", input::<DecisionsFile>),
    ("answer-evaluation.json", input::<EvaluationFile>),
    ("plan.json", input::<Plan>),
    ("refinements.json", input::<Vec<QuestionObject>>),
    ("request.json", input::<clarify_core::Request>),
    ("ask", output::<clarify_core::check::Outcome>),
    ("decline", output::<clarify_core::check::Outcome>),
    ("recall", output::<clarify_core::recall::Recall>),
    ("setup", output::<clarify_workspace::SetUp>),
    ("doctor", output::<clarify_workspace::Diagnosis>),
    ("show", output::<Document>),
    ("answer", output::<Question>),
    ("autofill", output::<AutofillReport>),
    ("check", output::<Check>),
    ("wait", output::<Check>),
    ("dismiss", output::<Check>),
    ("send", output::<clarify_workspace::Sent>),
    ("send-undo", output::<clarify_workspace::TakenBack>),
    ("share", output::<clarify_workspace::Sharing>),
    ("whoami", output::<clarify_workspace::Listed>),
    ("people", output::<clarify_workspace::Listing>),
    ("remote", output::<clarify_workspace::Remotes>),
    ("gate", output::<super::check::Gate>),
    ("evaluate", output::<clarify_workspace::Evaluated>),
    ("explain", output::<super::jobs::Explained>),
    ("uphold", output::<clarify_workspace::Upheld>),
    ("list", output::<inbox::Listing>),
    ("archive", output::<clarify_workspace::Archived>),
    ("handoff", output::<clarify_workspace::HandedOff>),
    ("receive", output::<clarify_core::colleagues::Receipt>),
    ("restore", output::<RestoreReport>),
    ("history", output::<recovery::History>),
    ("undo", output::<clarify_workspace::Undone>),
    ("redo", output::<clarify_workspace::Undone>),
    ("lint", output::<Lint>),
    ("convert", output::<Converted>),
    ("refine-plan", output::<RoundPlan>),
    ("refine-merge", output::<RoundReport>),
    ("refine-run", output::<RoundReport>),
    ("decisions-draft", output::<decisions::Drafted>),
    ("decisions-write", output::<clarify_workspace::Written>),
    ("decisions-reopen", output::<clarify_core::Decision>),
    ("decisions-settle", output::<decisions::Settled>),
    ("decisions-confirm", output::<decisions::Confirmed>),
    ("decisions-export", output::<decisions::Exported>),
    ("plan-analyze", output::<Analysis>),
    ("plan-validate", output::<Validation>),
    ("plan-generate", output::<Generated>),
    ("log", output::<LogEntry>),
    ("error", output::<Failure>),
];

pub fn schema(name: Option<&str>) -> Result<Output> {
    let names: Vec<_> = SCHEMAS.iter().map(|(name, _)| *name).collect();
    let Some(name) = name else {
        return Ok(Output::of(&serde_json::json!({ "schemas": names })).saying(names.join("\n")));
    };
    let found = SCHEMAS
        .iter()
        .find(|(known, _)| *known == name || known.strip_suffix(".json") == Some(name));
    let (_, make) = found.ok_or_else(|| {
        Error::NotFound(format!("there is no schema {name}; there are {}", names.join(", ")))
    })?;
    let schema = make().to_value();
    Ok(Output::of(&schema).saying(format!("{schema:#}")))
}
