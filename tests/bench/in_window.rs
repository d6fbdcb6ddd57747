use std::fs;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use clarify_workspace::{Desk, Workspace};

use crate::files::{self, USUAL};
use crate::sandbox::{Sandbox, program};
use crate::window::{ENTER, Theme, Window};
use crate::{milliseconds, percentile, ratio_row, row};

const FILE: &str = "clarifications.md";
const TWO_FRAMES: f64 = 1000.0 / 30.0;
/// Calls back once the next frame is painted: a message posted from a frame's callback runs after it.
const AFTER_PAINT: &str = "const afterPaint = (then) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel(); port1.onmessage = then; port2.postMessage(0); });";

fn pause(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

fn opened(questions: usize) -> (Sandbox, Window) {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, files::markdown(questions));
    let window = Window::open(&sandbox, ".");
    window.expect_focus("Q1");
    pause(1000);
    (sandbox, window)
}

/// From each key's own timestamp to the end of the frame that shows what it did: the median, and
/// that with the 95th percentile in words.
fn key_delays(
    window: &Window,
    is_shown: &str,
    presses: impl Iterator<Item = String>,
) -> (f64, String) {
    window.eval(&format!("{AFTER_PAINT} window.delays = []; window.stop?.abort?.(); window.stop = new AbortController();
        addEventListener('keydown', ({{ key, timeStamp }}) => key.length === 1 && afterPaint(() => delays.push(({is_shown}) ? performance.now() - timeStamp : 1e6)),
            {{ capture: true, signal: stop.signal }})"));
    for keys in presses {
        window.keys(&keys);
        pause(150);
    }
    let delays: Vec<f64> = serde_json::from_value(window.eval("return delays")).unwrap();
    let (median, slow) = (percentile(delays.clone(), 50), percentile(delays, 95));
    (median, format!("{median:.0} ms; 95% within {slow:.0} ms"))
}

fn letters() -> impl Iterator<Item = String> {
    ('a'..='z').map(Into::into)
}

/// What the display itself takes to show a letter.
fn keys_in_an_empty_page() -> String {
    let sandbox = Sandbox::new();
    let window = Window::of_program(&program("skill-builder-host"), &sandbox, &[], Theme::Light);
    window.wait_for("main");
    window.eval("addEventListener('keydown', ({ key }) => document.body.append(key))");
    format!(
        "{}, empty page",
        key_delays(&window, "document.body.textContent.endsWith(key)", letters()).1
    )
}

pub fn changes_and_keys() {
    let (sandbox, window) = opened(260);
    let delays = (0..31).map(|round| {
        let title = format!("Changed {round}.");
        window.eval(&format!("{AFTER_PAINT} window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {{
            if (!document.querySelector('.rows').textContent.includes('{title}')) return;
            observer.disconnect(); afterPaint(() => resolve(Date.now()));
        }}).observe(document.body, {{ subtree: true, childList: true, characterData: true }}))"));
        let text = files::markdown(260).replacen("Case 1,", &title, 1);
        let written = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0;
        sandbox.write(FILE, text);
        pause(300);
        window.eval_async("shown.then(done)").as_f64().unwrap() - written
    });
    let median = percentile(delays.collect(), 50);
    row(
        "an outside write to the painted window, 260 questions",
        &format!("{median:.0} ms"),
        "",
        "100 ms",
        median < 100.0,
    );
    drop(window);

    let baseline = keys_in_an_empty_page();
    let key_row = |work: &str, (median, measured): (f64, String)| {
        row(work, &measured, &baseline, "33 ms", median <= TWO_FRAMES)
    };
    for (questions, label) in [(260, "260"), (2_600, "2,600")] {
        let (sandbox, window) = opened(questions);
        let is_picked =
            "document.querySelector('[data-active=true] :checked')?.value === key.toUpperCase()";
        let answers = ["a", ENTER, "b", ENTER].into_iter().cycle().take(80).map(Into::into);
        key_row(
            &format!("a key to the painted choice, {label} questions"),
            key_delays(&window, is_picked, answers),
        );
        if questions == 260 {
            window.keys("n");
            let journal = fs::File::open(&sandbox.journals()[0]).unwrap();
            journal.lock().unwrap();

            key_row(
                "a key to the painted note, while no save can finish",
                key_delays(&window, "document.activeElement.value.endsWith(key)", letters()),
            );
        }
    }
}

