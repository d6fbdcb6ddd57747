//! Watching repositories, across `git http-backend` on loopback with no TLS. Its demand for the
//! password is not counted as a request.

use std::fmt::Write;
use std::sync::atomic::Ordering::SeqCst;

use crate::host::Host;
use crate::sandbox::{KITES, Sandbox, request, until};
use crate::starting::{percent_of_a_core, started};
use crate::{milliseconds, pause, percentile, ratio_row, row};

/// About 2 KB that compress as source code does.
fn source(seed: usize) -> String {
    let line = |line: usize| {
        let hash = clarify_core::digest(format!("{seed} {line}").as_bytes());
        format!("    let value_{:.6} = compute(input, {line}, \"{:.8}\");\n", hash, &hash[6..])
    };
    (0..40).map(line).collect()
}

/// `main` gets 100,000 files, and each of 200 branches changes one. Every tenth asks.
fn fill(host: &Host) {
    let mut stream = String::new();
    let mut commit = |branch: &str, from: &str, files: Vec<(String, String)>| {
        let _ = writeln!(
            stream,
            "commit refs/heads/{branch}\ncommitter A <a@example.com> 0 +0000\ndata 0\nfrom {from}"
        );
        files.iter().for_each(|(path, text)| {
            _ = writeln!(stream, "M 100644 inline {path}\ndata {}\n{text}", text.len())
        });
    };
    let file = |at: usize, seed| {
        (format!("src/part-{}/module-{}/file-{at}.rs", at / 2000, at / 20), source(seed))
    };
    commit("main", "refs/heads/main^0", (0..100_000).map(|at| file(at, at)).collect());
    for at in 0..200 {
        let asked = (at % 10 == 0).then(|| (format!("skill-{at}/clarifications.md"), KITES.into()));
        commit(
            &format!("work-{at}"),
            "refs/heads/main",
            asked.into_iter().chain([file(at * 500, at + 100_000)]).collect(),
        );
    }
    let server = &host.team.server;
    let stream = std::fs::File::open(server.write("../stream", stream)).unwrap();
    assert!(
        server
            .command("git")
            .args(["fast-import", "--quiet"])
            .stdin(stream)
            .status()
            .unwrap()
            .success()
    );
}

pub fn adding_and_sending() {
    let (host, _dana, pat) = Host::start(&[]);
    host.sign_in(&pat);
    pat.json(0, &["remote", "add", &host.address]);
    let round = |round: usize| {
        let agent = host.agent_on(&format!("round-{round}"));
        let mut asked = request();
        asked["title"] = format!("Round {round}").into();
        let asking = agent.ask(asked, &["--remote"]);
        let file: String = until("it asks", || {
            let synced = pat.json(0, &["remote", "sync"]);
            Some(synced["projects"].as_array()?.get(round)?["files"][0].as_str()?.to_owned())
        });
        pat.choose(&file, "Q1", "A");
        // So that the Sends fall on all parts of the interval.
        pause(round as u64 * 220);
        milliseconds(|| (pat.send(&file), assert_eq!(asking.result()["status"], "answered")))
    };
    let longest = percentile((0..9).map(round).collect(), 100) / 1000.0;
    row(
        "a Send to the agent's return across a git host, at worst",
        &format!("{longest:.1} s"),
        "2 s between looks",
        "4 s",
        longest <= 4.0,
    );

    let (host, _dana, pat) = Host::start(&[]);
    fill(&host);
    host.sign_in(&pat);
    let megabytes = || host.traffic.bytes.swap(0, SeqCst) as f64 / 1e6;
    let time = milliseconds(|| {
        assert_eq!(
            pat.json(0, &["remote", "add", &host.address])["projects"].as_array().unwrap().len(),
            20
        )
    });
    let added = megabytes();
    host.clone_with("--bare");
    ratio_row(
        "adding 100,000 files and 200 branches: transferred",
        "MB",
        added,
        ("full clone", megabytes()),
        0.1,
    );
    println!("| the same: time | {:.1} s | | | |", time / 1000.0);
    host.traffic.requests.store(0, SeqCst);
    pat.json(0, &["remote", "sync"]);
    let requests = host.traffic.requests.load(SeqCst);
    row("a look at it, unchanged", &format!("{requests} request"), "", "1", requests == 1);
}

/// It takes nine minutes, since the looks must first have backed off.
pub fn twenty_idle() {
    let ((host, _dana, _), pat) =
        (Host::start(&[("kites/clarifications.md", KITES)]), Sandbox::of("Pat"));
    host.sign_in(&pat);
    (0..20).for_each(|at| {
        drop(pat.json(0, &["remote", "add", &host.address.replace("shop", &format!("shop-{at}"))]))
    });
    let idle = started("clarify-desktop", &pat);
    pause(330_000);
    host.traffic.requests.store(0, SeqCst);
    let percent = percent_of_a_core(&idle, 190);
    let looks = host.traffic.requests.load(SeqCst);
    let measured = format!("{percent:.2}% of a core; {looks} looks in 190 s");
    row(
        "20 watched repositories: the whole app with git, idle",
        &measured,
        "",
        "1%",
        percent < 1.0,
    );
}
