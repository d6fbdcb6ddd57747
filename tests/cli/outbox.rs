//! A Send from a branch's copy is one commit. Whatever fails, none is lost, and none is sent twice.

use serde_json::Value;

use crate::host::{Fault, Host};
use crate::remotes::{FILE, asked, branches};
use crate::sandbox::{NONE, Ran, Sandbox, repository, until};

fn answered() -> (Host, Sandbox, Sandbox, String) {
    let (host, dana, pat, file) = asked();
    pat.choose(&file, "Q1", "C");
    pat.choose(&file, "Q2", "B");
    (host, dana, pat, file)
}

fn receipts(host: &Host) -> usize {
    host.says("ls-tree --name-only kites .clarify/sent/").lines().count()
}

#[track_caller]
fn waits_because(pat: &Sandbox, file: &str, cause: &str) {
    let blocker = &pat.json(1, &["check", file])["blockers"][0];
    assert!(
        blocker["code"] == "not_pushed" && blocker["summary"].as_str().unwrap().contains(cause),
        "{blocker:#}"
    );
}

#[track_caller]
fn goes_once(host: &Host, pat: &Sandbox, file: &str) {
    branches(pat);
    assert_eq!(pat.json(0, &["send", file])["pushed"], true);
    assert_eq!(
        (receipts(host), host.gate("kites"), pat.blockers(&[file, "--sent"])),
        (1, 0, vec![])
    );
    assert_eq!(host.says("log --author=Pat --format=%an kites"), "Pat");
}

#[test]
fn a_send_is_one_commit_with_the_answers_and_the_receipt_and_offers_a_comment() {
    let (host, _dana, pat, file) = answered();
    let tip = host.says("rev-parse kites");
    host.says(&format!("update-ref refs/pull/7/head {tip}"));
    branches(&pat);
    let sent = pat.json(0, &["send", &file]);
    assert_eq!((&sent["pushed"], host.says("rev-parse kites^")), (&Value::Bool(true), tip));
    let changed = host.says("diff --name-only kites^ kites");
    assert!(
        matches!(Vec::from_iter(changed.lines())[..], [receipt, FILE] if receipt.ends_with(".receipt"))
    );
    assert!(sent["comment"]["text"].as_str().unwrap().contains("      Silk"), "{sent:#}");
    assert!(sent["comment"]["link"].as_str().unwrap().ends_with("/acme/shop/pulls/7"));
    goes_once(&host, &pat, &file);

    pat.say(&file, "Q1", "Not sent yet");
    assert_eq!(pat.json(0, &["send", &file, "--undo"])["pushed"], true);
    assert_eq!(
        (host.says("diff --name-only kites^ kites").lines().count(), host.gate("kites")),
        (1, 1)
    );
}

#[test]
fn it_starts_over_on_a_branch_that_has_moved_and_a_reworded_question_comes_back() {
    let (host, dana, pat, file) = answered();
    let asked = pat.question(&file, "Q2")["title"].as_str().unwrap().to_owned();
    dana.rewrite(FILE, &asked, "What do we tie it with?");
    dana.write("src/main.rs", "fn main() {}");
    dana.push();
    let sent = pat.json(0, &["send", &file]);
    assert!(sent["pushed"] == true && sent["still_blocked"].to_string().contains("Q2"), "{sent:#}");
    assert_eq!((pat.lost(&file), host.gate("kites")), (vec!["Q2".into()], 1));
    assert_eq!(host.team.clone_as("CI", "-b kites").question(FILE, "Q1")["answer"]["by"], "Pat");

    pat.json(0, &["restore", &file, "Q2", "--place", "Q2"]);
    pat.send(&file);
    assert_eq!(
        (host.gate("kites"), host.says("show kites:src/main.rs")),
        (0, "fn main() {}".into())
    );
}

#[test]
fn a_refused_push_is_kept_and_goes_when_it_can() {
    let (host, _dana, pat, file) = answered();
    host.on_push("echo 'protected branch' >&2; exit 1");
    assert_eq!(pat.json(1, &["send", &file])["pushed"], false);
    waits_because(&pat, &file, "protected");
    host.set(Fault::ReadOnly);
    assert_eq!(pat.json(1, &["remote", "sync"])["repositories"][0]["waiting"], 1);
    waits_because(&pat, &file, "no access");
    host.set(Fault::None);
    host.on_push("exit 0");
    goes_once(&host, &pat, &file);
}

#[test]
fn a_host_that_hangs_ends_the_send_and_keeps_it() {
    let (host, _dana, pat, file) = answered();
    host.set(Fault::Hangs);
    assert_eq!(Ran::of(pat.clarify(&["send", &file]).env("GIT_HTTP_LOW_SPEED_TIME", "1")).code, 1);
    waits_because(&pat, &file, "cannot be reached");
    host.set(Fault::None);
    goes_once(&host, &pat, &file);
}

