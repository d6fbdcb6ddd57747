//! `setup` and `doctor`.

use std::path::Path;

use clarify_core::Result;
use clarify_workspace::{Scope, Setup, Workspace};

use crate::arguments;
use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN, WARN, word};

pub fn setup(workspace: &Workspace, arguments: &arguments::Setup) -> Result<Output> {
    let scope = match (arguments.shared, arguments.user) {
        (true, _) => Scope::Shared,
        (_, true) => Scope::User,
        _ => Scope::Personal,
    };
    let how = Setup { scope, removes: arguments.remove, is_dry_run: arguments.dry_run };
    let done = workspace.set_up(arguments.agent, &arguments.dir, how)?;
    let mut output = Output::of(&done);
    if done.changed.is_empty() {
        output.line(if how.removes {
            "There is nothing to remove."
        } else {
            "It is set up already."
        });
    }
    let verb = if how.is_dry_run { "Would change " } else { "Changed " };
    for (file, settings) in done.changed.iter().zip(&done.settings) {
        output.parts(0, &[(PLAIN, verb), (BOLD, file)]);
        let sign = if done.cleared.contains(file) { "- " } else { "+ " };
        for setting in settings {
            output.parts(2, &[(DIM, sign), (PLAIN, setting)]);
        }
    }
    if !how.is_dry_run {
        output.labelled(BOLD, "Next", &[&done.next_step]);
    }
    Ok(output)
}

pub fn doctor(workspace: &Workspace, dir: &Path) -> Result<Output> {
    let diagnosis = workspace.diagnose(dir)?;
    let mut output = Output::of(&diagnosis).answering(diagnosis.problems.is_empty());
    for found in &diagnosis.set_up {
        let place = format!("  {}; {}", word(&found.scope), found.files.join(", "));
        output.parts(0, &[(BOLD, found.agent.name()), (DIM, &place)]);
    }
    for fault in &diagnosis.problems {
        output.parts(0, &[(BAD, "✗ "), (PLAIN, &fault.message)]);
        if let Some(command) = &fault.command {
            output.parts(2, &[(DIM, "Run "), (PLAIN, command)]);
        }
    }
    output.labelled(WARN, "Note", &diagnosis.notes);
    if diagnosis.problems.is_empty() {
        output.parts(0, &[(GOOD, "Nothing is broken.")]);
    }
    Ok(output)
}
