//! The commands that change answers.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use clarify_core::ChoiceId;

use super::{Dir, File};

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true).multiple(true).args(["choice", "text", "accept", "clear", "confirm", "reuse"])))]
pub struct Answer {
    #[command(flatten)]
    pub of: File,
    /// The question, such as Q3 or R3.1. Where two share an id, Q3#2 is the second
    pub id: String,
    /// A choice's letter or id. Some questions take several
    #[arg(long, value_name = "X", value_delimiter = ',')]
    pub choice: Vec<ChoiceId>,
    /// A note to the choice, or the whole answer in free text
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// Take the recommendation
    #[arg(long, conflicts_with = "choice")]
    pub accept: bool,
    /// Remove the answer
    #[arg(long, conflicts_with_all = ["choice", "text", "accept"])]
    pub clear: bool,
    /// Make the answer found in the file, or the text that may be one, the person's own
    #[arg(long, conflicts_with_all = ["choice", "text", "accept", "clear"])]
    pub confirm: bool,
    /// Give the answer that this question was given before
    #[arg(long, conflicts_with_all = ["choice", "text", "accept", "clear", "confirm"])]
    pub reuse: bool,
}

#[derive(Args)]
pub struct Handoff {
    #[command(flatten)]
    pub of: File,
    /// The questions. Without any, all that are open
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// The colleague
    #[arg(long, value_name = "NAME")]
    pub to: String,
    /// A line from the sender
    #[arg(long, value_name = "T", allow_hyphen_values = true, default_value = "")]
    pub note: String,
    /// Write a page to answer in. Without it, a message for a chat is printed
    #[arg(short, long, value_name = "PAGE.html")]
    pub output: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long)]
    pub force: bool,
    /// Print a reminder of what still waits on them
    #[arg(long, conflicts_with = "output")]
    pub remind: bool,
}

#[derive(Args)]
pub struct Receive {
    #[command(flatten)]
    pub of: File,
    /// A file, `-` for standard input, or a text such as "Q3: B - net of tax"
    #[arg(allow_hyphen_values = true)]
    pub reply: String,
    /// Who replied. Without it, the name in the reply, or that of whoever was asked
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
    /// The `code` of the handoff that a typed reply is to, where its ids have had several meanings
    #[arg(long, value_name = "CODE")]
    pub handoff: Option<String>,
    /// Report, and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Autofill {
    #[command(flatten)]
    pub of: File,
    /// Report, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Fill must-answer questions too
    #[arg(long)]
    pub must_answer: bool,
    #[arg(long)]
    pub only: Option<Only>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Only {
    Questions,
    Refinements,
}

#[derive(Args)]
#[command(group(ArgGroup::new("how").args(["keep_mine", "keep_file", "dismiss", "place"])))]
pub struct Restore {
    #[command(flatten)]
    pub of: File,
    /// One answer, by the id or key that `restore` lists. Without it, all
    #[arg(requires = "how")]
    pub id: Option<String>,
    /// Report, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// In a conflict, write the journal's answer over the file's
    #[arg(long)]
    pub keep_mine: bool,
    /// Make the file's answer the person's own
    #[arg(long)]
    pub keep_file: bool,
    /// Give the answer up. It stays in the history
    #[arg(long)]
    pub dismiss: bool,
    /// Put the unmatched answer ID under this question
    #[arg(long, value_name = "QUESTION", requires = "id")]
    pub place: Option<String>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("what").required(true).args(["scope", "error", "contradiction", "settlement", "unread"])))]
pub struct Dismiss {
    #[command(flatten)]
    pub at: Dir,
    /// Keep the scope, and turn its guard off in the files
    #[arg(long)]
    pub scope: bool,
    /// Go on despite the error in the metadata
    #[arg(long)]
    pub error: bool,
    /// The contradiction that this question or decision is a side of
    #[arg(long, value_name = "ID")]
    pub contradiction: Option<String>,
    /// Give up the person's words for this decision, which a rewrite changed
    #[arg(long, value_name = "ID")]
    pub settlement: Option<String>,
    /// What could not be read in this file, or on this line of it, asks nothing
    #[arg(long, value_name = "FILE[:LINE]")]
    pub unread: Option<String>,
}
