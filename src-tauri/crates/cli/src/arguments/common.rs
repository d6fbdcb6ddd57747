//! What several commands take.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

#[derive(Args)]
pub struct Dir {
    /// The project's folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
}

#[derive(Args)]
pub struct File {
    /// A clarifications, decisions, mission or AI-DLC file
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Place {
    /// The project's folder, or one of its files
    #[arg(default_value = ".", value_name = "DIR|FILE")]
    pub path: PathBuf,
}

#[derive(Args)]
pub struct Check {
    /// A folder, with all its projects and requests, or only the files that the agent is waiting on
    #[arg(default_value = ".", value_name = "DIR|FILE")]
    pub paths: Vec<PathBuf>,
    /// Also block on must-answer questions that were only autofilled, and on unconfirmed answers from outside Clarify
    #[arg(long)]
    pub strict: bool,
    /// Block until everything is as a person last sent it. This is the default
    #[arg(long)]
    pub sent: bool,
    /// Judge files that nobody sends. Everything else blocks as usual
    #[arg(long, conflicts_with = "sent")]
    pub allow_unsent: bool,
    #[command(flatten)]
    pub signers: Signers,
}

#[derive(Args)]
pub struct Signers {
    /// Count only the receipts of those in this list of allowed signers
    #[arg(long, value_name = "FILE")]
    pub people: Option<PathBuf>,
}

#[derive(Args)]
pub struct AgentOptions {
    /// A program that reads a prompt and prints its reply, such as "claude -p". It runs without a
    /// shell. The default is the one in the window's settings
    #[arg(long, value_name = "COMMAND")]
    pub agent: Option<String>,
    /// For each try
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "300")]
    pub timeout: Duration,
}

#[derive(Args)]
pub struct Window {
    /// Do not start the desktop app
    #[arg(long)]
    pub no_window: bool,
}

#[derive(Args)]
pub struct Away {
    /// The person is on another computer: push the questions to this branch, and look for their Send there
    #[arg(long)]
    pub remote: bool,
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    const TEN_YEARS: f64 = 3.2e8;
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..TEN_YEARS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds".into())
}
