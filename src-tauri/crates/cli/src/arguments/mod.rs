//! The command line's shape. Its comments are the text of `--help`.

mod answering;
mod asking;
mod common;
mod sharing;
mod stages;

use std::path::PathBuf;
use std::time::Duration;

pub use answering::*;
pub use asking::*;
use clap::{Parser, Subcommand};
pub use common::*;
pub use sharing::*;
pub use stages::*;

/// AI agents ask, a person answers, and the agents go on only on that person's word.
#[derive(Parser)]
#[command(name = "clarify", version)]
pub struct Arguments {
    /// Print one JSON value and nothing else, for errors too
    #[arg(long, global = true)]
    pub json: bool,
    /// Log what is read and written to standard error, with no text of questions or answers
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// A second root, with a folder for each project that holds its answer-evaluation.json and user-context.md
    #[arg(long, global = true, value_name = "ROOT")]
    pub workspace_dir: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Ask the person, and wait until they send; exits 1 unless they have answered
    #[command(
        after_help = "Example:\n  echo '{\"questions\": [{\"text\": \"Which plan?\", \"choices\": [\"Free\", \"Paid\"]}]}' | clarify ask\n\n\
        `clarify schema request` has every field. If your shell ends this before it returns, run it again."
    )]
    Ask(Ask),
    /// Tell the agent that its request will get no answers, on the person's word
    Decline {
        /// The request's id or file
        #[arg(value_name = "ID|FILE")]
        request: PathBuf,
        #[arg(long, value_name = "T", allow_hyphen_values = true, default_value = "")]
        because: String,
    },
    /// Find what the person has already answered or decided in a project
    Recall {
        #[arg(required = true)]
        words: Vec<String>,
        /// The project's folder
        #[arg(long, default_value = ".")]
        dir: PathBuf,
    },
    /// Configure a coding agent to ask through Clarify
    Setup(Setup),
    /// Say which agents are set up, and what is broken; exits 1 if anything is
    Doctor {
        /// The project's folder
        #[arg(long, default_value = ".")]
        dir: PathBuf,
    },
    /// Serve the tools for asking over MCP, on standard input and output
    Mcp(Mcp),
    /// Answer an agent's built-in question tool from the window
    Hook {
        #[arg(value_parser = ["claude-code"])]
        agent: String,
        #[command(flatten)]
        window: Window,
    },
    /// Print a file's questions or decisions
    Show(File),
    /// Set or clear one answer
    #[command(
        after_help = "Example:\n  clarify answer clarifications.md Q3 --choice B --text \"Only for new accounts\""
    )]
    Answer(Answer),
    /// Fill open questions from their own recommendations
    Autofill(Autofill),
    /// Tell whether an agent may go on; exits 1 when it may not
    Check(Check),
    /// Block until `check` passes. It never answers for the person
    Wait {
        #[command(flatten)]
        check: Check,
        /// Exit 1 after this long. In the shell of Claude Code or opencode, the default is 110
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        timeout: Option<Duration>,
        #[command(flatten)]
        away: Away,
    },
    /// Hand the project to the agent as it stands, on the person's word
    Send {
        #[command(flatten)]
        at: Place,
        /// Take the last send back
        #[arg(long)]
        undo: bool,
        /// Show what would go, and send nothing
        #[arg(long, conflicts_with = "undo")]
        dry_run: bool,
    },
    /// Keep this repository's requests and Sends in it, for other people, clones and CI
    Share {
        /// A folder of the repository
        #[arg(long, default_value = ".")]
        dir: PathBuf,
        /// Say what others would be able to read, and write nothing there
        #[arg(long)]
        dry_run: bool,
    },
    /// Print this computer's person: their name, public key and its fingerprint
    Whoami,
    /// List whose Sends count in a repository, or change that
    People {
        /// A folder of the repository
        #[arg(long, default_value = ".", global = true)]
        dir: PathBuf,
        #[command(subcommand)]
        change: Option<People>,
    },
    /// Answer the agents of a repository that is not checked out here
    #[command(subcommand)]
    Remote(Remote),
    /// For CI: check by receipts alone, and print who decided what as Markdown; exits 1 when blocked
    Gate {
        #[command(flatten)]
        at: Dir,
        #[command(flatten)]
        signers: Signers,
    },
    /// Have your assistant review the answers, and write answer-evaluation.json
    Evaluate {
        #[command(flatten)]
        at: Dir,
        #[command(flatten)]
        run: AgentOptions,
    },
    /// Have your assistant explain a question. It changes nothing
    Explain {
        #[command(flatten)]
        of: File,
        /// The question, such as Q3
        id: String,
        /// What the person wants to know about it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        ask: Option<String>,
        #[command(flatten)]
        run: AgentOptions,
    },
    /// Say which side of a contradiction holds, and reopen the other
    Uphold {
        /// The question or decision that holds
        id: String,
        #[command(flatten)]
        at: Dir,
        /// The other side
        #[arg(long, value_name = "ID")]
        over: String,
    },
    /// List the projects under a folder: first those whose agent waits for the person
    List {
        #[command(flatten)]
        at: Dir,
        /// Also print what is finished or put away
        #[arg(long)]
        all: bool,
    },
    /// Put a file or a project away, until it gets a new question or answer
    Archive {
        #[arg(value_name = "DIR|FILE")]
        path: PathBuf,
        /// Bring it back
        #[arg(long)]
        undo: bool,
    },
    /// Make a message or a page of questions for a colleague who has no Clarify
    Handoff(Handoff),
    /// Place the answers in a colleague's reply. It replaces only their own; exits 1 if all is ambiguous
    Receive(Receive),
    /// Put back the answers that a rewrite dropped, and list those that need a decision
    Restore(Restore),
    /// Print everything that happened to a file's answers
    History(File),
    /// Take back the last thing that the person did: an answer, a restore, a dismissal, a settlement
    Undo(Place),
    /// Make the last undone change again
    Redo(Place),
    /// Dismiss a blocker, on the person's word
    Dismiss(Dismiss),
    /// Report where a file departs from its spec; exits 1 on an error
    Lint(File),
    /// Convert between the Markdown and JSON forms
    Convert {
        #[command(flatten)]
        from: File,
        /// The new file, ending in .md or .json
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Ask your assistant for follow-up questions
    #[command(subcommand)]
    Refine(Refine),
    /// Write, settle and export decisions
    #[command(subcommand)]
    Decisions(Decisions),
    /// Work on a mission's .mission/plan.json
    #[command(subcommand)]
    Plan(Plan),
    /// Append a line to .mission/execution.log in the current folder
    Log {
        #[arg(allow_hyphen_values = true)]
        message: String,
        #[arg(long, default_value = "info", ignore_case = true)]
        level: Level,
        /// The step of the workflow that this is about
        #[arg(long, default_value = "")]
        step: String,
    },
    /// Print the JSON Schema of a file or of a command's output, or list the names
    Schema { name: Option<String> },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}
