//! Each of these ends with a whole file and every acknowledged answer, or with a clear error and
//! nothing changed.

use std::fs;
use std::io::Write;

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::{BILLING, Sandbox, list, until};
#[cfg(unix)]
use crate::sandbox::{Ran, program};

fn start_answer(sandbox: &Sandbox, number: usize, text: &str) -> Child {
    sandbox
        .clarify(&["answer", BILLING, &format!("Q{number}"), "--text", text])
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

fn without_answers(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with("**Answer:**")).collect()
}

#[test]
fn racing_processes_all_get_their_answers_in() {
    let sandbox = Sandbox::with_samples();
    let children: Vec<_> = (1..=25)
        .map(|number| start_answer(&sandbox, number, &format!("answer {number}")))
        .collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    let texts =
        sandbox.questions(BILLING).into_iter().map(|question| question["answer"]["text"].clone());
    assert_eq!(
        texts.collect::<Vec<_>>(),
        (1..=25).map(|number| format!("answer {number}")).collect::<Vec<_>>()
    );
}

#[test]
fn a_save_waits_for_a_journal_that_others_keep_writing() {
    let sandbox = Sandbox::with_samples();
    sandbox.say(BILLING, "Q1", "first");
    let mut journal = fs::File::options().append(true).open(&sandbox.journals()[0]).unwrap();
    let lock = sandbox.lock_journal();
    let mut child = start_answer(&sandbox, 2, "patient");
    for _ in 0..6 {
        std::thread::sleep(Duration::from_secs(1));
        let viewed = r#"{"v":2,"time":"","record":{"desk":"viewed"},"sum":""}"#;
        journal.write_all(Sandbox::resealed(viewed, str::to_owned).as_bytes()).unwrap();
    }
    drop(lock);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_file_and_no_false_alarm() {
    let sandbox = Sandbox::with_samples();
    let original = sandbox.read(BILLING);
    let start = Instant::now();
    assert!(start_answer(&sandbox, 25, "acknowledged").wait().unwrap().success());
    // The kills are spread over the time that a save takes on this machine.
    let whole_run = start.elapsed();
    let mut killed = 0;
    for round in 0..60 {
        let text = format!("round {round}");
        let mut child = start_answer(&sandbox, 1 + round as usize % 3, &text);
        std::thread::sleep(whole_run * round / 40);
        child.kill().unwrap();
        let was_acknowledged = child.wait().unwrap().success();
        killed += u32::from(!was_acknowledged);

        let now = sandbox.read(BILLING);
        assert_eq!(without_answers(&now), without_answers(&original));
        assert!(now.contains("acknowledged") && (!was_acknowledged || now.contains(&text)));
        assert_eq!(sandbox.check("subscription-billing")["action"], "answer_questions");
    }
    assert!(killed > 0 && start_answer(&sandbox, 4, "last").wait().unwrap().success());
    assert_eq!(fs::read_dir(sandbox.path("subscription-billing/context")).unwrap().count(), 1);
}

#[test]
fn an_agent_that_races_the_saves_loses_no_answer_unreported() {
    let sandbox = Sandbox::with_samples();
    let mut children: Vec<_> = (1..=12)
        .map(|number| start_answer(&sandbox, number, &format!("answer {number}")))
        .collect();
    for pause in 0..8 {
        let copy = sandbox.read(BILLING);
        std::thread::sleep(Duration::from_millis(120 + 15 * pause));
        let rewritten = sandbox.write("agent.tmp", copy);
        // Windows may refuse to replace a file while another program reads it.
        until("the agent's rename", || fs::rename(&rewritten, sandbox.path(BILLING)).ok());
    }
    let acknowledged: Vec<_> = children
        .iter_mut()
        .zip(1..)
        .filter_map(|(child, number)| child.wait().unwrap().success().then_some(number))
        .collect();
    let report = sandbox.json(0, &["restore", BILLING]);
    assert_eq!(list(&report["conflicts"]).chain(list(&report["unmatched"])).count(), 0);
    assert!(
        !acknowledged.is_empty()
            && acknowledged
                .iter()
                .all(|number| sandbox.read(BILLING).contains(&format!("** answer {number}\n")))
    );
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_slow_writer_is_waited_for() {
    let sandbox = Sandbox::with_samples();
    let whole = sandbox.read(BILLING);
    let (first, second) = whole.as_bytes().split_at(whole.len() / 2);
    let mut file = fs::File::create(sandbox.path(BILLING)).unwrap();
    file.write_all(first).unwrap();
    let mut child = start_answer(&sandbox, 1, "patient");
    std::thread::sleep(Duration::from_millis(700));
    file.write_all(second).unwrap();
    drop(file);
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.read(BILLING), whole.replacen("**Answer:**", "**Answer:** patient", 1));
}

#[test]
#[cfg(unix)]
fn a_disk_with_no_room_changes_nothing() {
    // A limit on file size stands in for the disk: first the journal does not fit, then the file.
    for (blocks, code) in [(0, "journal"), (14, "io")] {
        let sandbox = Sandbox::with_samples();
        let before = sandbox.read(BILLING);
        let script = format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" answer {BILLING} Q1 --text words --json"
        );
        let ran = Ran::of(sandbox.command("sh").args(["-c", &script]).arg(program("clarify")));
        assert!(ran.code == 2 && ran.out.contains(&format!("\"code\": \"{code}\"")), "{}", ran.out);
        assert_eq!(
            (
                sandbox.read(BILLING),
                fs::read_dir(sandbox.path("subscription-billing/context")).unwrap().count()
            ),
            (before, 1)
        );
        assert_eq!(sandbox.question(BILLING, "Q1")["draft"]["text"] == "words", code == "io");
        assert_eq!(sandbox.check("subscription-billing")["action"], "answer_questions");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_the_mode_is_kept_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with_samples();
    let set_mode =
        |mode| fs::set_permissions(sandbox.path(BILLING), PermissionsExt::from_mode(mode)).unwrap();
    symlink(BILLING, sandbox.path("link.md")).unwrap();
    set_mode(0o640);
    sandbox.json(0, &["answer", "link.md", "Q1", "--choice", "A"]);
    assert!(sandbox.path("link.md").is_symlink());
    assert_eq!(sandbox.question(BILLING, "Q1")["answer"]["source"], "chosen");
    assert_eq!(fs::metadata(sandbox.path(BILLING)).unwrap().permissions().mode() & 0o777, 0o640);

    set_mode(0o444);
    let before = sandbox.read(BILLING);
    assert_eq!(
        sandbox.json(2, &["answer", BILLING, "Q2", "--choice", "A"])["error"]["code"],
        "read_only"
    );
    assert_eq!(sandbox.read(BILLING), before);
}

#[test]
#[cfg(target_os = "linux")]
fn hostile_files_are_dealt_with_in_512_megabytes() {
    let sandbox = Sandbox::new();
    let list = |item: &str| vec![item; 5_000].join(",");
    let cases = [
        ("big.md", "x".repeat(17 << 20), "16 MiB"),
        ("deep.json", "[".repeat(15 << 20), "64 levels"),
        ("front.md", format!("---\n{}---", "a: b\n".repeat(1 << 20)), "256 KiB"),
        (
            "aliases.md",
            format!("---\na: &a [{}]\nb: [{}]\n---\n", list("1"), list("*a")),
            "aliases",
        ),
    ];
    for (name, content, cause) in cases {
        sandbox.write(name, content);
        let ran = Ran::of(
            sandbox
                .command("sh")
                .args(["-c", &format!("ulimit -v 524288; exec \"$0\" show {name} --json")])
                .arg(program("clarify")),
        );
        assert!(ran.out.contains(cause), "{name}: {}{}", ran.out, ran.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_was_acknowledged_is_guarded_though_the_disk_filled_just_after() {
    let (file, stale) = ("clarifications.md", crate::sandbox::KITES.replacen(":**", ":** A", 1));
    let mut outcomes = std::collections::BTreeSet::new();
    for room in (400..1200).step_by(50) {
        let sandbox = Sandbox::new();
        sandbox.write_rested(file, &stale);
        sandbox.check(".");
        let limit =
            format!("--fsize={}", fs::metadata(&sandbox.journals()[0]).unwrap().len() + room);
        let script =
            format!("trap '' XFSZ; exec prlimit {limit} \"$0\" answer {file} Q1 --choice B");
        let ran = Ran::of(sandbox.command("sh").args(["-c", &script]).arg(program("clarify")));
        outcomes.insert((ran.code, sandbox.read(file) != stale));
        sandbox.write_rested(file, &stale);
        assert!(ran.code != 0 || sandbox.lost(".") == ["Q1"], "with {room} bytes");
    }
    assert_eq!(Vec::from_iter(outcomes), [(0, true), (2, false), (2, true)]);
}
