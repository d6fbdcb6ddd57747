//! Builds the UI when it is missing or stale, so that a plain `cargo build` gives a working app.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

const UI_SOURCES: [&str; 5] =
    ["ui/src", "ui/bindings", "ui/index.html", "ui/vite.config.ts", "ui/package-lock.json"];

fn main() {
    for path in UI_SOURCES.iter().chain(&["ui/dist", "fixtures/projects", "src-tauri/capabilities"])
    {
        println!("cargo:rerun-if-changed={path}");
    }
    if !tauri_build::is_dev() {
        build_ui();
    }
    let attributes =
        tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    tauri_build::try_build(attributes).expect("tauri.conf.json and the capabilities are valid");
}

fn build_ui() {
    if last_change("ui/node_modules/.package-lock.json") < last_change("ui/package-lock.json") {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"]);
    }
    if UI_SOURCES.iter().any(|source| last_change("ui/dist/index.html") < last_change(source)) {
        npm(&["run", "build"]);
    }
}

fn last_change(path: impl AsRef<Path>) -> Option<SystemTime> {
    let entries = path.as_ref().read_dir().into_iter().flatten().flatten();
    let own = path.as_ref().metadata().and_then(|metadata| metadata.modified()).ok();
    entries.map(|entry| last_change(entry.path())).fold(own, Ord::max)
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir("ui").status();
    let status = status.expect("the window's UI is built with npm, from Node.js 20.19 or later");
    assert!(status.success(), "`npm {}` failed in ui/", arguments.join(" "));
}
