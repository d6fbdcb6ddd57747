//! One run of the person's agent command: no shell, a time-out, and no process left behind.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use clarify_core::refine::Brief;
use clarify_core::{Error, Result};
use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio_util::sync::CancellationToken;

use crate::documents::files::io_error;

const OUTPUT_BYTES: usize = 1 << 20;

#[derive(Debug, Clone)]
pub struct Agent {
    program: String,
    arguments: Vec<String>,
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

impl Agent {
    /// Splits the command into words as a shell would, and expands nothing.
    pub fn new(command: &str, timeout: Duration) -> Result<Self> {
        let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
        let mut words = shlex::split(&command)
            .ok_or_else(|| Error::Invalid("the agent command has an unclosed quote".into()))?
            .into_iter();
        let program = words.next().ok_or_else(|| {
            Error::Invalid("no agent command is set; give one such as `claude -p`".into())
        })?;
        Ok(Self { program, arguments: words.collect(), timeout, at_a_time: 4 })
    }

    /// What the agent prints, or why there is nothing to use.
    pub(crate) async fn ask(
        &self,
        brief: &Brief,
        cancel: &CancellationToken,
    ) -> Result<String, String> {
        let mut command = CommandWrap::with_new(&self.program, |command| {
            command.args(&self.arguments).env("CLARIFY_BRIEF", &brief.name);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let spawned = command
            .spawn()
            .map_err(|error| format!("{} cannot be started: {}", self.program, io_error(&error)));
        let mut running = Running(spawned?);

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
    let ((), reply, complaint, status) =
        tokio::try_join!(feed, capped(output), last_line(errors), exit)
            .map_err(|error| error.to_string())?;
    match (status.success(), complaint.as_str()) {
        (true, _) => Ok(clarify_core::decode(reply)),
        (false, "") => Err(format!("it ended with {status}")),
        (false, complaint) => Err(format!("it ended with {status}: {complaint}")),
    }
}

async fn capped(output: impl AsyncRead + Unpin) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if output.take(OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes).await? > OUTPUT_BYTES {
        return Err(io::Error::other("it printed more than the limit of 1 MiB"));
    }
    Ok(bytes)
}

/// Reads to the end, so that the agent never blocks on it, and keeps little.
async fn last_line(mut errors: impl AsyncRead + Unpin) -> io::Result<String> {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let length @ 1.. = errors.read(&mut chunk).await? {
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(300));
    }
    Ok(String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default().to_owned())
}
