//! What commit 8e4e40d printed for each fixture, question keys included. A later release may add
//! members and warnings, and must keep these. `PIN_WITH=PROGRAM` writes the pins that are missing.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, program, repository};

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
fn outputs(program: &Path, sandbox: &Sandbox, file: &str) -> Value {
    let project = file.split('/').next().unwrap();
    let run = |arguments: &[&str]| {
        let ran = Ran::of(sandbox.command(program).args(arguments).arg("--json"));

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
    }
    json!({ "show": show, "check": check, "check_after_a_rewrite": later, "history": history })
}

fn differences(pinned: &Value, now: &Value, at: &str) -> Vec<String> {
    match (pinned, now) {
        (Value::Object(pinned), Value::Object(now)) => (pinned.iter())
            .flat_map(|(key, pinned)| match now.get(key) {
                Some(now) => differences(pinned, now, &format!("{at}/{key}")),
                None => vec![format!("{at}/{key} is gone")],
            })
            .collect(),
        (Value::Array(pinned), Value::Array(now)) if at.ends_with("/warnings") => (pinned.iter())
            .filter(|warning| !now.contains(warning))
            .map(|warning| format!("{at} lacks {warning}"))
            .collect(),
        (Value::Array(pinned), Value::Array(now)) if pinned.len() == now.len() => (0..now.len())
            .flat_map(|item| differences(&pinned[item], &now[item], &format!("{at}/{item}")))
            .collect(),
        _ if pinned == now => Vec::new(),
        _ => vec![format!("{at} was {pinned}, and is {now}")],
    }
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
    let mut found = Vec::new();
    for path in documents_under(&fixtures.join(folder)) {
        let name =
            path.strip_prefix(&fixtures).unwrap().to_str().unwrap().replace(is_separator, "--");
        let pin = repository().join(format!("tests/cli/released/{name}.json"));
        if let Some(released) = std::env::var_os("PIN_WITH").filter(|_| !pin.exists()) {
            let (sandbox, file) = place(&path);
            fs::write(&pin, format!("{:#}\n", outputs(released.as_ref(), &sandbox, &file)))
                .unwrap();
        }
        let pinned = serde_json::from_slice(&fs::read(&pin).expect(&name)).unwrap();
        let (sandbox, file) = place(&path);
        found.extend(differences(&pinned, &outputs(&program("clarify"), &sandbox, &file), &name));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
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
fn the_sample_projects_read_as_released() {
    compare("projects", |path| {
        let file = path.strip_prefix(repository().join("fixtures/projects")).unwrap();
        (Sandbox::with_samples(), file.to_str().unwrap().replace(is_separator, "/"))
    });
}

#[test]
fn the_other_fixtures_read_as_released() {
    compare("odd", alone);
    compare("aidlc", alone);
}
