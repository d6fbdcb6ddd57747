//! An agent does not speak as the person, and is not told how to.

use clarify_workspace::PERSONS_COMMANDS;
use serde_json::Value;

use crate::sandbox::{
    BILLING, DEALS, DECISIONS, KITES, Ran, Sandbox, UNCLEAR, each, list, request,
};

/// A use of each command that gives the person's word, on the samples.
fn persons_commands() -> Vec<Vec<&'static str>> {
    vec![
        vec!["answer", BILLING, "Q1", "--accept"],
        vec!["archive", BILLING],
        vec!["autofill", BILLING, "--must-answer"],
        vec!["decisions", "confirm", DECISIONS],
        vec!["decisions", "reopen", DECISIONS, "D3"],
        vec!["decisions", "settle", DECISIONS, "D1"],
        vec!["decline", "0-0"],
        vec!["dismiss", "company-operations", "--scope"],
        vec!["handoff", BILLING, "--to", "Sam"],
        vec!["people", "add", "Robo", "SHA256:x"],
        vec!["people", "remove", "Dana"],
        vec!["share"],
        vec!["receive", BILLING, "Q1: A", "--from", "Sam"],
        vec!["redo", BILLING],
        vec!["restore", BILLING, "--dismiss"],
        vec!["--verbose", "send", BILLING],
        vec!["send", BILLING, "--undo"],
        vec!["undo", BILLING],
        vec!["uphold", "D1", "support-routing", "--over", "D2"],
    ]
}

#[test]
fn the_persons_commands_are_refused_in_an_agents_shell() {
    let sandbox = Sandbox::with_samples();
    let marks = ["CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI", "CURSOR_AGENT", "OPENCODE"];
    for (words, mark) in persons_commands().iter().zip(marks.iter().cycle()) {
        let ran = Ran::of(sandbox.clarify(words).arg("--json").env(mark, "1"));
        let error = &serde_json::from_str::<Value>(&ran.out).unwrap()["error"];
        assert!(ran.code == 1 && error["code"] == "person_only", "{words:?} {}", ran.out);
    }
    assert!(sandbox.journals().is_empty());
    assert_eq!(
        Ran::of(sandbox.clarify(&["autofill", BILLING, "--dry-run"]).env("CLAUDECODE", "1")).code,
        0
    );
    assert_eq!(Ran::of(sandbox.clarify(&["autofill", BILLING]).env("CLAUDECODE", "")).code, 0);
}

#[test]
fn every_command_is_known_to_be_the_persons_or_anyones() {
    const ANYONES: &str = "ask, check, completions, convert, decisions draft, decisions export, \
        decisions write, doctor, evaluate, explain, gate, history, hook, lint, list, log, mcp, plan analyze, \
        plan generate, plan validate, recall, refine merge, refine plan, refine run, remote list, remote sync, schema, setup, show, wait, whoami";
    fn commands(sandbox: &Sandbox, above: &[&str]) -> Vec<String> {
        let help = sandbox.run(&[above, &["--help"]].concat()).out;
        let start = if above.is_empty() { "To start:\n" } else { "Commands:\n" };
        let Some((_, listed)) = help.split_once(start) else { return vec![above.join(" ")] };
        let lines = listed.lines().take_while(|line| !["Options:", "Arguments:"].contains(line));
        let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        names.flat_map(|name| commands(sandbox, &[above, &[name]].concat())).collect()
    }
    let mut known: Vec<_> = ANYONES.split(", ").chain(PERSONS_COMMANDS).collect();
    let mut all = commands(&Sandbox::new(), &[]);
    known.sort_unstable();
    all.sort();
    assert_eq!(all, known);
    let help = Sandbox::new().run(&["--help"]).out;
    let for_agents = help.split("For agents:").nth(1).unwrap().split("\n\n").next().unwrap();
    assert!(PERSONS_COMMANDS.iter().all(|name| !for_agents.contains(&format!("\n  {name} "))));
    assert!(for_agents.contains("\n  ask ") && !help.contains("skill"));
}

/// Projects that are blocked in most of the ways that there are, under awkward names.
fn blocked() -> Sandbox {
    let sandbox = Sandbox::with_samples();
    let lost = "-it's {id}/context/clarifications.md";
    sandbox.write_rested(lost, KITES);
    sandbox.choose(&format!("./{lost}"), "Q1", "A");
    sandbox.write_rested(lost, KITES);
    sandbox.write_rested("un read/aidlc-docs/questions.md", UNCLEAR);
    sandbox.write_rested(
        "failed/clarifications.md",
        format!("---\nerror: {{code: x, message: No}}\n---\n{KITES}"),
    );
    sandbox.write_rested("away/clarifications.md", DEALS);
    sandbox.json(0, &["archive", "away"]);
    sandbox.ask(request(), &["--no-wait"]).result();
    sandbox
}

#[test]
#[cfg(unix)] // The commands are quoted for a POSIX shell.
fn a_command_that_check_prints_runs_as_printed() {
    let commands = |sandbox: &Sandbox, places: &[&str]| {
        let check = sandbox.json(1, &[&["check"], places].concat());
        let quoted =
            |text: &str| Vec::from_iter(text.split('`').skip(1).step_by(2).map(String::from));
        let all = each(&check["blockers"], "message").into_iter().flat_map(quoted);
        Vec::from_iter(all.filter(|text| text.starts_with("clarify ")))
    };
    let named = ["company-operations/context/clarifications.md", DECISIONS];
    for (places, fewest) in [(&[][..], 25), (&named, 3), (&["warehouse-returns"], 2)] {
        let sandbox = blocked();
        let printed = commands(&sandbox, places);
        assert!(printed.len() >= fewest, "{printed:#?}");
        for command in printed {
            let script = format!(r#"clarify() {{ "$0" "$@"; }}; {command}"#);
            let ran = Ran::of(
                sandbox.command("sh").args(["-c", &script]).arg(crate::sandbox::program("clarify")),
            );
            assert_eq!(ran.code, 0, "{command}\n{}{}", ran.out, ran.err);
        }
    }
}

#[test]
fn an_agent_is_told_to_tell_the_person_and_gets_none_of_their_commands() {
    let ran = Ran::of(blocked().clarify(&["check", "--json"]).env("CODEX_THREAD_ID", "7"));
    let check: Value = serde_json::from_str(&ran.out).unwrap();
    assert!(
        PERSONS_COMMANDS.iter().all(|name| !ran.out.contains(&format!("clarify {name}"))),
        "{}",
        ran.out
    );
    assert!(
        list(&check["blockers"])
            .all(|each| each["message"].as_str().unwrap().ends_with("ell the person.")),
        "{}",
        ran.out
    );
    assert!(check["next_step"].as_str().unwrap().starts_with("Tell the person"));
}
