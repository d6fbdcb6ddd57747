use std::time::{SystemTime, UNIX_EPOCH};

use crate::files;
use crate::sandbox::{Sandbox, program};
use crate::screen::Theme;
use crate::window::{ENTER, ESCAPE, Window};
use crate::{pause, percentile, ratio_row, row};

const FILE: &str = "clarifications.md";
const TWO_FRAMES: f64 = 1000.0 / 30.0;
/// Calls back once the next frame is painted: a message posted from a frame's callback runs after it.
const AFTER_PAINT: &str = "const afterPaint = (then) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel(); port1.onmessage = then; port2.postMessage(0); });";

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
        addEventListener('keydown', ({{ key, timeStamp }}, row = document.querySelector('[data-active=true]')) => key.length === 1 && afterPaint(() => delays.push(({is_shown}) ? performance.now() - timeStamp : 1e6)),
            {{ capture: true, signal: stop.signal }})"));
    for keys in presses {
        window.keys(&keys);
        pause(150);
    }
    let delays: Vec<f64> = serde_json::from_value(window.eval("return delays")).unwrap();
    let (median, slow) = (percentile(delays.clone(), 50), percentile(delays, 95));
    (median, format!("{median:.0} ms; 95% within {slow:.0} ms"))
}

/// In milliseconds, by the page's clock.
pub fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64() * 1000.0
}

/// From the start of `cause` to the end of the frame that shows these words there.
pub fn until_painted(window: &Window, selector: &str, words: &str, cause: impl FnOnce()) -> f64 {
    window.eval(&format!("{AFTER_PAINT} window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {{
        if (!document.querySelector('{selector}')?.textContent.includes('{words}')) return;
        observer.disconnect(); afterPaint(() => resolve(Date.now()));
    }}).observe(document.body, {{ subtree: true, childList: true, characterData: true }}))"));
    let start = now();
    cause();
    pause(300);
    window.eval_async("shown.then(done)").as_f64().unwrap() - start
}

fn letters() -> impl Iterator<Item = String> {
    ('a'..='z').map(Into::into)
}

/// What the display itself takes to show a letter.
fn keys_in_an_empty_page() -> String {
    let sandbox = Sandbox::new();
    let window = Window::of_program(&program("files-host"), &sandbox, &[], Theme::Light);
    window.wait_for("main");
    window.eval("addEventListener('keydown', ({ key }) => document.body.append(key))");
    format!(
        "{}, empty page",
        key_delays(&window, "document.body.textContent.endsWith(key)", letters()).1
    )
}

/// A page that shows nothing but the title of the second question, whenever the plugin tells of a change.
fn titles_in_an_empty_page() -> (Sandbox, Window) {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, files::markdown(260));
    let window = Window::of_program(&program("files-host"), &sandbox, &[], Theme::Light);
    window.wait_for("main");
    window.eval_async("const { invoke, transformCallback } = __TAURI_INTERNALS__;
        const show = ({ payload }) => { document.querySelector('main').textContent = payload.files.questions[0].document.sections[0].questions[1].title };
        invoke('plugin:event|listen', { event: 'plugin:clarify:project-changed', target: { kind: 'Any' }, handler: transformCallback(show) })
            .then(() => invoke('plugin:clarify|get_inbox'))
            .then(({ projects }) => invoke('plugin:clarify|get_project', { project: projects[0].id })).then(() => done())");
    (sandbox, window)
}

/// Each key changes the matches, or they could not be told from those of the key before.
pub fn search() {
    let sandbox = Sandbox::new();
    for number in 0..10_000 {
        sandbox.write(
            format!("skill-{number}/context/{FILE}"),
            files::markdown(files::USUAL).replace("Case ", &format!("Case {number:04}")),
        );
    }
    let window = Window::open(&sandbox, ".");
    window.wait_for(".project-row");
    while window.text("[role=status]").contains("Reading older") {
        pause(1000);
    }
    pause(3000);
    window.eval(&format!("{AFTER_PAINT} window.delays = [];
    addEventListener('keydown', ({{ key, timeStamp }}) => /\\d/.test(key) && new MutationObserver((_, observer) => {{
        const count = document.querySelector('.results h2')?.textContent;
        if (!count || count === window.count) return;
        window.count = count;
        observer.disconnect();
        afterPaint(() => delays.push(performance.now() - timeStamp));
    }}).observe(document.body, {{ subtree: true, childList: true, characterData: true }}), true)"));
    for words in ["417", "802", "263", "951", "538"].repeat(2) {
        for key in words.chars() {
            window.keys(&key.to_string());
            pause(250);
        }
        window.keys(ESCAPE);
        pause(500);
    }
    let delays: Vec<f64> = serde_json::from_value(window.eval("return delays")).unwrap();
    assert_eq!(delays.len(), 30);
    let (median, slow) = (percentile(delays.clone(), 50), percentile(delays, 95));
    row(
        "10,000 projects: a key to the painted matches",
        &format!("{median:.0} ms; 95% within {slow:.0} ms"),
        "",
        "50 ms",
        median < 50.0,
    );
}

pub fn changes_and_keys() {
    let (sandbox, window) = opened(260);
    let (bare, empty) = titles_in_an_empty_page();
    let delay = |window: &Window, sandbox: &Sandbox, selector, round: u32| {
        let title = format!("Changed {round}.");
        let text = files::markdown(260).replacen("Case 1,", &title, 1);
        until_painted(window, selector, &title, || drop(sandbox.write(FILE, text)))
    };
    let (own, least): (Vec<_>, Vec<_>) = (0..31)
        .map(|round| {
            (delay(&window, &sandbox, ".rows", round), delay(&empty, &bare, "main", round))
        })
        .unzip();
    ratio_row(
        "an outside write to the painted window, 260 questions",
        "ms",
        percentile(own, 50),
        ("empty page", percentile(least, 50)),
        1.25,
    );
    drop((window, empty));

    let baseline = keys_in_an_empty_page();
    let key_row = |work: &str, (median, measured): (f64, String)| {
        row(work, &measured, &baseline, "33 ms", median <= TWO_FRAMES)
    };
    for (questions, label) in [(260, "260"), (2_600, "2,600")] {
        let (sandbox, window) = opened(questions);
        // A late frame shows the answer folded, since Enter has come by then.
        let is_picked = "(row.querySelector(':checked')?.value ?? row.querySelector('.folded-letters')?.textContent) === key.toUpperCase()";
        let answers = ["a", ENTER, "b", ENTER].into_iter().cycle().take(80).map(Into::into);
        key_row(
            &format!("a key to the painted choice, {label} questions"),
            key_delays(&window, is_picked, answers),
        );
        if questions == 260 {
            let _stuck = sandbox.lock_journal();

            key_row(
                "a key to the painted note, while no save can finish",
                key_delays(&window, "document.activeElement.value.endsWith(key)", letters()),
            );
        }
    }
}
