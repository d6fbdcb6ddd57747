//! A question from an MCP client to the window, and its answer back.

use serde_json::json;

use crate::in_window::{now, until_painted};
use crate::mcp::Mcp;
use crate::sandbox::Sandbox;
use crate::screen::Theme;
use crate::window::{ENTER, Window};
use crate::{pause, percentile, row};

pub fn there_and_back() {
    let sandbox = Sandbox::new();
    let window = Window::start(&sandbox, &[], Theme::Light);
    let mcp = Mcp::start(sandbox.clarify(&["mcp"]));
    let ask = |text: &str| {
        mcp.begin(
            "ask_questions",
            json!({ "questions": [{ "text": text, "choices": ["Yes", "No"] }] }),
        )
    };
    window.eval("addEventListener('keydown', () => { window.pressed = Date.now() }, true)");
    let round = |round| {
        let (text, mut call) = (format!("Round {round}?"), None);
        let there = until_painted(&window, ".inbox", &text, || call = Some(ask(&text)));
        window.click(".project-row");
        window.expect_focus("Q1");
        window.keys(&format!("a{ENTER}"));
        window.wait_for(".review[aria-busy=false]");
        pause(300);
        let received = std::thread::scope(|scope| {
            let receiving = scope.spawn(|| (mcp.finish(call.unwrap()), now()));
            window.keys(ENTER);
            receiving.join().unwrap()
        });
        assert_eq!(received.0["status"], "answered");
        let back = received.1 - window.eval("return pressed").as_f64().unwrap();
        window.leave();
        (there, back)
    };
    let (there, back): (Vec<_>, Vec<_>) = (0..15).map(round).unzip();
    for (work, times) in [
        ("an agent's request to the painted inbox", there),
        ("the key that sends to the agent's result", back),
    ] {
        let median = percentile(times, 50);
        row(work, &format!("{median:.0} ms"), "", "150 ms", median < 150.0);
    }

    let _call = ask("Idle?");
    let nanoseconds = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", mcp.process)).unwrap();
        let stats = threads.filter_map(|thread| {
            std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()
        });
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap()).sum::<f64>()
    };
    pause(12_000);
    let before = nanoseconds();
    pause(20_000);
    let percent = (nanoseconds() - before) / 20e9 * 100.0;
    row("a server that waits", &format!("{percent:.2}% of a core"), "", "1%", percent < 1.0);
}
