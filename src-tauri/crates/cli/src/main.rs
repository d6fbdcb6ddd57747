//! `clarify`: arguments in, text or JSON out. Every command is a call into `clarify-workspace`.

mod arguments;
mod commands;
mod help;
mod output;
mod polling;
mod remedy;
mod waiting;

use std::process::ExitCode;

use arguments::Arguments;
use clap::{ArgMatches, FromArgMatches};
use clarify_core::{Error, Result};
use clarify_workspace::{AgentShell, PERSONS_COMMANDS, agent_shell};

/// The system's allocator takes a quarter of the time of reading, and more in large files.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let parsed = help::command().try_get_matches();
    match parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches))) {
        Ok((arguments, matches)) => {
            if arguments.verbose {
                let log = tracing_subscriber::fmt().with_writer(std::io::stderr);
                log.with_max_level(tracing::Level::DEBUG).init();
            }
            let as_json = arguments.json;
            output::print(require_person(&matches).and_then(|()| commands::run(arguments)), as_json)
        }
        Err(usage) if usage.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let message = usage.to_string();
            let cause =
                message.split("\n\nUsage").next().unwrap_or_default().trim_start_matches("error: ");
            output::print(Err(Error::Invalid(cause.trim().to_owned())), true)
        }
        Err(usage) => usage.exit(),
    }
}

/// Refuses to give the person's word from an agent's shell. A dry run gives none.
fn require_person(matches: &ArgMatches) -> Result<()> {
    let levels = || std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    let command = levels().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
    let is_dry_run = levels().any(|(_, own)| matches!(own.try_get_one("dry_run"), Ok(Some(true))));
    match agent_shell().filter(|_| PERSONS_COMMANDS.contains(&&*command) && !is_dry_run) {
        Some(AgentShell { variable: mark, .. }) => Err(Error::PersonOnly(format!(
            "only the person may run `{command}`, and this is an agent's shell ({mark} is set). \
             Tell the person, and wait. They do it in Clarify's window, or in a terminal of their own"
        ))),
        None => Ok(()),
    }
}
