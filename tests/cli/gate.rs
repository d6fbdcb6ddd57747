//! The script of the GitHub Action, in the shallow checkout that a pull request gets.

use crate::sandbox::{KITES, Ran, Sandbox, Team, program, repository};
use crate::sharing::sent;

const FILE: &str = "kites/clarifications.md";

/// Pushes the agent's work as GitHub's merge of a pull request, and gives the exit code and the summary.
fn gate(team: &Team, agent: &Sandbox) -> (i32, String) {
    agent.commit();
    for step in [
        "fetch -q",
        "switch -q --detach origin/main",
        "merge -q --no-ff --no-edit work",
        "push -qf origin HEAD:refs/pull/1/merge",
        "switch -q work",
    ] {
        agent.git(step);
    }
    let runner = Sandbox::of("Nobody");
    for step in [
        "init -q",
        &format!("remote add origin {}", team.address()),
        "fetch -q --depth=1 origin +refs/pull/1/merge:refs/remotes/pull/1/merge",
        "checkout -q refs/remotes/pull/1/merge",
    ] {
        runner.git(step);
    }
    assert!(runner.run(&["gate"]).err.contains("shallow"));
    runner.install("clarify", &format!("exec '{}' \"$@\"", program("clarify").display()));
    let mut script = runner.command("sh");
    let ran = Ran::of(
        script
            .arg(repository().join("scripts/gate.sh"))
            .arg("main")
            .env("GITHUB_STEP_SUMMARY", runner.path("../summary")),
    );
    assert_eq!(runner.read("../summary"), ran.out, "{}", ran.err);
    assert!(!runner.data_dir().join("journals").exists());
    (ran.code, ran.out)
}

fn at_work(team: &Team) -> Sandbox {
    let agent = team.clone_as("Dana", "");
    agent.git("switch -qc work");
    agent
}

#[test]
fn it_passes_what_was_sent_and_says_who_decided_what_as_plain_text() {
    let (team, dana) = Team::start(&[("README.md", "")]);
    assert_eq!(gate(&team, &at_work(&team)).0, 0, "nothing is asked");
    dana.git("switch -qc work");
    dana.write_rested(FILE, KITES);
    dana.say(FILE, "Q1", "Ask @sam | see ![this](https://example.com) <b>");
    assert_eq!(gate(&team, &dana).0, 1);
    dana.send("kites");
    let (code, summary) = gate(&team, &dana);
    let row =
        r"| Q1 Which sail? | Ask \@sam \| see \!\[this\](https\:\/\/example.com) \<b\> | Dana | 20";
    assert!(
        code == 0 && summary.contains(row) && summary.contains("Signed by Dana (`SHA256:"),
        "{summary}"
    );
}

#[test]
fn it_fails_on_what_an_agent_made_up_or_withheld() {
    let (team, dana) = sent();
    let fails = |agent: &Sandbox, cause: &str| {
        let (code, summary) = gate(&team, agent);
        assert!(code == 1 && summary.contains(cause), "{summary}");
    };
    let agent = at_work(&team);
    agent.rewrite(FILE, "** C", "** A");
    fails(&agent, "dropped or changed 1 answer");
    agent.json(0, &["share"]);
    agent.choose(FILE, "Q1", "A");
    agent.send("kites");
    fails(&agent, "a branch cannot add its own");

    let agent = at_work(&team);
    agent.git("rm -rq kites .clarify");
    fails(&agent, "has gone from this branch");

    dana.git("switch -qc work");
    dana.json(0, &["send", "kites", "--undo"]);
    dana.push();
    let agent = team.clone_as("Robo", "-b work");
    agent.git("revert --no-edit HEAD");
    fails(&agent, "has gone from this branch");
}
