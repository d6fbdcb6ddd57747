//! `clarify`: arguments in, text or JSON out. Every command is a call into `clarify-workspace`.

mod arguments;
mod commands;
mod output;
mod remedy;
mod waiting;

use std::process::ExitCode;

use arguments::Arguments;
use clap::Parser;
use clarify_core::Error;

/// The system's allocator takes a quarter of the time of reading, and more in large files.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(arguments) => {
            if arguments.verbose {
                let log = tracing_subscriber::fmt().with_writer(std::io::stderr);
                log.with_max_level(tracing::Level::DEBUG).init();
            }
            let as_json = arguments.json;
            output::print(commands::run(arguments), as_json)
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
