//! Agents that ask through Clarify, and the window's process.

use serde_json::json;

use crate::mcp::Mcp;
use crate::sandbox::{Sandbox, program, request, until};
use crate::screen::{Screen, Theme};
use crate::window::{CONTROL, ENTER, Window, card};

#[test]
fn a_request_comes_with_no_folder_open_and_outlives_a_kill_of_the_window() {
    let sandbox = Sandbox::new();
    let window = Window::start(&sandbox, &[], Theme::Light);
    let mcp = Mcp::start(sandbox.clarify(&["mcp", "--no-window"]));
    let mut asked = request();
    asked["wait_seconds"] = 600.into();
    let call = mcp.begin("ask_questions", asked);
    window.see(".project-row", "Codex asks: Checkout");
    window.see(".project-row", "Waits for you");
    window.press("Projects");
    window.see(".page", "The shop opens in May.");
    window.see(&card("Q2"), "Costs 2% of each payment.");
    window.expect_focus("Q1");
    window.pick("Q1", "B");
    window.keys(ENTER);
    window.see(".top-bar", "1 of 2");
    until("it is saved", || {
        sandbox.question(&sandbox.requests()[0], "Q1")["answer"].as_object().cloned()
    });
    drop(window);

    let window = Window::start(&sandbox, &["--background"], Theme::Light);
    window.press("Projects");
    window.expect_focus("Q2");
    window.pick("Q2", "A");
    window.chord(&[CONTROL, 'q']);
    window.see(".dialog", "Send before you leave?");
    window.press("Stay");
    window.press("Next");
    window.wait_for(".review[aria-busy=false]");
    window.keys(ENTER);
    let outcome = mcp.finish(call);
    assert_eq!(
        [&outcome["answers"][0]["choices"][0], &outcome["answers"][1]["choices"][0]],
        ["A month", "Cards"]
    );
    window.see(".next-step", "Codex has your answers");
    window.keys(ENTER);
    window.press("Done");
    window.see(".project-row .move", "Done");
}

#[test]
fn twenty_agents_start_one_window_and_a_hook_gives_up_when_it_is_closed() {
    let (sandbox, screen) = (Sandbox::new(), Screen::start());
    let clarify = || screen.command(&sandbox, program("clarify"), Theme::Light);
    let numbered = |number| json!({ "questions": [{ "text": format!("Number {number}?") }] });
    // With no session bus, nothing else keeps the app to one window.
    let ask = |number| {
        sandbox.start(
            clarify().env("DBUS_SESSION_BUS_ADDRESS", "disabled:").args(["ask", "--no-wait"]),
            numbered(number),
        )
    };
    let agents: Vec<_> = (0..20).map(ask).collect();
    assert!(agents.into_iter().all(|agent| !agent.ended().1.contains("No window")));
    let xdotool = |words: &[&str]| {
        String::from_utf8(
            screen.command(&sandbox, "xdotool", Theme::Light).args(words).output().unwrap().stdout,
        )
        .unwrap()
    };
    let owners =
        || xdotool(&["search", "--onlyvisible", "--name", "Clarify$", "getwindowpid", "%@"]);
    let owner = until("the window shows", || Some(owners()).filter(|owners| !owners.is_empty()));

    let questions =
        json!([{ "question": "Which?", "options": [{ "label": "This" }, { "label": "That" }] }]);
    let call = json!({ "cwd": sandbox.path(""), "hook_event_name": "PreToolUse", "tool_name": "AskUserQuestion", "tool_input": { "questions": questions } });
    let hook = sandbox.start(clarify().args(["hook", "claude-code"]), call);
    sandbox.await_waiters(1..);
    assert_eq!(owners().lines().count(), 1);
    let started_with = std::fs::read_to_string(format!("/proc/{}/cmdline", owner.trim())).unwrap();
    assert!(sandbox.requests().iter().any(|file| started_with.contains(file)));
    sandbox.command("kill").arg(owner.trim()).status().unwrap();
    assert_eq!(hook.ended(), (0, String::new()));
}

#[test]
fn a_window_that_a_request_starts_opens_on_it_with_the_projects_pictures() {
    let sandbox = Sandbox::new();
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><circle cx="20" cy="20" r="18" fill="teal"/></svg>"#;
    let whole = sandbox.write("shop/art/logo.svg", picture);
    sandbox.write("outside.svg", picture);
    let choices = json!([{ "text": "Round", "description": format!("![Whole]({})", whole.display()) }, { "text": "Code", "preview": "one\n  two" }]);
    let asked = json!({ "context": "![Near](art/logo.svg) ![Outside](../outside.svg)", "questions": [{ "text": "Which logo?", "choices": choices }] });
    let file = sandbox.ask(asked, &["--no-wait", "--dir", "shop"]).result()["file"]
        .as_str()
        .unwrap()
        .to_owned();
    let window = Window::start(&sandbox, &["--background", &file], Theme::Light);
    window.expect_focus("Q1");
    ["img[alt=Near]", "img[alt=Whole]", ".no-picture[title*=outside]"]
        .into_iter()
        .for_each(|shown| window.wait_for(shown));
    assert_eq!(
        window.eval("return getComputedStyle(document.querySelector('pre code')).paddingLeft"),
        "0px"
    );
    window.leave();
    assert!(
        !window.text(".inbox").contains("clarifications.json"),
        "it is among the recent folders"
    );
}

#[test]
fn diagrams_are_drawn_code_is_coloured_and_previews_stand_side_by_side_where_there_is_room() {
    const ROWS: &str = "return new Set([...document.querySelectorAll('[data-question=Q1] .choice')].map((each) => each.offsetTop)).size";
    let sandbox = Sandbox::new();
    let window = Window::start(&sandbox, &[&sandbox.ask_with_figures()], Theme::Light);
    window.wait_for(".choice .diagram");
    window.see("[data-token=deletion]", "-days = 14");
    window.see("[data-token=keyword]", "function");
    window.see(&card("Q2"), "cannot be drawn. Error at line 2");
    window.rest();
    let drawn = "return [...document.querySelectorAll('.diagram')].filter((each) => each.naturalWidth > 0).length";
    assert_eq!([window.eval(drawn), window.eval(ROWS)], [2, 1]);
    window.click(".choice pre");
    window.see(&card("Q1"), "Saved");
    window.resize(480, 800);
    assert_eq!(window.eval(ROWS), 3);
}
