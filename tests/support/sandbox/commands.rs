//! Runs the commands of `clarify`, and reads the JSON that they print.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{Ran, Sandbox, Waiter, program, until};

impl Sandbox {
    pub fn clarify(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(program("clarify"));
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.clarify(arguments))
    }

    /// Runs with `--json`, and expects this exit code.
    #[track_caller]
    pub fn json(&self, code: i32, arguments: &[&str]) -> Value {
        let ran = Ran::of(self.clarify(arguments).arg("--json"));
        assert_eq!(ran.code, code, "clarify {arguments:?}\n{}{}", ran.out, ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    /// What `check` says apart from sending, whether or not it passes.
    pub fn check(&self, dir: &str) -> Value {
        let ran = self.run(&["check", dir, "--allow-unsent", "--json"]);
        let check: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(ran.code, i32::from(check["ready"] != true), "{}", ran.out);
        check
    }

    /// The codes of what blocks `check` with these arguments. Sending counts only where they say `--sent`.
    pub fn blockers(&self, arguments: &[&str]) -> Vec<String> {
        let rule: &[_] = if arguments.contains(&"--sent") { &[] } else { &["--allow-unsent"] };
        let ran = self.run(&[&["check", "--json"], rule, arguments].concat());
        let check: Value = serde_json::from_str(&ran.out).unwrap();
        each(&check["blockers"], "code").into_iter().map(Into::into).collect()
    }

    #[track_caller]
    pub fn say(&self, file: &str, id: &str, text: &str) {
        self.json(0, &["answer", file, id, "--text", text]);
    }

    /// The ids of the answers that `check` reports as lost.
    pub fn lost(&self, dir: &str) -> Vec<String> {
        let check = self.check(dir);
        let lost = list(&check["blockers"]).filter(|blocker| blocker["code"] == "answers_lost");
        lost.flat_map(|blocker| list(&blocker["ids"]))
            .map(|id| id.as_str().unwrap().to_owned())
            .collect()
    }

    #[track_caller]
    pub fn choose(&self, file: &str, id: &str, choice: &str) {
        self.json(0, &["answer", file, id, "--choice", choice]);
    }

    /// Every question and refinement of a file, parents first.
    pub fn questions(&self, file: &str) -> Vec<Value> {
        fn family(question: &Value) -> Vec<Value> {
            [question.clone()]
                .into_iter()
                .chain(list(&question["refinements"]).flat_map(family))
                .collect()
        }
        list(&self.json(0, &["show", file])["sections"])
            .flat_map(|section| list(&section["questions"]))
            .flat_map(family)
            .collect()
    }

    pub fn question(&self, file: &str, id: &str) -> Value {
        self.questions(file).into_iter().find(|question| question["id"] == id).unwrap()
    }

    /// Starts `clarify wait`, and returns once it is waiting.
    pub fn wait(&self, arguments: &[&str]) -> Waiter {
        let waiter = self.start(&mut self.clarify(&[&["wait", "--json"], arguments].concat()), "");
        self.await_waiters(1..);
        waiter
    }

    pub fn await_waiters(&self, wanted: impl std::ops::RangeBounds<usize>) {
        let count = || fs::read_dir(self.data_dir().join("waiting")).map_or(0, Iterator::count);
        until("so many wait", || wanted.contains(&count()).then_some(()));
    }

    /// Starts `clarify ask`, with no window.
    pub fn ask(&self, request: impl ToString, arguments: &[&str]) -> Waiter {
        self.start(
            &mut self.clarify(&[&["ask", "--json", "--no-window"], arguments].concat()),
            request,
        )
    }
}

#[track_caller]
pub fn list(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

/// One member of each object in an array.
#[track_caller]
pub fn each<'a>(array: &'a Value, member: &str) -> Vec<&'a str> {
    list(array).map(|item| item[member].as_str().unwrap()).collect()
}

pub const NONE: [&str; 0] = [];