#[test]
fn a_send_that_is_killed_before_or_after_its_push_goes_once() {
    for fault in [Fault::Hangs, Fault::HangsAfterPush] {
        let (host, _dana, pat, file) = answered();
        host.set(fault);
        let sending = pat.start(&mut pat.clarify(&["send", &file]), "");
        until("the host holds it", || host.traffic.held.lock().unwrap().first().map(drop));
        drop(sending);
        assert_eq!(receipts(&host), usize::from(fault == Fault::HangsAfterPush));
        waits_because(&pat, &file, "on its way");
        host.set(Fault::None);
        goes_once(&host, &pat, &file);
    }
}

#[test]
fn a_deleted_branch_is_not_made_again_and_gets_the_send_if_it_comes_back() {
    let (host, dana, pat, file) = answered();
    dana.git("push -q origin :kites");
    pat.json(1, &["send", &file]);
    waits_because(&pat, &file, "the branch kites is gone");
    assert_eq!(host.says("branch --format=%(refname:short)"), "main");
    dana.git("push -q origin kites");
    goes_once(&host, &pat, &file);
}

#[test]
fn a_send_that_a_force_push_took_away_comes_back_to_its_sender() {
    let (host, dana, pat, file) = answered();
    pat.send(&file);
    dana.git("push -qf origin kites");
    branches(&pat);
    assert!(pat.blockers(&[&file, "--sent"]).contains(&"receipt_gone".into()));
    assert_eq!(receipts(&host), 0, "nothing is sent again unasked");
    pat.json(0, &["restore", &file]);
    assert_eq!(pat.lost(&file), NONE);
    goes_once(&host, &pat, &file);
}

#[test]
fn a_send_that_waited_when_its_repository_was_removed_comes_back_with_it() {
    let (host, _dana, pat, file) = answered();
    host.on_push("exit 1");
    pat.json(1, &["send", &file]);
    pat.json(0, &["remote", "remove", &host.address]);
    host.on_push("exit 0");
    pat.json(0, &["remote", "add", &host.address]);
    assert_eq!(receipts(&host), 1);
    goes_once(&host, &pat, &file);
}

#[test]
fn a_watched_repository_of_version_1_opens_with_the_send_that_waits() {
    let pat = Sandbox::of("Pat");
    pat.copy(&repository().join("fixtures/stored/watched-v1"), &pat.data_dir().join("branches"));
    let listed = pat.json(0, &["remote", "list"]);
    assert_eq!(
        (&listed["repositories"][0]["waiting"], &listed["projects"][0]["branch"]),
        (&1.into(), &"kites".into())
    );
    let file = listed["projects"][0]["files"][0].as_str().unwrap();
    waits_because(&pat, file, "protected");
    assert_eq!(pat.question(file, "Q1")["answer"]["by"], "Pat");
}

#[test]
fn answers_that_a_merge_left_behind_are_offered_on_the_default_branch() {
    let (_host, dana, pat, file) = answered();
    dana.git("push -q origin kites:main :kites");
    pat.json(1, &["send", &file]);
    assert_eq!(pat.json(0, &["send", &file, "--undo"])["pushed"], true, "nothing waits any more");
    let synced = pat.json(0, &["remote", "sync"]);
    let merged = synced["projects"][1]["files"][0].as_str().unwrap();
    assert_eq!(pat.question(merged, "Q1")["earlier_answer"]["answer"]["choices"][0], "Silk");
}

#[test]
fn settlements_are_carried_past_a_rewrite_and_add_up() {
    const DECISIONS: &str = "kites/decisions.md";
    let (host, dana, pat, file) = answered();
    let decision = |id| {
        format!(
            "### {id}: About {id}\n- **Decision:** As {id} was.\n- **Status:** needs-review\n\n"
        )
    };
    dana.write_rested(DECISIONS, decision("D1") + &decision("D2"));
    dana.push();
    branches(&pat);
    let copy = file.replace("clarifications", "decisions");
    pat.json(0, &["decisions", "settle", &copy, "D1", "--decision", "Pat's words."]);
    dana.json(0, &["decisions", "settle", DECISIONS, "D2", "--decision", "Dana's words."]);
    dana.send("kites");
    dana.push();
    pat.send(&file);
    let decided = host.says(&format!("show kites:{DECISIONS}"));
    assert!(decided.contains("Pat's words.") && decided.contains("Dana's words."), "{decided}");
    assert_eq!(host.gate("kites"), 0);
}
