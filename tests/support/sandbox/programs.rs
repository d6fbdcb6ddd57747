//! Runs programs within a sandbox.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::{Sandbox, until};

impl Sandbox {
    /// A program that stands in for the system's own.
    #[cfg(unix)]
    pub fn install(&self, name: &str, script: &str) {
        let path = self.write(format!("../bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        // The tests play the person, also where an agent runs them.
        let marks = ["AGENT", "CLAUDE", "CODEX", "COPILOT", "GEMINI", "OPENCODE", "SSH_"];
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        for name in names.filter(|name| marks.iter().any(|mark| name.contains(mark))) {
            command.env_remove(name);
        }
        command
            .current_dir(self.path(""))
            .env("CLARIFY_DATA_DIR", self.data_dir())
            .env("CLARIFY_USER", self.person)
            .envs(["HOME", "USERPROFILE"].map(|name| (name, self.root.join("home"))))
            .env_remove("XDG_CONFIG_HOME")
            .env("GIT_CONFIG_GLOBAL", self.root.join("gitconfig"))
            .envs(["AUTHOR", "COMMITTER"].map(|role| (format!("GIT_{role}_NAME"), "Test")))
            .envs(
                ["AUTHOR", "COMMITTER"]
                    .map(|role| (format!("GIT_{role}_EMAIL"), "test@example.com")),
            )
            .env(
                "PATH",
                std::env::join_paths(
                    [self.path("../bin")]
                        .into_iter()
                        .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
                )
                .unwrap(),
            );
        command
    }

    /// Runs git, and expects it to succeed.
    #[track_caller]
    pub fn git(&self, words: &str) {
        let ran = self.try_git(words);
        assert_eq!(ran.code, 0, "git {words}\n{}{}", ran.out, ran.err);
    }

    pub fn try_git(&self, words: &str) -> Ran {
        Ran::of(self.command("git").args(words.split(' ')))
    }

    pub fn start(&self, command: &mut Command, input: impl ToString) -> Waiter {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // It may refuse before it has read all.
        let _ = child.stdin.take().unwrap().write_all(input.to_string().as_bytes());
        Waiter(child)
    }
}

/// The command of the scripted agent.
pub fn agent() -> String {
    quoted(&program("examples/stand-in"))
}

/// As a word of an agent's command.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

/// One of the programs that were built with this test.
pub fn program(name: &str) -> PathBuf {
    let path = std::env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .join(name)
        .with_extension(std::env::consts::EXE_EXTENSION)
        .components()
        .collect::<PathBuf>();
    assert!(path.exists(), "{name} is not built; run the tests of the whole workspace");
    path
}

pub struct Waiter(Child);

impl Waiter {
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn is_waiting(&mut self) -> bool {
        self.0.try_wait().unwrap().is_none()
    }

    #[track_caller]
    pub fn result(self) -> Value {
        serde_json::from_str(&self.ended().1).unwrap()
    }

    /// Its exit code, and what it printed.
    #[track_caller]
    pub fn ended(mut self) -> (i32, String) {
        let output = self.0.stdout.take().unwrap();
        let reading = std::thread::spawn(|| std::io::read_to_string(output).unwrap());
        let status = until("it returns", || self.0.try_wait().unwrap());
        (status.code().unwrap(), reading.join().unwrap())
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}
