//! Runs the `console` blocks of the docs, in order, in a copy of the sample projects. A line that
//! starts with `$ ` is a command, and each line after it must be in what the command prints.

use std::collections::BTreeSet;

use clarify_core::check::Problem;
use serde_json::json;

use crate::sandbox::{Ran, Sandbox, program, repository};

fn run_page(page: &str) {
    let sandbox = Sandbox::with_samples();
    // `claude` is played by the stand-in.
    std::fs::create_dir(sandbox.path("../bin")).unwrap();
    std::os::unix::fs::symlink(program("examples/stand-in"), sandbox.path("../bin/claude"))
        .unwrap();
    let path = format!(
        "{}:{}:{}",
        sandbox.path("../bin").display(),
        program("clarify").parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );

    let text = std::fs::read_to_string(repository().join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty());
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = Ran::of(sandbox.command("sh").args(["-c", command]).env("PATH", &path));
        let printed = format!("{}{}", ran.out, ran.err);
        assert_eq!(ran.code, i32::from(command.ends_with("# exits 1")), "{command}\n{printed}");
        assert!(shown.lines().all(|line| printed.contains(line)), "{command}\n{printed}");
    }
}

#[test]
fn the_commands_for_agents() {
    run_page("docs/agents.md");
}

#[test]
fn the_commands_for_asking() {
    run_page("docs/asking.md");
}

#[test]
fn the_commands_of_the_reference() {
    run_page("docs/command-line.md");
}

#[test]
fn the_table_of_blockers_has_each_with_its_remedies() {
    let page = std::fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| blocker |")).skip(2);
    let pairs = |row: &str| {
        let cells: Vec<_> = row.split('|').map(|cell| cell.replace(['`', ' '], "")).collect();
        Vec::from_iter(cells[3].split(',').map(|remedy| json!([cells[1], remedy]).to_string()))
    };
    let documented: BTreeSet<_> =
        rows.take_while(|line| !line.is_empty()).flat_map(pairs).collect();
    let defined = Problem::ALL
        .iter()
        .map(|problem| problem.row())
        .map(|row| json!([row.code, row.remedy]).to_string());
    assert_eq!(documented, defined.collect());
}
