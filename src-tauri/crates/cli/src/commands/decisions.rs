use std::path::{Path, PathBuf};

use clarify_core::check::GuardState;
use clarify_core::{Decision, ExportFormat, Result, Settlement, count};
use clarify_workspace::{Workspace, write_new};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::{Decisions, Format};
use crate::output::{Output, word};

#[derive(Serialize, JsonSchema)]
pub struct Drafted {
    file: PathBuf,
    decisions: Vec<Decision>,
}

#[derive(Serialize, JsonSchema)]
pub struct Settled {
    #[serde(flatten)]
    decision: Decision,
    contradictory_inputs: GuardState,
}

#[derive(Serialize, JsonSchema)]
pub struct Confirmed {
    contradictory_inputs: GuardState,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    content: String,
    file: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, command: Decisions) -> Result<Output> {
    match command {
        Decisions::Draft(at) => {
            let (file, drafts) = workspace.project_at(&at.dir)?.draft_decisions()?;
            let message = format!(
                "Wrote {} to {}.",
                count(drafts.decisions.len(), "draft decision"),
                file.display()
            );
            Ok(Output::of(&Drafted { file, decisions: drafts.decisions }).saying(message))
        }
        Decisions::Settle { of, id, decision, implication } => {
            let (project, path) = workspace.project_of(&of.file)?;
            let (decision, guard) =
                project.settle(&path, &id, &Settlement { decision, implication })?;
            let message = format!(
                "{} is {}. The contradiction guard is {}.",
                decision.id,
                decision.status.name(),
                word(&guard)
            );
            Ok(Output::of(&Settled { decision, contradictory_inputs: guard }).saying(message))
        }
        Decisions::Confirm(of) => {
            let (project, path) = workspace.project_of(&of.file)?;
            project.confirm_decisions(&path)?;
            Ok(Output::of(&Confirmed { contradictory_inputs: GuardState::Off })
                .saying("The decisions are confirmed. The contradiction guard is off."))
        }
        Decisions::Export { at, format, output, force } => {
            let names_html =
                |path: &Path| path.extension().is_some_and(|end| end == "html" || end == "htm");
            let is_html = format.map_or(output.as_deref().is_some_and(names_html), |format| {
                matches!(format, Format::Html)
            });
            let content = workspace.project_at(&at.dir)?.export_decisions(if is_html {
                ExportFormat::Html
            } else {
                ExportFormat::Markdown
            })?;
            let message = match &output {
                Some(path) => write_new(path, content.as_bytes(), force)
                    .map(|()| format!("Wrote {}.", path.display()))?,
                None => content.trim_end().to_owned(),
            };
            Ok(Output::of(&Exported { content, file: output }).saying(message))
        }
    }
}
