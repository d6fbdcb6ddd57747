//! The one way to ask git. Only its plumbing is run, which reads, and starts no hook or filter.
//! It may take seconds, so it is never asked under a journal's lock.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(10);
const OUTPUT_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum GitError {
    #[error("git cannot be started: {0}")]
    Unstarted(#[from] io::Error),
    #[error("git gave no answer in time")]
    TimedOut,
    /// For most plumbing, this is how it says no.
    #[error("git refused")]
    Refused,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Git<'a> {
    folder: &'a Path,
    patience: Duration,
}

impl<'a> Git<'a> {
    pub fn within(folder: &'a Path) -> Self {
        Self { folder, patience: PATIENCE }
    }

    pub fn run(self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Result<Vec<u8>, GitError> {
        let input = input.into();
        let mut command = Command::new("git");
        command.current_dir(self.folder).arg("--literal-pathspecs").args(arguments);
        command.env("GIT_NO_LAZY_FETCH", "1").env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        crate::platform::hide_console(&mut command);
        let mut child = command.spawn()?;
        let (stdin, stdout, (tell, told)) =
            (child.stdin.take(), child.stdout.take(), mpsc::channel());
        std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
        std::thread::spawn(move || {
            let mut output = Vec::new();
            tell.send(
                stdout
                    .map_or(Ok(0), |stdout| stdout.take(OUTPUT_BYTES).read_to_end(&mut output))
                    .map(|_| output),
            )
        });
        let output = told.recv_timeout(self.patience).inspect_err(|_| _ = child.kill());
        let status = child.wait()?;
        let output = output.map_err(|_| GitError::TimedOut)??;
        if status.success() { Ok(output) } else { Err(GitError::Refused) }
    }

    /// The content of each, in order. It refuses where the clone lacks one.
    pub fn blobs<'i>(self, ids: impl Iterator<Item = &'i str>) -> Result<Vec<Vec<u8>>, GitError> {
        let asked: String = ids.map(|id| format!("{id}\n")).collect();
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let output = self.run(&["cat-file", "--batch=%(objectsize)"], asked)?;
        let (mut rest, mut blobs) = (&output[..], Vec::new());
        while let Some(end) = memchr::memchr(b'\n', rest) {
            let size =
                String::from_utf8_lossy(&rest[..end]).parse().map_err(|_| GitError::Refused)?;
            let (blob, after) = rest[end + 1..].split_at_checked(size).ok_or(GitError::Refused)?;
            blobs.push(blob.to_vec());
            rest = after.get(1..).unwrap_or_default();
        }
        Ok(blobs)
    }

    /// None where git says no.
    pub fn lines(self, arguments: &[&str]) -> Result<Vec<String>, GitError> {
        match self.run(arguments, String::new()) {
            Err(GitError::Refused) => Ok(Vec::new()),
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
        let git = Git { folder: folder.path(), patience: Duration::from_millis(50) };
        assert!(matches!(
            git.lines(&["config", "--file", "pipe", "--list"]),
            Err(GitError::TimedOut)
        ));
    }
}
