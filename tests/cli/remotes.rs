//! A person with no checkout finds what a repository's branches ask.

use std::fs;
use std::sync::atomic::Ordering::SeqCst;

use crate::host::{Host, PASSWORD};
use crate::sandbox::{DEALS, KITES, NONE, Ran, Sandbox, Team, each, list};

pub const FILE: &str = "kites/clarifications.md";

/// Dana's agent has pushed `FILE` on the branch `kites`, and Pat watches. Last comes the path of her copy.
pub fn asked() -> (Host, Sandbox, Sandbox, String) {
    let (host, dana, pat) = Host::start(&[("src/main.rs", "")]);
    dana.git("switch -qc kites");
    dana.write_rested(FILE, KITES);
    dana.push();
    host.sign_in(&pat);
    let added = pat.json(0, &["remote", "add", &host.address]);
    let file = added["projects"][0]["files"][0].as_str().unwrap().into();
    (host, dana, pat, file)
}

/// Those that have a project, after a sync.
pub fn branches(pat: &Sandbox) -> Vec<String> {
    let mut all = Vec::from_iter(
        each(&pat.json(0, &["remote", "sync"])["projects"], "branch").into_iter().map(String::from),
    );
    all.sort();
    all
}

fn all_in(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { all_in(&path) } else { vec![path] }).collect()
}

#[test]
fn a_question_that_branches_inherit_shows_once_and_leaves_with_its_branch() {
    let (_host, dana, pat, file) = asked();
    for name in ["a-child", "another"] {
        dana.git(&format!("switch -qc {name} kites"));
        dana.write("src/main.rs", name);
        dana.push();
    }
    assert_eq!(branches(&pat), ["kites"]);
    pat.choose(&file, "Q1", "A");
    pat.send(&file);
    assert_eq!(branches(&pat), ["kites"], "those that lack the answer do not ask again");

    dana.git("switch -q main");
    dana.git("fetch -q");
    dana.git("merge -q --squash origin/kites");
    dana.push();
    assert_eq!(branches(&pat), ["main"]);
    dana.git("switch -qc deals");
    dana.write_rested("deals/clarifications.md", DEALS);
    dana.push();
    assert_eq!(branches(&pat), ["deals", "main"]);
    let deals = &pat.json(0, &["remote", "list"])["projects"][0]["id"];
    assert_eq!(
        pat.lost(&format!("{}/..", deals.as_str().unwrap())),
        NONE,
        "what it leaves out is not lost"
    );
    dana.git("push -q origin :deals");
    assert_eq!(branches(&pat), ["main"]);
}

#[test]
fn a_branch_takes_over_what_it_asks_from_the_default_one() {
    let (host, _dana, pat) = Host::start(&[(FILE, KITES)]);
    host.sign_in(&pat);
    pat.json(
        0,
        &["remote", "add", &format!("{}/pull/3/files", host.address.trim_end_matches(".git"))],
    );
    assert_eq!(branches(&pat), ["main"]);
    host.agent_on("work").json(1, &["wait", "--remote", "--timeout", "0"]);
    assert_eq!(branches(&pat), ["work"]);
    pat.json(0, &["remote", "remove", &host.address]);
    assert_eq!(branches(&pat), NONE);
}

#[test]
fn unsent_answers_stay_here_and_outlast_a_rewrite_and_the_branch() {
    let (host, dana, pat, file) = asked();
    pat.say(&file, "Q1", "Not sent yet");
    dana.write(FILE, format!("A new paragraph.\n\n{KITES}"));
    dana.push();
    branches(&pat);
    assert!(
        pat.read(&file).contains("A new paragraph") && pat.read(&file).contains("Not sent yet")
    );
    assert!(!host.says(&format!("show kites:{FILE}")).contains("Not sent yet"));
    dana.git("push -q origin :kites");
    assert_eq!(branches(&pat), ["kites"]);
}

