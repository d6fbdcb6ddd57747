//! The one way to run git. It may take seconds, so it is never run under a journal's lock.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(10);
/// A helper that git leaves running, such as SSH's master, may keep its standard error open.
const LAST_WORDS: Duration = Duration::from_millis(200);
const OUTPUT_BYTES: u64 = 256 << 20;

pub(crate) type Variables = [(&'static str, OsString)];

#[derive(Debug, thiserror::Error)]
pub(crate) enum GitError {
    #[error("git cannot be started: {0}")]
    Unstarted(#[from] io::Error),
    #[error("git gave no answer in time")]
    TimedOut,
    /// For most plumbing, this is how it says no. It has what git said, which is for no log.
    #[error("git refused")]
    Refused(String),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Git<'a> {
    folder: &'a Path,
    patience: Duration,
    pub variables: &'a Variables,
}

fn reading(stream: Option<impl Read + Send + 'static>) -> Receiver<io::Result<Vec<u8>>> {
    let (tell, told) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let read = stream.map_or(Ok(0), |stream| stream.take(OUTPUT_BYTES).read_to_end(&mut bytes));
        tell.send(read.map(|_| bytes))
    });
    told
}

impl<'a> Git<'a> {
    pub fn within(folder: &'a Path) -> Self {
        Self { folder, patience: PATIENCE, variables: &[] }
    }

    pub fn with(self, variables: &'a Variables) -> Self {
        Self { variables, ..self }
    }

    pub fn waiting(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// It has no terminal, so neither it nor SSH can ask for a login where nobody sees that.
    pub fn run(self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Result<Vec<u8>, GitError> {
        if !crate::platform::can_start_git() {
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        }
        let mut command = Command::new("git");
        command.current_dir(self.folder).arg("--literal-pathspecs").args(arguments);
        command.envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_TERMINAL_PROMPT", "0"), ("LC_ALL", "C")]);
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command.envs(self.variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = crate::platform::start_unseen(command)?;
        let (stdin, input) = (child.stdin().take(), input.into());
        std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
        let (output, complaint) = (reading(child.stdout().take()), reading(child.stderr().take()));
        let output = output.recv_timeout(self.patience).inspect_err(|_| _ = child.start_kill());
        let status = child.wait()?;
        let output = output.map_err(|_| GitError::TimedOut)??;
        if status.success() {
            return Ok(output);
        }
        let said = complaint.recv_timeout(LAST_WORDS).ok().and_then(Result::ok).unwrap_or_default();
        Err(GitError::Refused(String::from_utf8_lossy(&said).into()))
    }

    /// What it prints, without the end of the line.
    pub fn text(self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.run(arguments, input)?).trim_end().into())
    }

    /// The content of each, in order. It refuses where the clone lacks one.
    pub fn blobs<'i>(self, ids: impl Iterator<Item = &'i str>) -> Result<Vec<Vec<u8>>, GitError> {
        let asked: String = ids.map(|id| format!("{id}\n")).collect();
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let output = self.run(&["cat-file", "--batch=%(objectsize)"], asked)?;
        let missing = || GitError::Refused("an object is missing".into());
        let (mut rest, mut blobs) = (&output[..], Vec::new());
        while let Some(end) = memchr::memchr(b'\n', rest) {
            let size = String::from_utf8_lossy(&rest[..end]).parse().map_err(|_| missing())?;
            let (blob, after) = rest[end + 1..].split_at_checked(size).ok_or_else(missing)?;
            blobs.push(blob.to_vec());
            rest = after.get(1..).unwrap_or_default();
        }
        Ok(blobs)
    }

    /// None where git says no.
    pub fn lines(self, arguments: &[&str]) -> Result<Vec<String>, GitError> {
        match self.run(arguments, String::new()) {
            Err(GitError::Refused(_)) => Ok(Vec::new()),
            output => Ok(String::from_utf8_lossy(&output?).lines().map(Into::into).collect()),
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_git_that_hangs_is_ended() {
        let folder = tempfile::tempdir().unwrap();
        let never_written = folder.path().join("pipe");
        rustix::fs::mkfifoat(rustix::fs::CWD, &never_written, rustix::fs::Mode::RUSR).unwrap();
        let git = Git::within(folder.path()).waiting(Duration::from_millis(50));
        assert!(matches!(
            git.lines(&["config", "--file", "pipe", "--list"]),
            Err(GitError::TimedOut)
        ));
    }
}
