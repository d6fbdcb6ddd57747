//! A scratch folder with its own data folder, and the `clarify` command run within it.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;

pub const BILLING: &str = "subscription-billing/context/clarifications.md";
pub const RETURNS: &str = "warehouse-returns/context/clarifications.json";
pub const DECISIONS: &str = "support-routing/context/decisions.md";
pub const MISSION: &str = "audit-export/.mission/mission.md";
pub const PLAN: &str = "audit-export/.mission/plan.json";
/// Text that may be an answer, an optional question, and one that has no slot.
pub const UNCLEAR: &str = "# Kites\n\n## Question 1\nWhich sail do we stock?\n\nA) Paper\nB) Nylon\n\n\
    [Answer]:\n\nNylon, unless the school orders paper.\n\n## Question 2: Anything else? (optional)\n\n\
    [Answer]:\n\n## Question 3: Do we sell spare string?\n";
/// Two questions that need no answer, so that only a lost one blocks for long.
pub const KITES: &str = "### Q1: Sail\nWhich sail?\n\nA. Paper\nB. Nylon\nC. Silk\n\n**Answer:**\n\n\
    ### Q2: Tail\nWhich tail?\n\nA. Short\nB. Long\n\n**Answer:**\n";

/// A skill whose first question must be answered.
pub const DEALS: &str = "---\npriority_questions: [Q1]\n---\n\
    ### Q1: Approver\nWho approves a discount?\n\nA. Sales\nB. Finance\nC. Legal\nD. Nobody\nE. Both\n\n**Answer:**\n\n\
    ### Q2: Ceiling\nHow large may it be?\n\nA. Ten percent\nB. Any size\n\n**Recommendation:** A\n\n**Answer:**\n\n\
    ### Q3: Renewals\nDoes it carry over?\n\nA. Yes\nB. No\n\n**Answer:**\n";

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// An AI-DLC file with one question.
pub fn stage(title: &str, answer: &str) -> String {
    format!(
        "# {title}\n\n## Question 1\nWhich colour for {title}?\n\nA) Red\nB) Blue\n\n[Answer]:{answer}\n"
    )
}

/// What an agent asks through Clarify.
pub fn request() -> Value {
    let cards = serde_json::json!({ "text": "Cards", "description": "Costs 2% of each payment." });
    serde_json::json!({
        "title": "Checkout",
        "context": "The shop opens in **May**.",
        "questions": [
            { "text": "How long may a refund take?", "title": "Refunds", "must_answer": true, "choices": ["A week", "A month"], "recommendation": "A week — most shops do" },
            { "text": "Which ways to pay?", "multiple": true, "choices": [cards, "Invoice", "Cash"] },
        ],
    })
}

/// The command of the scripted agent.
pub fn agent() -> String {
    quoted(&program("examples/stand-in"))
}

/// As a word of an agent's command.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|dir| dir.join("fixtures").is_dir())
        .unwrap()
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

/// Waits for something that another process does. The deadline only ends a test that has failed.
#[track_caller]
pub fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

pub struct Sandbox {
    _folder: tempfile::TempDir,
    /// With its links followed.
    root: PathBuf,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Projects")).unwrap();
        let real = folder.path().canonicalize().unwrap();
        Self { root: real.to_str().unwrap().trim_start_matches(r"\\?\").into(), _folder: folder }
    }

    /// With a copy of the sample projects.
    pub fn with_samples() -> Self {
        let sandbox = Self::new();
        sandbox.copy(&repository().join("fixtures/projects"), Path::new(""));
        sandbox
    }

    /// Adds the project `pricing`, with a table, links, pictures and text that runs right to left.
    pub fn add_pricing(&self) {
        self.copy(&repository().join("fixtures/looks"), Path::new("pricing"));
    }

    fn copy(&self, from: &Path, to: &Path) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = to.join(entry.file_name());
            if entry.path().is_dir() {
                self.copy(&entry.path(), &to);
            } else {
                self.write_rested(&to, fs::read(entry.path()).unwrap());
            }
        }
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join("Projects").join(relative).components().collect()
    }

    pub fn data_dir(&self) -> PathBuf {
        self.root.join("data")
    }

    pub fn set_agent(&self, command: &str) {
        let settings = serde_json::json!({ "version": 1, "agent_command": command });
        self.write(self.data_dir().join("settings.json"), settings.to_string());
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

    /// Starts `clarify ask`, with no window.
    pub fn ask(&self, request: impl ToString, arguments: &[&str]) -> Waiter {
        self.start(
            &mut self.clarify(&[&["ask", "--json", "--no-window"], arguments].concat()),
            request,
        )
    }

    /// The files of the requests that are stored.
    pub fn requests(&self) -> Vec<String> {
        let folders = fs::read_dir(self.data_dir().join("asked")).into_iter().flatten();
        let files = folders.map(|folder| folder.unwrap().path().join("clarifications.json"));
        files.filter(|file| file.exists()).map(|file| file.display().to_string()).collect()
    }

    pub fn journals(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.data_dir().join("journals")).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().unwrap() == "jsonl")
            .collect()
    }

    /// As a Clarify that is saving does.
    pub fn lock_journal(&self) -> fs::File {
        let file = fs::File::open(self.journals()[0].with_extension(if cfg!(windows) {
            "lock"
        } else {
            "jsonl"
        }))
        .unwrap();
        file.lock().unwrap();
        file
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Writes in place, as an agent's tools do.
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// As if written a while ago, so that nothing waits for it to settle.
    pub fn write_rested(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        self.write_aged(relative, content, Duration::from_secs(60));
    }

    pub fn write_aged(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>, age: Duration) {
        let file = fs::File::options().append(true).open(self.write(relative, content));
        file.unwrap().set_modified(SystemTime::now() - age).unwrap();
    }

    #[track_caller]
    pub fn rewrite(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} does not hold {old:?}");
        self.write(relative, text.replacen(old, new, 1));
    }

    /// A program that stands in for the system's own.
    #[cfg(unix)]
    pub fn install(&self, name: &str, script: &str) {
        let path = self.write(format!("../bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("CLARIFY_DATA_DIR", self.data_dir())
            .env("CLARIFY_USER", "Dana")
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

    pub fn clarify(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(program("clarify"));
        command.args(arguments);
        command
    }

    /// Runs git, and expects it to succeed.
    #[track_caller]
    pub fn git(&self, words: &str) {
        let ran = self.try_git(words);
        assert_eq!(ran.code, 0, "git {words}\n{}{}", ran.out, ran.err);
    }

    pub fn try_git(&self, words: &str) -> Ran {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
        Ran::of(self.command("git").args(identity).args(words.split(' ')))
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

    /// What `check` says, whether or not it passes.
    pub fn check(&self, dir: &str) -> Value {
        let ran = self.run(&["check", dir, "--json"]);
        let check: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(ran.code, i32::from(check["ready"] != true), "{}", ran.out);
        check
    }

    /// The codes of what blocks `check` with these arguments.
    pub fn blockers(&self, arguments: &[&str]) -> Vec<String> {
        let ran = self.run(&[&["check", "--json"], arguments].concat());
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
}

pub struct Waiter(Child);

impl Waiter {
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
