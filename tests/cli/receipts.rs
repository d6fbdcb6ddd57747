//! A receipt cannot be made up, and survives what git and formatters do to a branch.

use std::fs;

use serde_json::Value;

use crate::sandbox::{KITES, NONE, Ran, Sandbox, Team, each, list};
use crate::sharing::sent;

const FILE: &str = "kites/clarifications.md";

/// The summary of the first blocker, which must have this code.
#[track_caller]
fn blocked(computer: &Sandbox, code: &str) -> String {
    let check = computer.json(1, &["check", "--allow-unsent"]);
    assert_eq!(check["blockers"][0]["code"], code, "{check:#}");
    check["blockers"][0]["summary"].as_str().unwrap().into()
}

#[test]
fn a_receipt_that_is_altered_or_cannot_be_read_blocks_and_says_why() {
    let (team, _) = sent();
    let agent = team.fresh();
    let path = &agent.receipts()[0];
    let whole = fs::read_to_string(path).unwrap();
    for (text, cause) in [
        (whole.replace("Silk\"\n", "Paper\"\n"), "altered"),
        (whole.replace("Which sail?", "Which mast?"), "altered"),
        (whole.replace("kites/", "boats/"), "altered"),
        (whole[..whole.len() / 2].into(), "altered"),
        (whole[whole.find('{').unwrap()..].into(), "no signature"),
        (String::new(), "no signature"),
        (whole.replace("receipt\": 1", "receipt\": 2"), "newer Clarify; update"),
        (" ".repeat(5 << 20), "limit of 4 MiB"),
    ] {
        fs::write(path, text).unwrap();
        let summary = blocked(&agent, "receipt_invalid");
        assert!(
            summary.contains(cause)
                && summary.contains(path.file_name().unwrap().to_str().unwrap()),
            "{summary}"
        );
    }
    fs::write(path, &whole).unwrap();
    assert_eq!(agent.verdict(), NONE);
    agent.write(".clarify/sent/.DS_Store", "");
    assert_eq!(agent.verdict(), NONE);
    agent.write(format!(".clarify/sent/{}.receipt", "0".repeat(64)), whole);
    assert!(blocked(&agent, "receipt_invalid").contains("renamed"));
}

#[test]
fn a_receipt_counts_for_no_copy_of_its_file_and_in_no_other_project() {
    let (_team, dana) = sent();
    dana.write_rested("boats/clarifications.md", dana.read(FILE));
    assert_eq!(
        [dana.blockers(&["boats", "--sent"]), dana.blockers(&["kites", "--sent"])],
        [vec!["not_sent"], vec![]]
    );

    let (_other_team, other) = Team::start(&[(FILE, &dana.read(FILE))]);
    let receipt = &dana.receipts()[0];
    other.write(
        format!(".clarify/sent/{}", receipt.file_name().unwrap().display()),
        fs::read(receipt).unwrap(),
    );
    other.write(".clarify/project", dana.read(".clarify/project"));
    assert!(blocked(&other, "receipt_invalid").contains("another project"));
}

#[test]
fn a_key_that_the_branch_added_does_not_count() {
    let (team, _) = Team::start(&[(FILE, KITES)]);
    let agent = team.clone_as("Dana", "");
    agent.git("switch -qc work");
    agent.json(0, &["share"]);
    agent.choose(FILE, "Q1", "A");
    agent.send("kites");
    agent.push();
    for clone in [&agent, &team.clone_as("Nobody", "-b work")] {
        assert!(blocked(clone, "unknown_signer").contains("a branch cannot add its own"));
        assert_eq!(list(&clone.json(0, &["people"])["people"]).count(), 1);
        assert_eq!(list(&clone.json(0, &["recall", "sail"])["answers"]).count(), 0);
        clone.json(0, &["check", "--people", ".clarify/people"]);
        clone.json(1, &["check"]);
    }
}

#[test]
fn until_the_default_branch_has_a_list_only_this_computer_counts() {
    let (team, dana) = Team::unshared(&[(FILE, KITES)]);
    dana.git("switch -qc work");
    dana.json(0, &["share"]);
    dana.choose(FILE, "Q1", "A");
    dana.send("kites");
    dana.push();
    assert_eq!(dana.verdict(), NONE);
    assert!(blocked(&team.clone_as("Nobody", "-b work"), "unknown_signer").contains("no list yet"));
}

#[test]
#[cfg(unix)] // The command is a POSIX shell's.
fn a_clone_that_lacks_the_default_branch_counts_nobody_and_is_told_the_command() {
    let (team, dana) = sent();
    dana.git("push -q origin main:work");
    let shallow = team.clone_as("Nobody", "--depth 1 -b work");
    let summary = blocked(&shallow, "unknown_signer");
    assert_eq!(
        Ran::of(shallow.command("sh").args(["-c", summary.split('`').nth(1).unwrap()])).code,
        0
    );
    assert_eq!(shallow.verdict(), NONE);
}