#[test]
fn only_questions_and_their_pictures_are_fetched_and_nothing_is_run() {
    let (host, dana, pat, file) = asked();
    let ran = pat.path("ran");
    pat.install("trap", &format!("touch {}", ran.display()));
    fs::create_dir(pat.path("../hooks")).unwrap();
    for hook in ["pre-push", "reference-transaction", "post-index-change"] {
        fs::copy(pat.path("../bin/trap"), pat.path(format!("../hooks/{hook}"))).unwrap();
    }
    let traps = format!(
        "[core]\nhooksPath = {}\n[filter \"x\"]\nsmudge = trap\nclean = trap\n",
        pat.path("../hooks").display()
    );
    pat.write("../gitconfig", pat.read("../gitconfig") + &traps);
    for name in [
        "kites/CLAUDE.md",
        "kites/context/AGENTS.md",
        ".claude/settings.json",
        "kites/.mcp.json",
        "kites/sail.png",
        "kites/other.png",
    ] {
        dana.write(name, name);
    }
    dana.write(".gitattributes", "* filter=x\n");
    dana.write(".clarify/people", "Robo is not on the default branch");
    dana.rewrite(FILE, "\n", "\n\n![A sail](sail.png)\n");
    std::os::unix::fs::symlink("/etc/passwd", dana.path("kites/decisions.md")).unwrap();
    dana.push();
    branches(&pat);
    pat.choose(&file, "Q1", "A");
    pat.send(&file);

    let top = std::path::Path::new(&file).ancestors().nth(2).unwrap();
    let mut names: Vec<_> = all_in(top)
        .iter()
        .map(|path| path.strip_prefix(top).unwrap().display().to_string())
        .collect();
    names.retain(|name| !name.ends_with(".receipt"));
    names.sort();
    assert_eq!(names, [".clarify/people", ".clarify/project", FILE, "kites/sail.png"]);
    assert!(!ran.exists());
    assert_eq!(
        fs::read_to_string(top.join(".clarify/people")).unwrap().trim_end(),
        host.says("show main:.clarify/people")
    );
    let clone =
        pat.data_dir().join("repositories").join(top.parent().unwrap().file_name().unwrap());
    let blobs = pat
        .try_git(&format!("-C {} cat-file --batch-all-objects --batch-check", clone.display()))
        .out;
    assert!(
        !blobs.contains(&host.says("rev-parse kites:kites/other.png")) && blobs.contains(" blob ")
    );
}

#[test]
fn a_look_at_an_unchanged_repository_is_one_request() {
    let (host, _dana, pat, _) = asked();
    let before = host.traffic.requests.load(SeqCst);
    branches(&pat);
    assert_eq!(host.traffic.requests.load(SeqCst), before + 1);
}

#[test]
fn each_failure_has_its_sentence_and_no_login_is_kept() {
    let (host, _dana, pat) = Host::start(&[]);
    let failure = |address: &str, path: Option<&str>| {
        let mut command = pat.clarify(&["remote", "add", "--", address]);
        let ran = Ran::of(command.envs(path.map(|path| ("PATH", path))));
        assert!(ran.code != 0 && ran.err.lines().count() == 1, "{}", ran.err);
        ran.err
    };
    assert!(failure(&host.address, None).contains("wants a name and a password"));
    assert!(failure(&host.address, Some("")).contains("git is not installed"));
    assert!(failure("--upload-pack=id", None).contains("no repository's address"));
    host.sign_in(&pat);
    assert!(failure(&host.address.replace("acme", "other"), None).contains("no access"));
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    assert!(failure(&format!("http://{closed}/acme/shop"), None).contains("cannot be reached"));
    assert_eq!(list(&pat.json(0, &["remote", "list"])["repositories"]).count(), 0);

    let with_login = host.address.replace("://", &format!("://pat:{PASSWORD}@"));
    let ran = pat.run(&["remote", "add", &with_login, "--verbose"]);
    assert!(ran.code == 0 && !(ran.out + &ran.err).contains(PASSWORD));
    assert!(
        all_in(&pat.data_dir())
            .iter()
            .all(|path| !String::from_utf8_lossy(&fs::read(path).unwrap()).contains(PASSWORD))
    );
}

#[test]
fn an_invitation_adds_its_repository_and_one_that_is_not_shared_says_so() {
    let ((team, dana), pat) = (Team::unshared(&[(FILE, KITES)]), Sandbox::of("Pat"));
    let shared = dana.json(0, &["share"]);
    let added = pat.json(0, &["remote", "add", shared["invitation"].as_str().unwrap()]);
    assert_eq!(added["repositories"][0]["repository"], team.address().trim_end_matches('/'));
    assert!(
        added["repositories"][0]["problem"]["message"].as_str().unwrap().contains("clarify share")
    );
    dana.push();
    assert_eq!(branches(&pat), ["main"]);
}

#[test]
fn the_persons_assistant_gets_the_question_and_does_not_run_among_fetched_files() {
    let (_host, _dana, pat, file) = asked();
    pat.install("helper", "pwd; grep -o 'Which sail'");
    let explained = pat.json(0, &["explain", &file, "Q1", "--agent", "helper"]);
    let said = explained["text"].as_str().unwrap();
    assert!(said.contains("Which sail") && !said.contains(".branch"), "{said}");
}

#[test]
fn a_repository_whose_state_is_damaged_says_so_and_can_be_added_again() {
    let (host, _dana, pat, _) = asked();
    let state = all_in(&pat.data_dir().join("branches"))
        .into_iter()
        .find(|path| path.ends_with("watched"))
        .unwrap();
    fs::write(&state, "{").unwrap();
    let problem = &pat.json(1, &["remote", "sync"])["repositories"][0]["problem"]["message"];
    assert!(problem.as_str().unwrap().contains("add the repository again"), "{problem}");
    fs::remove_file(state).unwrap();
    pat.json(0, &["remote", "add", &host.address]);
    assert_eq!(branches(&pat), ["kites"]);
}
