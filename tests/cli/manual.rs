//! Runs the `console` blocks of the docs, in order, in a copy of the sample projects. A line that
//! starts with `$ ` is a command, and each line after it must be in what the command prints.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use clarify_core::check::Problem;
use serde_json::json;

use crate::host::Host;
use crate::sandbox::{KITES, Ran, Sandbox, Team, program, repository};

/// `on` gives the computer that a block names after `console`, and `filled` what stands for a placeholder.
fn run_blocks<'a>(page: &str, on: impl Fn(&str) -> &'a Sandbox, filled: impl Fn(&str) -> String) {
    let text = std::fs::read_to_string(repository().join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut count = 0;
    for mut steps in blocks.map(|block| block.split("\n$ ")) {
        let sandbox = on(steps.next().unwrap().trim());
        let (bin, own) = (sandbox.path("../bin"), program("clarify").with_file_name(""));
        let path =
            format!("{}:{}:{}", bin.display(), own.display(), std::env::var("PATH").unwrap());
        for step in steps {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let ran =
                Ran::of(sandbox.command("sh").args(["-c", &filled(command)]).env("PATH", &path));
            let printed = format!("{}{}", ran.out, ran.err);
            assert_eq!(ran.code, i32::from(command.ends_with("# exits 1")), "{command}\n{printed}");
            assert!(shown.lines().all(|line| printed.contains(line)), "{command}\n{printed}");
            count += 1;
        }
    }
    assert!(count > 0);
}

fn run_page(page: &str) {
    let sandbox = Sandbox::with_samples();
    // `claude` is played by the stand-in.
    std::fs::create_dir(sandbox.path("../bin")).unwrap();
    std::os::unix::fs::symlink(program("examples/stand-in"), sandbox.path("../bin/claude"))
        .unwrap();
    run_blocks(page, |_| &sandbox, str::to_owned);
}

#[test]
fn the_commands_that_take_a_team_to_a_green_gate() {
    let (team, dana) = Team::unshared(&[("README.md", "")]);
    let (agent, pat, ci) = (team.fresh(), Sandbox::of("Pat"), OnceCell::new());
    agent.git("switch -qc kites");
    agent.write_rested("kites/clarifications.md", KITES);
    agent.push();
    let on = |name: &str| match name {
        "Dana" => &dana,
        "Pat" => &pat,
        _ => ci.get_or_init(|| {
            // A pull request is tested as it would be merged.
            agent.pull();
            agent.git("merge -q --no-edit origin/main");
            agent.push();
            team.clone_as("Nobody", "--depth 1 -b kites")
        }),
    };
    let filled = |command: &str| {
        // The agent goes on from the default branch, once that is shared.
        if command.starts_with("git clone") {
            agent.git("pull -q --no-rebase --no-edit origin main");
            agent.push();
        }
        let own = pat.json(0, &["whoami"]);
        command
            .replace("$URL", &team.address())
            .replace("SHA256:…", own["fingerprint"].as_str().unwrap())
    };
    run_blocks("docs/teams.md", on, filled);
}

#[test]
fn the_commands_that_answer_an_agent_elsewhere() {
    let (host, _dana, pat) = Host::start(&[]);
    let (agent, later) = (host.clone_with("--depth 1"), Sandbox::of("Robo"));
    [&pat, &later].into_iter().for_each(|computer| host.sign_in(computer));
    let on = |name: &str| match name {
        "Agent" => &agent,
        "Pat" => &pat,
        _ => &later,
    };
    let filled = |command: &str| {
        let listed = pat.json(0, &["remote", "list"]);
        let file = listed["projects"][0]["files"][0].as_str().unwrap_or_default();
        command.replace("$URL", &host.address).replace("$FILE", file)
    };
    run_blocks("docs/remote.md", on, filled);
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
