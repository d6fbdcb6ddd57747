//! One run of the assistant command: no shell, a time-out, and no process left behind.

mod presets;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use clarify_core::refine::Brief;
use clarify_core::{Error, Result, jobs};
use presets::Confined;
pub use presets::Preset;
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use crate::documents::files::BranchCopy;
use crate::documents::files::io_error;
use crate::documents::text_of;
use crate::{platform, programs};

/// Names the job to the agent, and tells any Clarify that it starts whom it is serving.
pub const JOB_VARIABLE: &str = "CLARIFY_BRIEF";
const OUTPUT_BYTES: usize = 1 << 20;
const COMPLAINT_BYTES: usize = 4 << 10;

#[derive(Debug, Clone)]
pub struct Agent {
    program: String,
    arguments: Vec<String>,
    folder: Option<PathBuf>,
    pub timeout: Duration,
    /// How many sections are asked about at once.
    pub at_a_time: usize,
}

/// Ends the program and all that it started, however the run ends.
struct Running(Box<dyn ChildWrapper>);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
    }
}

fn with_home(word: String) -> String {
    let within = word.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator));
    within
        .zip(std::env::home_dir())
        .map(|(within, home)| text_of(&home.join(within)))
        .unwrap_or(word)
}

/// A file that the command names is found from here, wherever it runs: a command never comes from a project.
fn anchored(word: String) -> String {
    let is_file = word.contains(['.', '/', '\\']) && Path::new(&word).is_file();
    std::path::absolute(&word).ok().filter(|_| is_file).map_or(word, |path| text_of(&path))
}

impl Agent {
    /// Splits the command into words as the system's shell would, and expands only a leading `~`.
    pub fn new(command: &str, timeout: Duration) -> Result<Self> {
        let mut words = platform::split_command(command)
            .ok_or_else(|| Error::Invalid("the assistant's command has an unclosed quote".into()))?
            .into_iter()
            .map(with_home);
        let program = words.next().ok_or_else(|| {
            Error::Invalid("no assistant is set; give a command such as `claude -p`".into())
        })?;
        let arguments = words.map(anchored).collect();
        Ok(Self { program, arguments, folder: None, timeout, at_a_time: 4 })
    }

    /// Runs it there, unless it is a well-known agent, which gets an empty folder. In a branch's
    /// copy, it could take a fetched file for its settings.
    #[must_use]
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: BranchCopy::around(folder).is_none().then(|| folder.into()), ..self }
    }

    /// Whether it starts and replies. It is told nothing of any project.
    pub async fn test(&self, cancel: &CancellationToken) -> Result<String> {
        let reply = self.ask(&jobs::test_brief(), cancel).await.map_err(Error::Refused)?;
        jobs::read_explanation(&reply).map_err(|_| Error::Refused("it printed nothing".into()))
    }

    /// What the agent prints, or why there is nothing to use.
    pub(crate) async fn ask(
        &self,
        brief: &Brief,
        cancel: &CancellationToken,
    ) -> Result<String, String> {
        if cancel.is_cancelled() {
            return Err("cancelled".into());
        }
        let program = programs::find(&self.program).ok_or_else(|| {
            format!("{} cannot be started: there is no such program", self.program)
        })?;
        let unstarted =
            |error: io::Error| format!("{} cannot be started: {}", self.program, io_error(&error));
        let confined = Confined::of(&self.program, &self.arguments).map_err(unstarted)?;
        let (folder, arguments) = match &confined {
            Some(Confined { folder, arguments }) => (Some(folder.path()), arguments),
            None => (self.folder.as_deref(), &self.arguments),
        };
        let mut command = CommandWrap::with_new(program, |command| {
            folder.iter().for_each(|folder| _ = command.current_dir(folder));
            command
                .args(arguments)
                .env(JOB_VARIABLE, &brief.name)
                // These reach Claude Code through a script of the person's too.
                .envs([("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1"), ("CLAUDE_CODE_SAFE_MODE", "1")])
                .env("PATH", programs::search_path());
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        platform::contain(&mut command);
        let mut running = Running(command.spawn().map_err(unstarted)?);

        let result = tokio::select! {
            result = converse(&mut *running.0, &brief.prompt) => result,
            () = tokio::time::sleep(self.timeout) => Err(format!("it gave no reply within {} s", self.timeout.as_secs_f32())),
            () = cancel.cancelled() => Err("cancelled".into()),
        };
        let _ = running.0.start_kill();
        let _ = running.0.wait().await;
        result
    }
}

async fn converse(child: &mut dyn ChildWrapper, prompt: &str) -> Result<String, String> {
    let (Some(mut input), Some(output), Some(errors)) =
        (child.stdin().take(), child.stdout().take(), child.stderr().take())
    else {
        return Err("its pipes could not be opened".into());
    };
    // An agent may well exit without reading all of its input.
    let feed = async move { input.write_all(prompt.as_bytes()).await.or(Ok(())) };
    let exit = async {
        let status = child.inner_mut().wait().await;
        // A helper that it left running would hold the pipes open.
        let _ = child.start_kill();
        status
    };
    let ((), reply, complaint, status) = tokio::try_join!(feed, capped(output), tail(errors), exit)
        .map_err(|error| error.to_string())?;
    if status.success() {
        return clarify_core::decode(reply).map_err(|error| format!("its reply, {error}"));
    }
    // Some agents give their error on standard output.
    let complaint = [&complaint, &reply].into_iter().find_map(|said| gist(said));
    Err(format!(
        "it ended with {status}{}",
        complaint.map(|said| format!(": {said}")).unwrap_or_default()
    ))
}

/// The last line that speaks of an error, or else the last.
fn gist(said: &[u8]) -> Option<String> {
    let said = String::from_utf8_lossy(&said[said.len().saturating_sub(COMPLAINT_BYTES)..]);
    let lines =
        || said.lines().rev().map(str::trim).filter(|line| line.contains(char::is_alphabetic));
    let is_error = |line: &&str| line.to_lowercase().contains("error") && !line.starts_with("at ");
    let line = lines().find(is_error).or_else(|| lines().next())?;
    Some(line[..line.floor_char_boundary(300)].to_owned())
}

async fn capped(output: impl AsyncRead + Unpin) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if output.take(OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes).await? > OUTPUT_BYTES {
        return Err(io::Error::other("it printed more than the limit of 1 MiB"));
    }
    Ok(bytes)
}

/// Reads to the end, so that the agent never blocks on it, and keeps little.
async fn tail(mut errors: impl AsyncRead + Unpin) -> io::Result<Vec<u8>> {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let length @ 1.. = errors.read(&mut chunk).await? {
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(COMPLAINT_BYTES));
    }
    Ok(tail)
}
