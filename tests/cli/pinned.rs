//! What `clarify` prints for each fixture, question keys included. Others build on it, so it may
//! gain members and warnings, and must keep these. `INSTA_UPDATE=always` pins what it prints now.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, repository};

/// Paths as they were pinned, on Linux.
fn without_root(value: &mut Value, root: &str) {
    match value {
        Value::String(text) if text.contains(root) => {
            *text = text.replace(root, "ROOT").replace(is_separator, "/")
        }
        Value::Array(items) => items.iter_mut().for_each(|item| without_root(item, root)),
        Value::Object(members) => {
            members.values_mut().for_each(|member| without_root(member, root))
        }
        _ => {}
    }
}

/// Shows and checks a file, answers in it, overwrites that, and asks again.
fn outputs(sandbox: &Sandbox, file: &str) -> Value {
    let project = file.split('/').next().unwrap();
    let run = |arguments: &[&str]| {
        let ran = Ran::of(sandbox.clarify(arguments).arg("--json"));
        let mut out = serde_json::from_str::<Value>(&ran.out).unwrap();
        without_root(&mut out, sandbox.path("").to_str().unwrap());
        out
    };
    let stale = fs::read(sandbox.path(file)).unwrap();
    let (show, check) = (run(&["show", file]), run(&["check", project]));
    match show["sections"][0]["questions"][0]["key"].as_str() {
        Some(key) => run(&["answer", file, key, "--text", "In my own words"]),
        None => run(&["decisions", "settle", file, "D1", "--decision", "In my own words"]),
    };
    sandbox.write_rested(file, stale);
    let (later, mut history) = (run(&["check", project]), run(&["history", file]));
    for entry in history["entries"].as_array_mut().unwrap() {
        entry["time"] = "TIME".into();
        if entry["operation"].is_string() {
            entry["operation"] = "ID".into();
        }
    }
    json!({ "show": show, "check": check, "check_after_a_rewrite": later, "history": history })
}

fn documents_under(dir: &Path) -> Vec<PathBuf> {
    let is_document = |path: &PathBuf| {
        !["plan.json", "user-context.md", "answer-evaluation.json"]
            .iter()
            .any(|n| path.ends_with(n))
    };
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { documents_under(&path) } else { vec![path] })
        .filter(is_document)
        .collect()
}

fn compare(folder: &str, place: impl Fn(&Path) -> (Sandbox, String)) {
    let fixtures = repository().join("fixtures");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(repository().join("tests/cli/pinned"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for path in documents_under(&fixtures.join(folder)) {
        let name =
            path.strip_prefix(&fixtures).unwrap().to_str().unwrap().replace(is_separator, "--");
        let (sandbox, file) = place(&path);
        settings.bind(|| insta::assert_snapshot!(name, format!("{:#}", outputs(&sandbox, &file))));
    }
}

/// In a project of its own, under the name that its format goes by.
fn alone(path: &Path) -> (Sandbox, String) {
    let file = match path.file_name().unwrap().to_str().unwrap() {
        name if name.starts_with("decisions") => name.replace("-loose", ""),
        name if name.starts_with("mission") => ".mission/mission.md".into(),
        name if name.ends_with(".json") => "clarifications.json".into(),
        name => name.into(),
    };
    let (sandbox, file) = (Sandbox::new(), format!("project/{file}"));
    sandbox.write_rested(&file, fs::read(path).unwrap());
    (sandbox, file)
}

#[test]
fn the_sample_projects_read_as_pinned() {
    compare("projects", |path| {
        let file = path.strip_prefix(repository().join("fixtures/projects")).unwrap();
        (Sandbox::with_samples(), file.to_str().unwrap().replace(is_separator, "/"))
    });
}

#[test]
fn the_other_fixtures_read_as_pinned() {
    compare("odd", alone);
    compare("aidlc", alone);
}
