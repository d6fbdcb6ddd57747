//! The app from its start: time, memory, and an inbox of many projects.

use std::collections::HashSet;
use std::fs;

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::files::{self, USUAL};
use crate::sandbox::{Sandbox, program, until};
use crate::screen::{Group, Screen, Theme};
use crate::{milliseconds, pause, percentile, ratio_row, row, side_by_side};

const EMPTY_PAGE: &str = "files-host";
const FILE: &str = "clarifications.md";
/// The field's caret blinks for ever.
const CARET_PIXELS: usize = 60;

/// The fields of `/proc/ID/stat`, and the folder, for the app's processes.
fn processes(app: &Group) -> Vec<(Vec<String>, PathBuf)> {
    let group = app.0.id().to_string();
    let stat = |path: PathBuf| {
        let text = fs::read_to_string(path.join("stat")).ok()?;
        Some((text.rsplit_once(") ")?.1.split(' ').map(Into::into).collect::<Vec<String>>(), path))
    };
    fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| stat(entry.ok()?.path()))
        .filter(|(fields, _)| fields[2] == group)
        .collect()
}

fn number_after(label: &str, file: &Path) -> f64 {
    fs::read_to_string(file)
        .unwrap()
        .split_once(label)
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

/// An app that was started by itself, with no WebDriver.
pub struct Started {
    /// Until the upper half of the screen looked as it then stayed.
    milliseconds: f64,
    /// Until there was text below the top bar.
    first_rows: f64,
    megabytes: f64,
    app: Group,
    _screen: Screen,
}

pub fn started(name: &str, sandbox: &Sandbox) -> Started {
    let screen = Screen::start();
    // Short of the scroll bar, which fades out by itself.
    let look = || screen.corner(1100, 400);
    let mut command = screen.command(sandbox, program(name), Theme::Light);
    let (mut shown, mut milliseconds, launched) = (look(), f64::INFINITY, Instant::now());
    let app = Group::start(command.arg("."));
    let has_text = |pixels: &[u8]| pixels.chunks(4).collect::<HashSet<_>>().len() > 10;
    let mut first_rows = None;
    while launched.elapsed().as_secs() < 3 || first_rows.is_none() {
        assert!(launched.elapsed().as_secs() < 60, "{name} shows no text");
        let now = look();
        let changed = now.chunks(4).zip(shown.chunks(4)).filter(|(now, was)| now != was);
        if changed.count() > CARET_PIXELS {
            (shown, milliseconds) = (now, launched.elapsed().as_secs_f64() * 1000.0);
            let below = if name == EMPTY_PAGE { 0 } else { shown.len() / 8 * 4 };
            first_rows = first_rows.or_else(|| has_text(&shown[below..]).then_some(milliseconds));
        }
        pause(5);
    }

    let memory = |(_, folder): &(_, PathBuf)| number_after("\nPss:", &folder.join("smaps_rollup"));
    let megabytes = processes(&app).iter().map(memory).sum::<f64>() / 1000.0;
    Started { milliseconds, first_rows: first_rows.unwrap(), megabytes, app, _screen: screen }
}

pub fn start() {
    let (usual, empty) = (Sandbox::new(), Sandbox::new());
    usual.write(FILE, files::markdown(USUAL));
    let measure = |name, sandbox| {
        let started = started(name, sandbox);
        [started.milliseconds, started.megabytes]
    };
    let rounds: Vec<_> =
        (0..9).map(|_| [measure("clarify-desktop", &usual), measure(EMPTY_PAGE, &empty)]).collect();
    for (at, (work, unit, target)) in
        [("start to the first question", "ms", 1.2), ("memory of all processes (PSS)", "MB", 1.15)]
            .into_iter()
            .enumerate()
    {
        let median =
            |side: usize| percentile(rounds.iter().map(|round| round[side][at]).collect(), 50);
        ratio_row(work, unit, median(0), ("empty page", median(1)), target);
    }
}

fn within_a_second(work: &str, time: f64) {
    row(work, &format!("{time:.0} ms"), "", "1 s", time < 1000.0);
}

pub fn ten_times_the_projects() {
    let listing = |count| {
        let (sandbox, mut kept) = (files::projects(count), None);
        milliseconds(|| kept = Some(files::listed(&sandbox, count)))
    };
    let (large, small) = side_by_side(3, || listing(10_000), || listing(1_000));
    within_a_second("1,000 projects: found, read and checked", small);
    ratio_row("10,000 projects: found, read and checked", "ms", large, ("at 1,000", small), 11.0);

    let (many, few) = (files::projects(10_000), files::projects(2));
    let first = started("clarify-desktop", &many);
    until("it has read them all", || many.data_dir().join("inbox.cache").exists().then_some(()));
    println!(
        "| 10,000 projects: the first start to the first rows | {:.0} ms | | | |",
        first.first_rows
    );
    drop(first);
    let first_rows = |sandbox| started("clarify-desktop", sandbox).first_rows;
    let (large, small) = side_by_side(7, || first_rows(&many), || first_rows(&few));
    ratio_row("10,000 projects: start to the first rows", "ms", large, ("with two", small), 1.2);
}

pub fn inbox() {
    let (sandbox, text) = (files::projects(1_000), files::markdown(USUAL));
    let session = files::listed(&sandbox, 1_000);
    // Until the events of its own records have passed.
    pause(1500);
    let bytes_read = || number_after("rchar:", "/proc/self/io".as_ref());
    let before = bytes_read();
    sandbox
        .write(format!("skill-7/context/{FILE}"), text.replacen("**Answer:**", "**Answer:** A", 1));
    pause(1500);
    let reads = ((bytes_read() - before) / text.len() as f64).round();
    assert!(session.inbox().projects.iter().any(|project| project.progress.answered == 1));
    drop(session);

    let idle = started("clarify-desktop", &sandbox);
    pause(3000);
    let percent = percent_of_a_core(&idle, 20);

    row(
        "1,000 projects: read again after one change",
        &format!("{reads} project"),
        "",
        "1",
        reads == 1.0,
    );
    row(
        "1,000 projects: the whole app, idle",
        &format!("{percent:.2}% of a core"),
        "",
        "1%",
        percent < 1.0,
    );
}

/// Over so many seconds, with the programs that it runs meanwhile.
pub fn percent_of_a_core(idle: &Started, seconds: u64) -> f64 {
    let ticks = || {
        let all = processes(&idle.app);
        all.iter()
            .flat_map(|(fields, _)| &fields[11..15])
            .map(|ticks| ticks.parse::<f64>().unwrap())
            .sum::<f64>()
    };
    let before = ticks();
    pause(seconds * 1000);
    // A tick is a hundredth of a second.
    (ticks() - before) / seconds as f64
}
