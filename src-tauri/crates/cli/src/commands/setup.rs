use clarify_core::Result;
use clarify_workspace::{Setup, Workspace};

use crate::arguments;
use crate::output::{BOLD, DIM, Output, PLAIN};

pub fn setup(workspace: &Workspace, arguments: &arguments::Setup) -> Result<Output> {
    let how = Setup { removes: arguments.remove, is_dry_run: arguments.dry_run };
    let done = workspace.set_up(arguments.agent, &arguments.dir, how)?;
    let mut output = Output::of(&done);
    if done.changed.is_empty() {
        return Ok(output.saying(if how.removes {
            "It is not set up here."
        } else {
            "It is set up already."
        }));
    }
    let verb = if how.is_dry_run { "Would change " } else { "Changed " };
    for (file, settings) in done.changed.iter().zip(&done.settings) {
        output.parts(0, &[(PLAIN, verb), (BOLD, file)]);
        for setting in settings {
            output.parts(2, &[(DIM, if how.removes { "- " } else { "+ " }), (PLAIN, setting)]);
        }
    }
    if !how.is_dry_run {
        output.labelled(BOLD, "Next", &[&done.next_step]);
    }
    Ok(output)
}
