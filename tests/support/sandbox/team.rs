//! Several computers that share nothing but a git server. Each is a sandbox, whose folder is a clone.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::{Ran, Sandbox, each};

pub struct Team {
    pub server: Sandbox,
}

impl Team {
    /// Dana has pushed these files to `main`.
    pub fn unshared(files: &[(&str, &str)]) -> (Self, Sandbox) {
        let (team, dana) = (Self { server: Sandbox::new() }, Sandbox::new());
        team.server.git("init -q --bare -b main");
        files.iter().for_each(|(path, text)| dana.write_rested(path, text));
        dana.git("init -q -b main");
        dana.git(&format!("remote add origin {}", team.address()));
        dana.push();
        (team, dana)
    }

    /// And she has shared the repository.
    pub fn start(files: &[(&str, &str)]) -> (Self, Sandbox) {
        let (team, dana) = Self::unshared(files);
        dana.json(0, &["share"]);
        dana.push();
        (team, dana)
    }

    pub fn address(&self) -> String {
        format!("file://{}", self.server.path("").display())
    }

    /// A new computer, with a clone. `options` are git's.
    pub fn clone_as(&self, name: &'static str, options: &str) -> Sandbox {
        let computer = Sandbox::of(name);
        computer.git(format!("clone -q {} . {options}", self.address()).trim());
        computer
    }

    pub fn fresh(&self) -> Sandbox {
        self.clone_as("Nobody", "")
    }

    /// A second person, whom `engineer` has added on `main`.
    pub fn join(&self, name: &'static str, engineer: &Sandbox) -> Sandbox {
        let computer = self.clone_as(name, "");
        engineer.json(
            0,
            &["people", "add", name, computer.json(0, &["whoami"])["key"].as_str().unwrap()],
        );
        engineer.push();
        computer.pull();
        computer
    }
}

impl Sandbox {
    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -q --allow-empty -m Work");
    }

    pub fn push(&self) {
        self.commit();
        self.git("push -q -u origin HEAD");
    }

    pub fn pull(&self) {
        self.git("pull -q --no-rebase --no-edit");
    }

    pub fn receipts(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(".clarify/sent")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Sends, and returns the receipt's path.
    #[track_caller]
    pub fn send(&self, place: &str) -> String {
        self.json(0, &["send", place])["receipt"].as_str().unwrap().into()
    }

    /// The codes of what blocks a plain `check`, each once.
    pub fn verdict(&self) -> Vec<String> {
        let ran = Ran::of(self.clarify(&["check", "--json"]).env("CLAUDECODE", "1"));
        let check: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(ran.code, i32::from(check["ready"] != true), "{}", ran.out);
        let mut codes: Vec<String> =
            each(&check["blockers"], "code").into_iter().map(Into::into).collect();
        codes.dedup();
        codes
    }
}
