//! A scratch folder with its own data folder, and the files in both.

#![allow(dead_code, reason = "each test program uses its own part of this")]

mod commands;
mod programs;
mod samples;
mod team;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

#[allow(unused_imports, reason = "each test program uses its own part of this")]
pub use self::{commands::*, programs::*, samples::*, team::*};

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|dir| dir.join("fixtures").is_dir())
        .unwrap()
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
    person: &'static str,
}

impl Sandbox {
    pub fn new() -> Self {
        Self::of("Dana")
    }

    pub fn of(person: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        ["Projects", "home"]
            .iter()
            .for_each(|name| fs::create_dir(folder.path().join(name)).unwrap());
        let real = folder.path().canonicalize().unwrap();
        Self {
            root: real.to_str().unwrap().trim_start_matches(r"\\?\").into(),
            _folder: folder,
            person,
        }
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

    /// Asks with a diagram, code, a diff, sketches and pictures. Gives the request's file.
    pub fn ask_with_figures(&self) -> String {
        for (name, radius) in [("round", 30), ("square", 4)] {
            let shape = format!(r#"<rect width="120" height="60" rx="{radius}" fill="teal"/>"#);
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">{shape}</svg>"#
            );
            self.write(format!("checkout/{name}.svg"), svg);
        }
        let request = fs::read_to_string(repository().join("fixtures/figures.json")).unwrap();
        let outcome = self.ask(request, &["--no-wait", "--dir", "checkout"]).result();
        outcome["file"].as_str().unwrap().into()
    }

    pub fn copy(&self, from: &Path, to: &Path) {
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

    /// A journal's text with `edit` made to each line, as Clarify would have written that.
    pub fn resealed(journal: &str, edit: impl Fn(&str) -> String) -> String {
        let reseal = |line: &str| {
            let start = edit(line.rsplit_once(r#","sum":"#).unwrap().0);
            format!("{start},\"sum\":\"{}\"}}\n", clarify_core::digest(start.as_bytes()))
        };
        journal.lines().map(reseal).collect()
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
}
