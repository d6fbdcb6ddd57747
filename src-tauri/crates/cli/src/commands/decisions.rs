use std::path::{Path, PathBuf};

use clarify_core::check::{Contradiction, GuardState};
use clarify_core::{Decision, ExportFormat, Result, Settlement, count};
use clarify_workspace::{Workspace, write_new};
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments::{Decisions, Format};
use crate::output::{Output, WARN, word};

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
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Confirmed {
    contradictory_inputs: GuardState,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    content: String,
    file: Option<PathBuf>,
    /// Those in the folder, for `adr`.
    files: Vec<PathBuf>,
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
        Decisions::Write { at, run } => super::jobs::write_decisions(workspace, &at.dir, &run),
        Decisions::Reopen { of, id, because } => {
            let (project, path) = workspace.project_of(&of.file)?;
            let decision = project.reopen(&path, &id, because.as_deref().unwrap_or_default())?;
            let state =
                if because.is_some() { "sent back to the agent" } else { "open for review" };
            Ok(Output::of(&decision).saying(format!("{} is {state}.", decision.id)))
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
            let challenges: Vec<_> = project
                .view()
                .files
                .contradictions()
                .iter()
                .filter_map(Contradiction::challenge)
                .collect();
            let advice =
                |challenge| format!("{challenge} Pick one with `clarify uphold ID --over ID`.");
            let mut output = Output::of(&Settled {
                decision,
                contradictory_inputs: guard,
                warnings: challenges.clone(),
            })
            .saying(message);
            output.labelled(WARN, "Note", &Vec::from_iter(challenges.iter().map(advice)));
            Ok(output)
        }
        Decisions::Confirm(of) => {
            let (project, path) = workspace.project_of(&of.file)?;
            project.confirm_decisions(&path)?;
            Ok(Output::of(&Confirmed { contradictory_inputs: GuardState::Off })
                .saying("The decisions are confirmed. The contradiction guard is off."))
        }
        Decisions::Export { of, format, ids, output, force } => {
            let project =
                if of.is_dir() { workspace.project_at(&of)? } else { workspace.project_of(&of)?.0 };
            let extension =
                output.as_deref().and_then(Path::extension).and_then(|end| end.to_str());
            let format = match (format, extension) {
                (Some(Format::Adr), _) => ExportFormat::Adr,
                (Some(Format::Csv), _) | (None, Some("csv")) => ExportFormat::Csv,
                (Some(Format::Html), _) | (None, Some("html" | "htm")) => ExportFormat::Html,
                _ => ExportFormat::Markdown,
            };
            let (content, mut files) = (project.export_decisions(format, &ids)?, Vec::new());
            let file = output.or((format == ExportFormat::Adr).then(|| "adr".into()));
            let message = match &file {
                Some(folder) if format == ExportFormat::Adr => {
                    files = project.export_adrs(folder, &ids, force)?;
                    format!("Wrote {} to {}.", count(files.len(), "file"), folder.display())
                }
                Some(path) => write_new(path, content.as_bytes(), force)
                    .map(|()| format!("Wrote {}.", path.display()))?,
                None => content.trim_end().to_owned(),
            };
            Ok(Output::of(&Exported { content, file, files }).saying(message))
        }
    }
}

pub fn uphold(workspace: &Workspace, dir: &Path, holds: &str, yields: &str) -> Result<Output> {
    let upheld = workspace.project_at(dir)?.uphold(holds, yields)?;
    let mut output = Output::of(&upheld).saying(format!("{holds} holds."));
    output.naming(
        "To answer again",
        &Vec::from_iter(upheld.reopened.iter().map(|question| question.id.clone())),
    );
    output.naming("For the agent to revise", &upheld.sent_back);
    Ok(output)
}