#[test]
fn a_list_that_cannot_be_read_counts_nobody_and_names_the_line() {
    let (team, dana) = sent();
    let list = dana.read(".clarify/people");
    dana.write(".clarify/people", list.replace("Dana ssh", "Dana valid-before=\"20200101\" ssh"));
    dana.push();
    assert!(blocked(&team.fresh(), "unknown_signer").contains("line 3: Clarify knows no option"));
    dana.write(
        ".clarify/people",
        format!(
            "\u{feff}{}",
            list.replace("Dana ssh", "d@example.com namespaces=\"git,clarify\" ssh")
                .replace('\n', " a comment\r\n")
        ),
    );
    dana.push();
    assert_eq!(each(&team.fresh().json(0, &["people"])["people"], "name"), ["d@example.com"]);
}

#[test]
fn a_receipt_that_has_gone_is_noticed_by_its_sender_and_from_the_branch() {
    let (team, dana) = sent();
    let first = dana.read(FILE);
    dana.git("switch -qc work");
    dana.choose(FILE, "Q1", "A");
    dana.send("kites");
    dana.push();
    dana.git("switch -q main");
    assert_eq!(dana.verdict(), NONE, "one that is on another branch has not gone");

    let agent = team.clone_as("Robo", "-b work");
    agent.git("revert --no-edit HEAD");
    agent.push();
    assert_eq!(agent.read(FILE), first);
    assert!(team.clone_as("Nobody", "-b work").verdict().contains(&"receipt_gone".into()));

    agent.git("push -qf origin origin/main:work");
    dana.git("fetch -q");
    dana.git("switch -qC work origin/work");
    assert_eq!(dana.verdict(), ["answers_lost", "receipt_gone", "not_sent"]);
    dana.json(0, &["restore", FILE, "--keep-mine"]);
    dana.send("kites");
    dana.push();
    assert_eq!([dana.verdict(), team.clone_as("Nobody", "-b work").verdict()], [NONE, NONE]);
}

#[test]
fn deleting_the_folder_sends_nothing_and_loses_nothing() {
    let (team, dana) = sent();
    for computer in [&dana, &team.fresh()] {
        assert_eq!(computer.verdict(), NONE);
        fs::remove_dir_all(computer.path(".clarify")).unwrap();
        assert_eq!(computer.verdict(), ["not_sent"]);
        assert_eq!(computer.json(1, &["gate"])["blockers"][0]["code"], "receipt_gone");
        computer.write_rested(FILE, KITES);
        assert_eq!(computer.lost("."), ["Q1", "Q2"]);
    }
}

#[test]
fn receipts_survive_a_rebase_a_squash_a_cherry_pick_and_a_crlf_checkout() {
    let (team, dana) = sent();
    dana.git("switch -qc work");
    for choice in ["A", "B"] {
        dana.choose(FILE, "Q1", choice);
        dana.send("kites");
        dana.commit();
    }
    dana.git("switch -q main");
    dana.write("other.txt", "");
    dana.push();
    for (branch, steps) in [
        ("rebased", &["reset -q --hard work", "rebase -q main"][..]),
        ("squashed", &["merge -q --squash work"]),
        ("picked", &["cherry-pick -X theirs work"]),
    ] {
        dana.git(&format!("switch -qc {branch} main"));
        steps.iter().for_each(|step| dana.git(step));
        dana.push();
        let clone = team.clone_as("Nobody", &format!("-b {branch} -c core.autocrlf=true"));
        assert!(fs::read_to_string(&clone.receipts()[0]).unwrap().contains("\r\n"));
        for computer in [&dana, &clone] {
            assert_eq!(
                (computer.verdict(), &computer.question(FILE, "Q1")["answer"]["by"]),
                (vec![], &"Dana".into()),
                "{branch}"
            );
        }
    }
}

