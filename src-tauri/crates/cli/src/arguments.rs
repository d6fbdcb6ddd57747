//! The command line's shape. Its comments are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use clarify_core::ChoiceId;
use clarify_workspace::CodingAgent;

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

#[derive(Subcommand)]
pub enum People {
    /// Add a key to .clarify/people. It counts once that is on the default branch
    Add {
        name: String,
        /// A public key's line, or the fingerprint of one that signed a receipt here
        #[arg(required = true, num_args = 1..)]
        key: Vec<String>,
    },
    /// Take a person's keys off .clarify/people
    Remove {
        /// Their name, or the fingerprint of one key
        name: String,
    },
}

#[derive(Subcommand)]
pub enum Remote {
    /// Add a repository, and follow its branches for questions
    Add {
        /// Its address, a pull request's link, or the invitation that `share` printed
        url: String,
    },
    /// Print the added repositories and their projects, as of the last sync
    List,
    /// Remove one. What you answered stays in the journal
    Remove { url: String },
    /// Fetch what is new, and push the Sends that wait; exits 1 where that fails
    Sync,
}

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

fn seconds(text: &str) -> Result<Duration, String> {
    const TEN_YEARS: f64 = 3.2e8;
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.0..TEN_YEARS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a number of seconds".into())
}
