use std::path::Path;

use clarify_core::Result;
use clarify_core::plan::LogLevel;
use clarify_workspace::Workspace;

use crate::arguments::{Level, Plan};
use crate::output::{BAD, BOLD, DIM, GOOD, Output, WARN, word};

pub fn plan(workspace: &Workspace, command: Plan) -> Result<Output> {
    let (mut output, warnings, next_step) = match command {
        Plan::Analyze(at) => {
            let analysis = workspace.project_in(&at.dir)?.review_plan()?.analysis;
            let mut output = Output::of(&analysis);
            let facts = format!(
                "  {}; confidence: {}",
                word(&analysis.recommendation),
                word(&analysis.confidence)
            );
            output.parts(0, &[(BOLD, &format!("Track {}", analysis.track)), (DIM, &facts)]);
            (output.saying(analysis.reasoning), analysis.warnings, analysis.next_step)
        }
        Plan::Validate(at) => {
            let validation = workspace.project_in(&at.dir)?.review_plan()?.validation;
            let mut output = Output::of(&validation).answering(validation.valid);
            output.parts(
                0,
                &[if validation.valid { (GOOD.bold(), "Valid") } else { (BAD.bold(), "Invalid") }],
            );
            output.labelled(BAD, "Error", &validation.errors);
            output.labelled(BAD, "Security", &validation.security_issues);
            (output, validation.warnings, validation.next_step)
        }
        Plan::Generate(at) => {
            let generated = workspace.project_in(&at.dir)?.generate_mission(None)?;
            let mut output = Output::of(&generated).saying(format!("Wrote {}.", generated.file));
            generated.backup.iter().for_each(|backup| {
                output.line(format!("The mission that it replaces is kept in {backup}."))
            });
            (output, Vec::new(), generated.next_step)
        }
    };
    output.labelled(WARN, "Warning", &warnings);
    output.labelled(BOLD, "Next", &[next_step]);
    Ok(output)
}

pub fn log(workspace: &Workspace, message: &str, level: Level, step: &str) -> Result<Output> {
    let level = match level {
        Level::Debug => LogLevel::Debug,
        Level::Info => LogLevel::Info,
        Level::Success => LogLevel::Success,
        Level::Warn => LogLevel::Warn,
        Level::Error => LogLevel::Error,
    };
    let entry = workspace.project_in(Path::new("."))?.log(message, level, step)?;
    Ok(Output::of(&entry).saying(entry.line().trim_end()))
}
