//! The commands of the stages after the answers.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use super::{AgentOptions, Dir, File};

#[derive(Subcommand)]
pub enum Refine {
    /// Make a brief for each section that has an answer which is not clear
    Plan(Dir),
    /// Add the follow-up questions from agents' replies
    Merge {
        /// The project's folder
        dir: PathBuf,
        /// Replies, each holding a JSON array of refinements
        #[arg(required = true, value_name = "FILE")]
        replies: Vec<PathBuf>,
    },
    /// Have new answers reviewed, then plan, run your assistant on each brief, and merge
    Run {
        #[command(flatten)]
        at: Dir,
        #[command(flatten)]
        run: AgentOptions,
        /// How many sections to ask about at once
        #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
        jobs: u8,
    },
}

#[derive(Subcommand)]
pub enum Decisions {
    /// Write draft decisions from the answers
    Draft(Dir),
    /// Have your assistant write or revise the decisions. Those that the person settled are kept
    Write {
        #[command(flatten)]
        at: Dir,
        #[command(flatten)]
        run: AgentOptions,
    },
    /// Mark a decision for review, or send it back to the agent
    Reopen {
        #[command(flatten)]
        of: File,
        /// The decision, such as D4
        id: String,
        /// Why the person disagrees. With it, the agent is to revise the decision
        #[arg(long, value_name = "T", allow_hyphen_values = true)]
        because: Option<String>,
    },
    /// Settle or override one decision
    Settle {
        #[command(flatten)]
        of: File,
        /// The decision, such as D4
        id: String,
        /// What is decided. Without it, the text stays
        #[arg(long, value_name = "T", allow_hyphen_values = true)]
        decision: Option<String>,
        /// What follows from it. Without it, the text stays
        #[arg(long, value_name = "T", allow_hyphen_values = true)]
        implication: Option<String>,
    },
    /// Clear the contradiction guard where no decision is marked for review
    Confirm(File),
    /// Print who decided what and why. Where there are no decisions, it has the sent answers
    Export {
        /// The project's folder, or a request's id
        #[arg(default_value = ".", value_name = "DIR|ID")]
        of: PathBuf,
        /// Markdown, unless this or OUT's extension says otherwise
        #[arg(long)]
        format: Option<Format>,
        /// Only this decision. Give it again for more
        #[arg(long = "id", value_name = "ID", value_delimiter = ',')]
        ids: Vec<String>,
        /// Write it to this file instead. For `adr` it is a folder, `adr` unless you name another
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    #[value(alias = "md")]
    Markdown,
    Html,
    Csv,
    Adr,
}

#[derive(Subcommand)]
pub enum Plan {
    /// Work out the plan's track
    Analyze(Dir),
    /// Check the plan's fields, paths and commands; exits 1 when it is invalid
    Validate(Dir),
    /// Write the planned mission, keeping the questions and answers
    Generate(Dir),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    Debug,
    Info,
    Success,
    #[value(alias = "warning")]
    Warn,
    Error,
}
