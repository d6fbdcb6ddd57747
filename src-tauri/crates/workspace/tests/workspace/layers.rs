//! The invariants of docs/architecture.md that the compiler does not hold.

use std::fs;
use std::path::Path;

use crate::sandbox::repository;

/// Each source file's path within `src`, and its code.
fn sources(dir: &Path, within: &str) -> Vec<(String, String)> {
    let of_entry = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = format!("{within}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            return sources(&path, &format!("{name}/"));
        }
        let text = fs::read_to_string(path).unwrap();
        vec![(name, text.lines().filter(|line| !line.trim().starts_with("//")).collect())]
    };
    fs::read_dir(dir).unwrap().flat_map(of_entry).collect()
}

fn of_crate(name: &str) -> Vec<(String, String)> {
    let mut all = sources(&repository().join(format!("src-tauri/crates/{name}/src")), "");
    all.retain(|(path, _)| path != "lib.rs");
    all
}

/// `crate::{Error, Result}` is open to all.
fn assert_order(name: &str, layers: &str) {
    let layers: Vec<_> = layers.split(' ').collect();
    let layer = |path: &str| {
        let first = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        layers.iter().position(|layer| *layer == first)
    };
    for (path, code) in of_crate(name) {
        let own = layer(&path).unwrap_or_else(|| panic!("{path} is in no layer"));
        for used in code.split("crate::").skip(1) {
            let names = used.strip_prefix('{').map_or(used, |list| list.split('}').next().unwrap());
            for name in names.split(", ").take(if used.starts_with('{') { usize::MAX } else { 1 }) {
                let is_error = name.starts_with("Error") || name.starts_with("Result");
                assert!(
                    is_error || layer(name).is_some_and(|at| at <= own),
                    "{path} uses {name:.30}"
                );
            }
        }
    }
}

#[test]
fn a_module_uses_only_those_before_it() {
    assert_order(
        "core",
        "error limits text address model syntax formats edit journal receipts reconcile autofill plan lint search decisions agent colleagues check",
    );
    assert_order(
        "workspace",
        "platform programs git documents journals person waiters corrections mailbox storage discovery remote agent project workspace session setup",
    );
}

#[test]
fn only_the_formats_ask_which_format_a_file_has() {
    for (path, code) in ["core", "workspace", "plugin", "cli"].into_iter().flat_map(of_crate) {
        let asks =
            ["Syntax::", "Kind::Aidlc", "== Kind::Mission"].iter().any(|word| code.contains(word));
        assert!(!asks || path.starts_with("formats/"), "{path}");
    }
}

#[test]
fn the_core_has_no_files_clock_or_threads() {
    for (path, code) in of_crate("core") {
        assert!(
            !["std::fs", "std::time", "std::thread"].iter().any(|word| code.contains(word)),
            "{path}"
        );
    }
}

#[test]
fn only_the_platform_module_is_compiled_for_one_system() {
    for (path, code) in of_crate("workspace") {
        assert!(path.starts_with("platform/") || !code.contains("std::os::"), "{path}");
    }
}

#[test]
fn only_a_project_replaces_a_document() {
    let writes = |code: &str| code.replace(' ', "").contains("documents.replace(");
    let all = ["workspace", "plugin", "cli"].into_iter().flat_map(of_crate);
    let writers: Vec<_> = all.filter(|(_, code)| writes(code)).map(|(path, _)| path).collect();
    assert!(writers.contains(&"project/write.rs".into()), "{writers:?}");
    assert!(writers.iter().all(|path| path.starts_with("project/")), "{writers:?}");
}
