//! Builds an app's page when it is missing or stale, so that a plain `cargo build` gives a working
//! app. The build scripts of the desktop app and the example host share it.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

/// `page` is the app's folder within `ui`.
pub fn build(ui: &Path, page: &str) {
    let page = ui.join(page);
    let own = ["src", "index.html", "vite.config.ts"].map(|name| page.join(name));
    let sources =
        [own, ["react/src", "bindings/index.ts", "package-lock.json"].map(|name| ui.join(name))]
            .concat();
    for path in sources.iter().chain([&page.join("dist")]) {
        println!("cargo:rerun-if-changed={}", path.display());
    }
    if tauri_build::is_dev() {
        return;
    }
    // Cargo may run both scripts at once, and they install into one folder.
    let lock = File::create(std::env::temp_dir().join("clarify-page.lock"));
    let _turn = lock.and_then(|file| file.lock().map(|()| file));
    if last_change(ui.join("node_modules/.package-lock.json"))
        < last_change(ui.join("package-lock.json"))
    {
        npm(ui, &["ci", "--include=dev", "--no-audit", "--no-fund"]);
    }
    if sources.iter().any(|source| last_change(page.join("dist/index.html")) < last_change(source))
    {
        npm(&page, &["run", "build"]);
    }
}

fn last_change(path: impl AsRef<Path>) -> Option<SystemTime> {
    let entries = path.as_ref().read_dir().into_iter().flatten().flatten();
    let own = path.as_ref().metadata().and_then(|metadata| metadata.modified()).ok();
    entries.map(|entry| last_change(entry.path())).fold(own, Ord::max)
}

fn npm(folder: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(folder).status();
    let status = status.expect("the window's UI is built with npm, from Node.js 20.19 or later");
    assert!(status.success(), "`npm {}` failed in {}", arguments.join(" "), folder.display());
}
