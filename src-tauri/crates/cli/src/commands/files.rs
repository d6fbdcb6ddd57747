use std::path::Path;

use clarify_core::{Result, Severity, count};

use crate::output::{Output, WARN};

pub fn lint(file: &Path) -> Result<Output> {
    let lint = clarify_workspace::lint(file)?;
    let mut output = Output::of(&lint).answering(lint.valid);
    output.diagnostics(file, &lint.diagnostics);
    let errors = lint.diagnostics.iter().filter(|found| found.severity == Severity::Error).count();
    Ok(output.saying(format!(
        "{}, {}.",
        count(errors, "error"),
        count(lint.diagnostics.len() - errors, "warning")
    )))
}

pub fn convert(source: &Path, target: &Path, force: bool) -> Result<Output> {
    let converted = clarify_workspace::convert(source, target, force)?;
    let content = match converted.decisions {
        0 => count(converted.questions, "question") + " and " + &count(converted.answers, "answer"),
        decisions => count(decisions, "decision"),
    };
    let mut output =
        Output::of(&converted).saying(format!("Wrote {} with {content}.", converted.file));
    output.labelled(WARN, "Not carried over", &converted.not_carried);
    Ok(output)
}
