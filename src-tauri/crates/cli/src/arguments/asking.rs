//! The commands of an agent that asks, and its set-up.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clarify_workspace::CodingAgent;

use super::{Away, Window, seconds};

#[derive(Args)]
pub struct Ask {
    /// A file with the questions as JSON. Without it, standard input
    pub request: Option<PathBuf>,
    /// Go on waiting for an earlier request
    #[arg(long, value_name = "ID", conflicts_with = "request")]
    pub resume: Option<String>,
    /// Take an earlier request back
    #[arg(long, value_name = "ID", conflicts_with_all = ["request", "resume"])]
    pub withdraw: Option<String>,
    /// Tell the person in one line what you did with that request's answers
    #[arg(long, num_args = 2, value_names = ["ID", "TEXT"], allow_hyphen_values = true, conflicts_with_all = ["request", "resume", "withdraw"])]
    pub report: Vec<String>,
    /// The project's folder
    #[arg(long, default_value = ".")]
    pub dir: PathBuf,
    /// Who asks, as the person is told it. Without it, the agent whose shell this is
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
    /// Give `pending` after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Say how it stands, at once
    #[arg(long)]
    pub no_wait: bool,
    #[command(flatten)]
    pub window: Window,
    #[command(flatten)]
    pub away: Away,
}

#[derive(Args)]
pub struct Mcp {
    /// The project's folder. Without it, the one that the agent names or works in
    #[arg(long)]
    pub dir: Option<PathBuf>,
    /// How long the agent lets a call take. Without it, as long as that agent usually does
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub wait: Option<Duration>,
    #[command(flatten)]
    pub window: Window,
    #[command(flatten)]
    pub away: Away,
}

#[derive(Args)]
pub struct Setup {
    #[arg(value_parser = PossibleValuesParser::new(CodingAgent::WORDS).try_map(|word| word.parse::<CodingAgent>()))]
    pub agent: CodingAgent,
    /// The project's folder
    #[arg(long, default_value = ".")]
    pub dir: PathBuf,
    /// Write files to commit, for the whole team. They hold nothing of this computer
    #[arg(long)]
    pub shared: bool,
    /// For every project of yours
    #[arg(long, conflicts_with = "shared")]
    pub user: bool,
    /// Report, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Take it back
    #[arg(long)]
    pub remove: bool,
}