/// The fields of `/proc/ID/stat`, and the folder, for the app's processes.
fn processes(window: &Window) -> Vec<(Vec<String>, std::path::PathBuf)> {
    let group = window.process_group().to_string();
    let stat = |path: std::path::PathBuf| {
        let text =
            fs::read_to_string(path.join("stat")).ok().filter(|_| !path.ends_with(&group))?;
        Some((text.rsplit_once(") ")?.1.split(' ').map(Into::into).collect::<Vec<String>>(), path))
    };
    fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| stat(entry.ok()?.path()))
        .filter(|(fields, _)| fields[2] == group)
        .collect()
}

fn number_after(label: &str, file: &std::path::Path) -> f64 {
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

/// Milliseconds until the selector is painted, and the megabytes in use two seconds later.
fn started(name: &str, sandbox: &Sandbox, selector: &str) -> (f64, f64, Window) {
    let window = Window::of_program(&program(name), sandbox, &["."], Theme::Light);
    window.eval_async(&format!("{AFTER_PAINT} const look = () => document.querySelector('{selector}') ? afterPaint(() => done()) : setTimeout(look, 2); look()"));
    let time = window.launched.elapsed().as_secs_f64() * 1000.0;
    pause(2000);
    let memory = processes(&window)
        .iter()
        .map(|(_, folder)| number_after("\nPss:", &folder.join("smaps_rollup")) / 1000.0)
        .sum();
    (time, memory, window)
}

pub fn start() {
    let (usual, empty) = (Sandbox::new(), Sandbox::new());
    usual.write(FILE, files::markdown(USUAL));
    let measure = |name, sandbox, selector| {
        let (time, memory, _) = started(name, sandbox, selector);
        [time, memory]
    };
    let rounds: Vec<_> = (0..9)
        .map(|_| {
            [
                measure("clarify-desktop", &usual, ".question"),
                measure("skill-builder-host", &empty, "main"),
            ]
        })
        .collect();
    for (at, (work, unit)) in
        [("start to the first question", "ms"), ("memory of all processes (PSS)", "MB")]
            .into_iter()
            .enumerate()
    {
        let median =
            |side: usize| percentile(rounds.iter().map(|round| round[side][at]).collect(), 50);
        ratio_row(work, unit, median(0), ("empty page", median(1)), 1.25);
    }
}

pub fn inbox() {
    let (sandbox, text) = (Sandbox::new(), files::markdown(USUAL));
    let answered = text.replace("**Answer:**", "**Answer:** B");
    for number in 0..1_000 {
        sandbox.write(
            format!("skill-{number}/context/{FILE}"),
            if number % 2 == 0 { &answered } else { &text },
        );
    }

    let desk = Desk::new(Workspace::new(sandbox.data_dir()), drop);
    let listing = milliseconds(|| {
        desk.open(&sandbox.path(""))
            .map(|_| assert_eq!(desk.inbox().projects.len(), 1_000))
            .unwrap()
    });
    let bytes_read = || number_after("rchar:", "/proc/self/io".as_ref());
    let before = bytes_read();
    sandbox
        .write(format!("skill-7/context/{FILE}"), text.replacen("**Answer:**", "**Answer:** A", 1));
    pause(1500);
    let reads = ((bytes_read() - before) / text.len() as f64).round();
    assert!(desk.inbox().projects.iter().any(|project| project.progress.answered == 1));
    drop(desk);

    let (time, _, window) = started("clarify-desktop", &sandbox, ".projects");
    let ticks = || {
        processes(&window)
            .iter()
            .flat_map(|(fields, _)| &fields[11..13])
            .map(|ticks| ticks.parse::<f64>().unwrap())
            .sum::<f64>()
    };
    pause(3000);
    let before = ticks();
    pause(20_000);
    // A tick is a hundredth of a second.
    let percent = (ticks() - before) / 20.0;

    row(
        "1,000 projects: found, read and checked",
        &format!("{listing:.0} ms"),
        "",
        "1 s",
        listing < 1000.0,
    );
    row(
        "1,000 projects: the app's start to the painted inbox",
        &format!("{time:.0} ms"),
        "",
        "1 s",
        time < 1000.0,
    );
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