#[test]
fn a_send_survives_a_formatter_a_move_and_going_over_to_json() {
    let asked = KITES
        .replace("Which sail?", "Which *big* sail, if it's \"ours\"?")
        .replace("Which tail?", "Which *long* tail?");
    let (team, dana) = Team::start(&[
        (FILE, &asked),
        (
            "kites/decisions.md",
            "### D1: Cloth\n- **Decision:** We *do* stock it.\n- **Status:** resolved\n",
        ),
    ]);
    dana.choose(FILE, "Q1", "C");
    dana.send("kites");
    dana.push();
    let agent = team.fresh();
    let everywhere = |file: &str| {
        agent.push();
        dana.pull();
        for computer in [&agent, &dana, &team.fresh()] {
            assert_eq!(
                (computer.verdict(), &computer.question(file, "Q1")["answer"]["by"]),
                (vec![], &"Dana".into()),
                "{file}"
            );
        }
    };
    for file in [FILE, "kites/decisions.md"] {
        let text = agent
            .read(file)
            .replace("*big*", "_big_")
            .replace("*long*", "_long_")
            .replace("*do*", "_do_");
        agent.write_rested(file, text.replace('\'', "’").replace("\"ours\"", "“ours”"));
    }
    everywhere(FILE);
    agent.git("mv kites toys");
    everywhere("toys/clarifications.md");

    dana.choose("toys/clarifications.md", "Q2", "A");
    dana.send("toys");
    dana.push();
    agent.pull();
    agent.json(0, &["convert", "toys/clarifications.md", "-o", "toys/clarifications.json"]);
    agent.git("rm -q toys/clarifications.md");
    everywhere("toys/clarifications.json");
}

#[test]
#[cfg(unix)]
fn no_link_in_the_folder_is_followed() {
    use std::os::unix::fs::symlink;
    let (team, _) = sent();
    let relink = |agent: &Sandbox, path: &std::path::Path| {
        let outside = agent.path("../outside");
        fs::rename(path, &outside).unwrap();
        symlink(outside, path).unwrap();
    };
    for name in [".clarify", ".clarify/sent", ""] {
        let agent = team.fresh();
        relink(
            &agent,
            &if name.is_empty() { agent.receipts().remove(0) } else { agent.path(name) },
        );
        assert!(blocked(&agent, "receipt_invalid").contains("link"), "{name}");
    }
    let agent = team.fresh();
    fs::create_dir(agent.path(".clarify/asked")).unwrap();
    relink(&agent, &agent.path(".clarify/asked"));
    let refused: Value = agent.ask(crate::sandbox::request(), &["--no-wait"]).result();
    assert_eq!(
        (&refused["error"]["code"], fs::read_dir(agent.path("../outside")).unwrap().count()),
        (&"out_of_scope".into(), 0)
    );
}

#[test]
fn a_long_line_of_receipts_gives_the_same_verdict_with_its_index_and_without() {
    let (team, dana) = sent();
    let project =
        clarify_workspace::Workspace::new(dana.data_dir()).project_at(&dana.path("kites")).unwrap();
    for _ in 0..35 {
        project.take_back().unwrap();
        project.send(None).unwrap();
    }
    dana.push();
    let agent = team.fresh();
    assert_eq!([agent.verdict(), agent.verdict()], [NONE, NONE]);
    let index = fs::read_dir(agent.data_dir().join("receipts"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("index.v1");
    dana.json(0, &["send", "kites", "--undo"]);
    dana.push();
    agent.pull();
    assert_eq!(agent.verdict(), ["not_sent"]);
    fs::write(&index, fs::read_to_string(&index).unwrap().replace("kites", "boats")).unwrap();
    assert_eq!(list(&agent.json(0, &["history", FILE])["entries"]).count(), 2 + 72);
}

#[test]
fn a_sparse_checkout_is_shared_too_and_misses_no_file_that_it_leaves_out() {
    let (team, _dana) = sent();
    let robo = team.clone_as("Robo", "--sparse");
    robo.git("sparse-checkout set kites");
    assert!(blocked(&robo, "unknown_signer").contains("git sparse-checkout add .clarify"));
    assert_eq!(Ran::of(&mut robo.clarify(&["send", "kites"])).code, 1);
    robo.git("sparse-checkout set .clarify");
    assert_eq!(robo.verdict(), ["no_project"]);
    robo.git("sparse-checkout add kites");
    assert_eq!(robo.verdict(), NONE);
}

#[test]
fn a_send_on_a_branch_that_was_given_up_has_not_gone_from_another() {
    let (_team, dana) = sent();
    dana.git("switch -qc try");
    dana.choose(FILE, "Q1", "A");
    dana.send("kites");
    dana.commit();
    dana.git("switch -q main");
    dana.git("branch -qD try");
    assert_eq!(dana.verdict(), NONE);
}

#[test]
fn of_two_copies_of_a_file_that_is_gone_one_has_its_send() {
    let (_team, dana) = sent();
    dana.git("mv kites boats");
    dana.write_rested("cars/clarifications.md", dana.read("boats/clarifications.md"));
    assert_eq!(
        [dana.blockers(&["boats", "--sent"]), dana.blockers(&["cars", "--sent"])],
        [vec![], vec!["not_sent"]]
    );
}
